package pages

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports/internal/window"
)

// historyRuns is about how many runs the nightly report reads for its forecasts
// and statements, so that its time does not grow with the lake.
const historyRuns = 20_000

// openHistory opens one window for all that lies beyond the report's own: statements, forecasts, the period that it
// is compared with, and earlier runs of its jobs.
func (r *report) openHistory() (*report, error) {
	span := window.Window{Since: r.firstMonth(), Until: r.lastMonth().AddDate(0, 1, 0)}
	if r.runsOutside > 0 {
		starts := []time.Time{span.Since, r.window.Before().Since, r.window.Since.Add(-LookBack)}
		span.Since = window.Midnight(slices.MinFunc(starts, time.Time.Compare).UTC())
	}
	span.Until = slices.MaxFunc([]time.Time{span.Until, r.window.Until}, time.Time.Compare)
	past, err := open(r.ctx, r.source, r.settings, span, r.where)
	if err != nil {
		return nil, err
	}
	if r.where == "" {
		past.runsView = "run_facts"
	}
	r.closeHistory = sync.OnceValue(past.session.Close)
	return past, nil
}

// close ends the report's sessions.
func (r *report) close() error { return errors.Join(r.closeHistory(), r.session.Close()) }

// firstMonth is the start of the first month that gets a statement. It goes back over the last whole month always,
// and further while the window's rate of runs allows.
func (r *report) firstMonth() time.Time {
	months := max(2, int(historyRuns/max(r.size.Number("monthly_count"), 1)))
	starts := []time.Time{r.lastMonth().AddDate(0, 1-months, 0), planning.HistoryStart(r.window.Until)}
	return slices.MaxFunc(starts, time.Time.Compare)
}

// lastMonth is the start, in UTC, of the last month that gets a statement. West of Greenwich,
// the newest run can be in a month that has not begun in the report's zone.
func (r *report) lastMonth() time.Time {
	last := r.window.Last()
	if r.window.EndsAtNewest {
		last = last.UTC()
	}
	return time.Date(last.Year(), last.Month(), 1, 0, 0, 0, 0, time.UTC)
}
