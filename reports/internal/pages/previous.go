package pages

import (
	"maps"
	"slices"
	"time"

	"github.com/embers/embers/reports/internal/view"
)

// LookBack is how far before a run the previous one is sought, at least. It spans a monthly job.
const LookBack = 35 * 24 * time.Hour

// previousRuns pairs each run that has a page with the one before it.
type previousRuns struct {
	// pairs has the rows of sql/previous/in_window.sql, and properties those of both sides, by run_id.
	pairs, properties map[string]view.Rows
}

// lookBack learns what the report needs of the time before its window.
func (r *report) lookBack() {
	firsts := r.pairRuns()
	if r.runsOutside == 0 || r.totals.Number("run_count") == 0 {
		r.compare(nil)
		return
	}
	past, err := r.history()
	if err != nil {
		r.fail(err)
		return
	}
	r.compare(past.cohortsIn(r.window.Before()))
	r.pairWithPast(firsts, past)
	r.fail(past.err)
}

// pairRuns pairs runs within the window, and returns those that have none before them there.
func (r *report) pairRuns() (firsts view.Rows) {
	pairs := r.query("previous/in_window")
	properties := r.query("previous/properties",
		slices.Concat(pairs.Distinct("run_id"), pairs.Distinct("previous_run_id")))
	r.previous = previousRuns{pairs.By("run_id"), properties.By("run_id")}
	return pairs.Keep(func(pair view.Row) bool { return !pair.Has("previous_run_id") && pair.Has("started_at") })
}

func (r *report) pairWithPast(firsts view.Rows, past *report) {
	if len(firsts) == 0 {
		return
	}
	lasts := past.query("previous/before_window", firsts.Distinct("cohort"), r.window.Since.UTC())
	if len(lasts) == 0 {
		return
	}
	for _, pair := range firsts {
		maps.Copy(pair, lasts.Where("job_key", pair.Text("job_key")).First())
	}
	maps.Copy(r.previous.properties, past.query("previous/properties", lasts.Distinct("previous_run_id")).By("run_id"))
}
