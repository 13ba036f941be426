// Package whatif predicts a run's duration and cost at other numbers of executors.
package whatif

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/advice/internal/replay"
	"github.com/embers/embers/advice/internal/sparkconf"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
)

//go:embed *.sql
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, ".")

// ErrNoTasks means that the lake has no task of the run, as when it has no event log.
var ErrNoTasks = errors.New("no tasks to replay")

const (
	// MaxExecutors is the largest size that is replayed.
	MaxExecutors = 10_000
	// tolerance is how far the replay may be from the run that it saw, as a share of that run.
	tolerance = 0.1
)

// recordedRun is the row of run.sql.
type recordedRun struct {
	RunID, Name, Status, CostBasis, AppKey string
	DurationMS, AppMS                      int64
	MinimumBilledMS, BilledOutsideMS       int64
	CostUSD                                *float64
	OtherAppsUSD                           float64
	DriverUSDPerHour, ExecutorUSDPerHour   float64
	MinExecutors, Apps                     int
	IsDynamic, IsWhole, IsStreaming        bool
	Properties                             sparkconf.Properties
}

// Model predicts one run at any size. It is not safe for concurrent use.
type Model struct {
	run       recordedRun
	executors recordedExecutors
	app       replay.Application
	// stageIDs are those of app.Stages.
	stageIDs []int64
	// asRun is the replay at the size that the run had.
	asRun replay.Outcome
	// asRunPrice is that replay's price, at the rates that the run had.
	asRunPrice float64
	// replayed has the outcomes so far by size, since the search for a knee asks for some again.
	replayed map[int]replay.Outcome
}

// Load reads the tasks of a run's main application.
func Load(ctx context.Context, session duck.Querier, runID string) (Model, error) {
	runs, err := duck.Collect[recordedRun](ctx, session, sqlFiles.SQL("run"), sql.Named("run_id", runID))
	if err != nil {
		return Model{}, err
	}
	if len(runs) == 0 {
		return Model{}, fmt.Errorf("run %s has %w: its event log is not in the lake", runID, ErrNoTasks)
	}
	run, appKey := runs[0], sql.Named("app_key", runs[0].AppKey)
	var executors []recordedExecutors
	var beside errgroup.Group
	beside.Go(func() (err error) {
		executors, err = duck.Collect[recordedExecutors](ctx, session, sqlFiles.SQL("executors"), appKey)
		return err
	})
	stages, err := duck.Collect[recordedStage](ctx, session, sqlFiles.SQL("stages"), appKey)
	if err := cmp.Or(err, beside.Wait()); err != nil {
		return Model{}, err
	}
	if len(stages) == 0 {
		return Model{}, fmt.Errorf("run %s has %w: none ended in its event log", runID, ErrNoTasks)
	}
	model := Model{run: run, executors: executors[0]}
	for _, stage := range stages {
		model.stageIDs = append(model.stageIDs, stage.StageID)
	}
	model.executors.Peak = max(model.executors.Peak, 1)
	isDynamic := run.IsDynamic && !model.executors.IsLocal
	model.app = recording{stages, model.executors, run.Properties, isDynamic, run.AppMS}.application()
	model.asRun = model.app.Run(model.executors.Peak)
	model.replayed = map[int]replay.Outcome{model.executors.Peak: model.asRun}
	model.asRunPrice = model.listPrice(model.asRun)
	return model, nil
}

// Executors is the most that the run had at one time.
func (m Model) Executors() int { return m.executors.Peak }

// MinExecutors is the fewest that the run's platform allows.
func (m Model) MinExecutors() int { return max(m.run.MinExecutors, 1) }

// IsReproduced reports whether the replay at the run's own size is near to what happened.
func (m Model) IsReproduced() bool { return math.Abs(m.miss()) <= tolerance }

func (m Model) miss() float64 {
	return float64(m.asRun.DurationMS-m.run.AppMS) / float64(max(m.run.AppMS, 1))
}

// Grown returns the model of a run whose tasks are longer by a factor.
func (m Model) Grown(factor float64) Model {
	if factor != 1 {
		m.app, m.replayed = m.app.Grown(factor), map[int]replay.Outcome{}
	}
	return m
}

// Repriced returns the model of a run whose driver and executors are more expensive by these factors.
func (m Model) Repriced(driver, executor float64) Model {
	m.run.DriverUSDPerHour *= driver
	m.run.ExecutorUSDPerHour *= executor
	return m
}

// At predicts the run with this many executors, or this cap under dynamic allocation.
func (m Model) At(executors int) Point {
	outcome, isKnown := m.replayed[executors]
	if !isKnown {
		outcome = m.app.Run(executors)
		m.replayed[executors] = outcome
	}
	point := Point{
		Executors: executors, DurationMS: m.durationMS(outcome), IsCurrent: executors == m.Executors(),
		IsReproduced: m.IsReproduced(),
	}
	if m.run.CostUSD != nil && m.asRunPrice > 0 {
		point.CostUSD = new(*m.run.CostUSD + (*m.run.CostUSD-m.run.OtherAppsUSD)*(m.listPrice(outcome)/m.asRunPrice-1))
	}
	return point
}

// durationMS adds the run's time outside the application: provisioning and other attempts.
func (m Model) durationMS(outcome replay.Outcome) int64 {
	return outcome.DurationMS + max(m.run.DurationMS-m.run.AppMS, 0)
}

// listPrice is in proportion to what an outcome costs. The run's own cost sets the
// scale, so that discounts and credits carry over.
func (m Model) listPrice(outcome replay.Outcome) float64 {
	durationMS := float64(max(outcome.DurationMS+m.run.BilledOutsideMS, m.run.MinimumBilledMS))
	executors := float64(outcome.ExecutorMS) / float64(max(outcome.DurationMS, 1))
	if m.executors.IsLocal {
		return durationMS * executors * m.run.DriverUSDPerHour
	}
	return durationMS * (m.run.DriverUSDPerHour + executors*m.run.ExecutorUSDPerHour)
}

// Caveats says in sentences why the predictions may be off.
func (m Model) Caveats() []string {
	caveats := []string{}
	add := func(applies bool, caveat string) {
		if applies {
			caveats = append(caveats, caveat)
		}
	}
	add(!m.IsReproduced(),
		fmt.Sprintf("The model cannot reproduce this run: at its own size the application replays in %s, and it took "+
			"%s (%+.0f%%). Do not rely on these figures.",
			units.Milliseconds(m.asRun.DurationMS), units.Milliseconds(m.run.AppMS), m.miss()*100))
	add(!m.run.IsWhole, "The event log is not whole, so only the tasks that it holds are replayed.")
	add(m.run.Status == "failed" || m.run.Status == "cancelled",
		"The run did not succeed, so the figures are for the work that it did until it stopped.")
	add(m.run.IsStreaming,
		"This is a streaming application. "+
			"Its waits for triggers count as driver time, and would shrink or grow with its batches.")
	add(m.run.Apps > 1,
		"Of the run's applications or attempts, the one with the most task time is replayed. "+
			"The others keep their time and cost.")
	add(m.executors.IsLocal, "The run had no executors. One executor here stands for the driver's cores.")
	add(m.executors.HasMixedCores, "The run's executors differed in cores. All are replayed like the largest.")
	return caveats
}
