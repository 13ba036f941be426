package whatif

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/units"
)

// nearFastest is how much slower than with any number of executors the knee may be.
const nearFastest = 1.1

// Point is the prediction for one size.
type Point struct {
	// Executors is their number or, under dynamic allocation, their cap.
	Executors  int      `json:"executors"`
	DurationMS int64    `json:"duration_ms"`
	CostUSD    *float64 `json:"cost_usd"`
	IsCurrent  bool     `json:"is_current"`
	// IsCheapest marks the cheapest point of its curve.
	IsCheapest bool `json:"is_cheapest"`
	// IsKnee marks the smallest point that is within 10% of the fastest that any size can be.
	IsKnee bool `json:"is_knee"`
	// IsReproduced is false if the model could not reproduce the run that it saw.
	IsReproduced bool `json:"is_reproduced"`
}

// Curve is a run and its predictions, by rising size.
type Curve struct {
	RunID         string   `json:"run_id"`
	Name          string   `json:"name"`
	Executors     int      `json:"executors"`
	ExecutorCores int      `json:"executor_cores"`
	IsDynamic     bool     `json:"is_dynamic"`
	ActualMS      int64    `json:"actual_ms"`
	ReplayedMS    int64    `json:"replayed_ms"`
	ActualUSD     *float64 `json:"actual_usd"`
	CostBasis     string   `json:"cost_basis"`
	IsReproduced  bool     `json:"is_reproduced"`
	Caveats       []string `json:"caveats"`
	Points        []Point  `json:"points"`
}

// Predict replays a run at each size, from 1 to [MaxExecutors]. With no sizes it
// picks some, from the platform's least to past the knee.
func Predict(ctx context.Context, session duck.Querier, runID string, sizes []int) (Curve, error) {
	model, err := Load(ctx, session, runID)
	if err != nil {
		return Curve{}, err
	}
	return model.Curve(sizes), nil
}

// Curve is [Predict] for a run that has been loaded.
func (m Model) Curve(sizes []int) Curve {
	if len(sizes) == 0 {
		sizes = m.Sizes()
	}
	curve := Curve{
		RunID: m.run.RunID, Name: m.run.Name, Executors: m.Executors(), ExecutorCores: m.executors.Cores,
		IsDynamic: m.app.Allocation != nil, ActualMS: max(m.run.DurationMS, m.run.AppMS),
		ReplayedMS: m.durationMS(m.asRun),
		ActualUSD:  m.run.CostUSD, CostBasis: m.run.CostBasis, IsReproduced: m.IsReproduced(),
		Caveats: m.Caveats(),
	}
	for _, size := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
		curve.Points = append(curve.Points, m.At(size))
	}
	curve.Caveats = append(curve.Caveats, m.whyFlat(curve.Points)...)
	if cheapest := Cheapest(curve.Points); cheapest >= 0 {
		curve.Points[cheapest].IsCheapest = true
	}
	kneeMS := m.kneeMS()
	if knee := slices.IndexFunc(curve.Points, func(p Point) bool { return p.DurationMS <= kneeMS }); knee >= 0 {
		curve.Points[knee].IsKnee = true
	}
	return curve
}

// whyFlat says why several caps of dynamic allocation give the same figures, if they do.
func (m Model) whyFlat(points []Point) (reasons []string) {
	if m.app.Allocation == nil || len(points) < 2 {
		return nil
	}
	used := m.replayed[points[len(points)-1].Executors].PeakExecutors
	if used > points[len(points)-2].Executors {
		return nil
	}
	reasons = append(reasons, fmt.Sprintf("The tasks never call for more than %s, so a higher cap changes neither "+
		"time nor cost.", units.Plural(int64(used), "executor")))
	if m.Executors() > used {
		reasons = append(reasons, fmt.Sprintf("The run had %d all the same. Every size keeps the cost of the spare "+
			"ones, so a lower cap may save more than is shown.", m.Executors()))
	}
	return reasons
}

// Cheapest returns the position of the cheapest point, the first of equals, or -1 if costs are unknown.
func Cheapest(points []Point) int {
	cheapest := -1
	for i, point := range points {
		if point.CostUSD != nil && (cheapest < 0 || *point.CostUSD < *points[cheapest].CostUSD) {
			cheapest = i
		}
	}
	return cheapest
}

// Sizes returns about a dozen rising sizes, with the run's own and the knee among them.
func (m Model) Sizes() []int {
	const most = 10
	knee, _ := m.SmallestWithin(m.kneeMS())
	sizes := []int{m.MinExecutors()}
	for _, step := range [][]int{{2, 3}, {2}} {
		sizes = sizes[:1]
		for power := 1; power <= max(knee, m.Executors()); power *= 2 {
			for _, factor := range step {
				size := power * factor
				if size > m.MinExecutors() && size <= min(2*max(knee, m.Executors()), MaxExecutors) {
					sizes = append(sizes, size)
				}
			}
		}
		if len(sizes) <= most {
			break
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(append(sizes, knee, m.Executors()))))
}

// SmallestWithin returns the fewest executors that finish in time. If no number
// does, it returns the knee and false.
func (m Model) SmallestWithin(limitMS int64) (executors int, isInTime bool) {
	least, most := m.MinExecutors(), m.fastestSize()
	isInTime = m.At(most).DurationMS <= limitMS
	if !isInTime {
		limitMS = m.kneeMS()
	}
	return least + sort.Search(most-least, func(i int) bool { return m.At(least+i).DurationMS <= limitMS }), isInTime
}

func (m Model) kneeMS() int64 { return int64(float64(m.At(m.fastestSize()).DurationMS) * nearFastest) }

// fastestSize is not always the largest, since each executor has its own warm-up.
func (m Model) fastestSize() int {
	fastest := m.mostUseful()
	for size := fastest / 2; size >= m.MinExecutors(); size /= 2 {
		if m.At(size).DurationMS > m.At(fastest).DurationMS*11/10 {
			break
		}
		if m.At(size).DurationMS < m.At(fastest).DurationMS {
			fastest = size
		}
	}
	return fastest
}

// mostUseful is a size beyond which no task would run sooner.
func (m Model) mostUseful() int {
	// Twice the widest stage leaves room for the stages that run beside it.
	widest := 0
	for _, stage := range m.app.Stages {
		widest = max(widest, len(stage.TasksMS))
	}
	return min(max(2*widest/m.app.Slots+1, m.Executors(), m.MinExecutors()), MaxExecutors)
}
