package pages

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

// movement explains how cost moved from one period to the next.
type movement struct {
	before, after window.Window
	// isHalves tells that the lake does not reach back a whole window, so that the
	// window's own halves are compared.
	isHalves bool
	// cohorts has a row from explainMove for each cohort, the largest move first.
	cohorts view.Rows
}

// compare sets the movement, unless there is too little history for one.
// earlier has the cohorts of the window before.
func (r *report) compare(earlier view.Rows) {
	if !r.totals.Has("first_costed_at") {
		return
	}
	move := &movement{before: r.window.Before(), after: r.window}
	if !covers(earlier, move.before) {
		lived := r.window
		lived.Since = window.Midnight(r.totals.Time("first_costed_at").In(r.zone))
		move.after, move.isHalves = lived.LatterHalf()
		if !move.isHalves {
			return
		}
		move.before = move.after.Before()
		earlier = r.cohortsIn(move.before)
		if len(earlier) == 0 {
			return
		}
	}
	later := r.cohortsIn(move.after)
	if len(later) == 0 {
		return
	}
	before, after := earlier.By("cohort"), later.By("cohort")
	for _, cohort := range slices.Concat(later, earlier).Distinct("cohort") {
		row := explainMove(before[cohort].First(), after[cohort].First())
		row["cohort"] = cohort
		move.cohorts = append(move.cohorts, row)
	}
	move.cohorts = largestMoveFirst(move.cohorts)
	r.movement = move
}

func largestMoveFirst(rows view.Rows) view.Rows {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b view.Row) int {
		return cmp.Compare(math.Abs(b.Number("move_usd")), math.Abs(a.Number("move_usd")))
	})
}

// causes has a row for each of moveCauses, with its part of the move.
func (m *movement) causes() (causes view.Rows) {
	for _, cause := range moveCauses {
		causes = append(causes, view.Row{"cause": cause.Label, "move_usd": m.cohorts.Sum(cause.Key)})
	}
	return causes
}

func (r *report) cohortsIn(span window.Window) view.Rows {
	return r.query("cost/cohorts_in_period", span.Since.UTC(), span.Until.UTC())
}

// covers reports whether runs began early enough in a period for it to be whole.
// Against a period that the lake only partly knows, all would seem to have grown.
func covers(cohorts view.Rows, period window.Window) bool {
	grace := max(period.Until.Sub(period.Since)/10, 24*time.Hour)
	return slices.ContainsFunc(cohorts, func(row view.Row) bool {
		return row.Time("first_at").Before(period.Since.Add(grace))
	})
}

// explainMove splits the move of a cohort's cost into parts that add up to it.
// Cost is runs × use per run × price, and each factor gets a share by the logarithm
// of its ratio. Use per run is put down to data as far as input moved with it.
func explainMove(before, after view.Row) view.Row {
	was, is := before.Number("cost_usd"), after.Number("cost_usd")
	row := view.Row{"before_usd": was, "after_usd": is, "move_usd": is - was}
	for _, cause := range moveCauses {
		row[cause.Key] = 0.0
	}
	if was <= 0 || is <= 0 {
		row["turnover_usd"] = is - was
		return row
	}
	logRatio := func(column string) float64 {
		if before.Number(column) <= 0 || after.Number(column) <= 0 {
			return 0
		}
		return math.Log(after.Number(column) / before.Number(column))
	}
	weight := was
	if is != was {
		weight = (is - was) / logRatio("cost_usd")
	}
	runs, use := logRatio("run_count"), logRatio("use_per_run")
	data := min(max(logRatio("input_per_run"), min(use, 0)), max(use, 0))
	row["runs_usd"], row["data_usd"], row["speed_usd"] = weight*runs, weight*data, weight*(use-data)
	row["price_usd"] = is - was - weight*(runs+use)
	return row
}

// share is the move as a share of the cost before.
func (m *movement) share() float64 {
	if before := m.cohorts.Sum("before_usd"); before > 0 {
		return m.cohorts.Sum("move_usd") / before
	}
	return 0
}
