package capacity

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/embers/embers/internal/duck"
)

const (
	maxMoves = 5
	// maxCandidates is how many of the cohorts in a peak are tried, largest first.
	maxCandidates = 8
)

// Jobs are only ever delayed, as their input may not be ready any sooner.
var delayMinutes = []int64{10, 15, 20, 30, 45, 60, 90, 120, 180}

// Move is a later start for every run of a cohort. A pool's moves build on each other.
type Move struct {
	Pool    string `json:"pool"`
	Cohort  string `json:"cohort"`
	DelayMS int64  `json:"delay_ms"`
	// UsualStart and NewStart are times of day, such as 02:00.
	UsualStart string `json:"usual_start"`
	NewStart   string `json:"new_start"`
	// The window's peak before this move, and as replayed with it.
	PeakVCPUsBefore int64 `json:"peak_vcpus_before"`
	PeakVCPUsAfter  int64 `json:"peak_vcpus_after"`
}

// A schedule is a cohort's runs in a pool. With no cohort it has all those that cannot be moved.
type schedule struct {
	pool, cohort string
	usualStartMS int64
}

// A change is a step in the vCPUs that a schedule holds. It is small, since a large fleet has millions.
type change struct {
	*schedule
	atMS, vcpus int64
}

func readChanges(ctx context.Context, window duck.Querier) (changes []change, _ error) {
	rows, err := window.QueryContext(ctx, sqlFiles.SQL("cohort_changes"))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	schedules := map[schedule]*schedule{}
	var read schedule
	var step change
	for rows.Next() {
		if err := rows.Scan(&read.pool, &read.cohort, &read.usualStartMS, &step.atMS, &step.vcpus); err != nil {
			return nil, err
		}
		if schedules[read] == nil {
			schedules[read] = new(read)
		}
		step.schedule = schedules[read]
		changes = append(changes, step)
	}
	return changes, rows.Err()
}

func (r *Review) findMoves(ctx context.Context, window duck.Querier) error {
	changes, err := readChanges(ctx, window)
	whyNone := "No delay of a scheduled job, of up to three hours, lowers the peak."
	if !slices.ContainsFunc(changes, func(c change) bool { return c.cohort != "" }) {
		whyNone = "It is not known whether a later start would lower the peak. No job of known size has started " +
			"at the same time on three days of the window, which is how a schedule is told."
	}
	moves := []Move{}
	for len(changes) > 0 {
		end := slices.IndexFunc(changes, func(c change) bool { return c.pool != changes[0].pool })
		if end < 0 {
			end = len(changes)
		}
		moves, changes = append(moves, stagger(changes[:end])...), changes[end:]
	}
	r.Moves = moves
	if len(moves) == 0 {
		r.WhyNoMoves = whyNone
	}
	return err
}

// stagger takes the best single move, again and again. A move that only shortens
// the time at the peak is kept if a later one then lowers the peak.
func stagger(changes []change) []Move {
	var moves []Move
	useful, isMoved := 0, map[string]bool{"": true}
	for len(moves) < maxMoves {
		now := replay(changes, nil, 0)
		best, move := now, Move{}
		for _, cohort := range candidates(changes, now.firstAtMS, isMoved) {
			own := changesOf(changes, cohort)
			for _, minutes := range delayMinutes {
				if tried := replay(changes, own, minutes*60_000); tried.isBelow(best) {
					best = tried
					move = Move{
						Pool: own[0].pool, Cohort: cohort, DelayMS: minutes * 60_000, PeakVCPUsBefore: now.vcpus,
						PeakVCPUsAfter: tried.vcpus,
						UsualStart:     clock(own[0].usualStartMS),
						NewStart:       clock(own[0].usualStartMS + minutes*60_000),
					}
				}
			}
		}
		if move.Cohort == "" {
			break
		}
		for i := range changes {
			if changes[i].cohort == move.Cohort {
				changes[i].atMS += move.DelayMS
			}
		}
		slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.atMS, b.atMS) })
		moves = append(moves, move)
		isMoved[move.Cohort] = true
		if best.vcpus < now.vcpus {
			useful = len(moves)
		}
	}
	return moves[:useful]
}

func clock(ms int64) string { return time.UnixMilli(ms).UTC().Round(time.Minute).Format("15:04") }

// candidates are the cohorts that hold most at an instant and have yet to move.
func candidates(changes []change, atMS int64, isMoved map[string]bool) []string {
	held := map[string]int64{}
	for _, step := range changes {
		if step.atMS > atMS {
			break
		}
		held[step.cohort] += step.vcpus
	}
	maps.DeleteFunc(held, func(cohort string, vcpus int64) bool { return vcpus == 0 || isMoved[cohort] })
	cohorts := slices.SortedFunc(maps.Keys(held), func(a, b string) int {
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a, b))
	})
	return cohorts[:min(len(cohorts), maxCandidates)]
}

func changesOf(changes []change, cohort string) (own []change) {
	for _, step := range changes {
		if step.cohort == cohort {
			own = append(own, step)
		}
	}
	return own
}

// A summit is the highest level of a replay, with how long it lasted in all.
type summit struct{ vcpus, totalMS, firstAtMS int64 }

func (s summit) isBelow(other summit) bool {
	return s.vcpus < other.vcpus || s.vcpus == other.vcpus && s.totalMS < other.totalMS
}

// replay plays changes in order of time, with those of one schedule delayed.
func replay(fixed, delayed []change, delayMS int64) (top summit) {
	var level, sinceMS int64
	var moved *schedule
	if len(delayed) > 0 {
		moved = delayed[0].schedule
	}
	for len(fixed)+len(delayed) > 0 {
		if len(fixed) > 0 && fixed[0].schedule == moved {
			fixed = fixed[1:]
			continue
		}
		var atMS, vcpus int64
		if len(delayed) == 0 || len(fixed) > 0 && fixed[0].atMS <= delayed[0].atMS+delayMS {
			atMS, vcpus, fixed = fixed[0].atMS, fixed[0].vcpus, fixed[1:]
		} else {
			atMS, vcpus, delayed = delayed[0].atMS+delayMS, delayed[0].vcpus, delayed[1:]
		}
		// A level counts only if it lasts, so changes of one instant act together.
		if atMS > sinceMS && level > top.vcpus {
			top = summit{vcpus: level, firstAtMS: sinceMS}
		}
		if level == top.vcpus {
			top.totalMS += atMS - sinceMS
		}
		level, sinceMS = level+vcpus, atMS
	}
	return top
}
