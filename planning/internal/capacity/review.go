// Package capacity makes a capacity review: peaks against quotas, start times to
// move, forecasts, the dates at which limits are reached, and scenarios.
package capacity

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
)

//go:embed sql
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, "sql")

// The resources that have a part of their own in a review.
const (
	VCPUs = "vcpus"
	Spend = "spend_usd"
)

// ErrNoRuns is the error of a window in which nothing ran.
var ErrNoRuns = errors.New("no run started in the window; widen it with --since")

// Review is the whole of a capacity review. Its times are in UTC.
type Review struct {
	// FirstAt and LastAt are the starts of the first and the last run in the window.
	FirstAt   time.Time  `json:"first_at"`
	LastAt    time.Time  `json:"last_at"`
	Runs      int64      `json:"runs"`
	Limits    []Limit    `json:"limits"`
	Peaks     []Peak     `json:"peaks"`
	PeakRuns  []PeakRun  `json:"peak_runs"`
	QuotaRuns []QuotaRun `json:"quota_runs"`
	Moves     []Move     `json:"moves"`
	// WhyNoMoves says, if there are no Moves, whether none helps or none could be tried.
	WhyNoMoves string     `json:"why_no_moves,omitempty"`
	Forecasts  []Forecast `json:"forecasts"`
	Scenarios  []Scenario `json:"scenarios"`
	// Notes say what the figures leave out.
	Notes []string `json:"notes"`
}

// Peak is a row of the view capacity_peaks.
type Peak struct {
	Pool           string     `json:"pool"`
	Resource       string     `json:"resource"`
	UsedHours      int64      `json:"used_hours"`
	P50            *float64   `json:"p50"`
	P95            *float64   `json:"p95"`
	Peak           *float64   `json:"peak"`
	PeakHourAt     *time.Time `json:"peak_hour_at"`
	Quota          *float64   `json:"quota"`
	QuotaShare     *float64   `json:"quota_share"`
	HoursNearQuota *int64     `json:"hours_near_quota"`
}

// PeakRun is a row of the view peak_runs.
type PeakRun struct {
	Pool          string    `json:"pool"`
	PeakAt        time.Time `json:"peak_at"`
	RunID         string    `json:"run_id"`
	Name          string    `json:"name"`
	Cohort        string    `json:"cohort"`
	Owner         string    `json:"owner"`
	StartedAt     time.Time `json:"started_at"`
	VCPUs         float64   `json:"vcpus"`
	ScalableVCPUs float64   `json:"scalable_vcpus"`
	PeakShare     float64   `json:"peak_share"`
	IsFromUsage   bool      `json:"is_from_usage"`
	DailyPeaks    int64     `json:"daily_peaks"`
	UsedDays      int64     `json:"used_days"`
}

// QuotaRun is a row of the view quota_runs.
type QuotaRun struct {
	RunID     string    `json:"run_id"`
	Name      string    `json:"name"`
	Cohort    string    `json:"cohort"`
	Owner     string    `json:"owner"`
	Project   *string   `json:"project"`
	Region    *string   `json:"region"`
	StartedAt time.Time `json:"started_at"`
	Effect    string    `json:"effect"`
	Message   *string   `json:"message"`
}

// Sources are what a review is made from.
type Sources struct {
	// Window has the runs under review. History is asked for no stages, tasks or logs,
	// and its days before [HistoryStart] do not count.
	Window, History duck.Querier
	// Until is the end of both, and no later than the lake's newest run.
	Until     time.Time
	Scenarios config.Scenarios
}

// HistoryStart is the start of the month a year before a time.
func HistoryStart(until time.Time) time.Time {
	year, month, _ := until.UTC().Date()
	return time.Date(year-1, month, 1, 0, 0, 0, 0, time.UTC)
}

type coverage struct {
	Runs, AveragedRuns, UnsizedRuns, UnplacedRuns int64
	FirstAt, LastAt                               time.Time
}

// Make reviews the runs of a window.
func Make(ctx context.Context, from Sources) (review Review, err error) {
	// The history comes first, since a report may still be busy with the window.
	daily, err := collect[dailyValue](ctx, from.History, "daily")
	if err != nil {
		return review, err
	}
	covered, err := collect[coverage](ctx, from.Window, "coverage")
	if err != nil {
		return review, err
	}
	if covered[0].Runs == 0 {
		return review, ErrNoRuns
	}
	review = Review{Runs: covered[0].Runs, FirstAt: covered[0].FirstAt, LastAt: covered[0].LastAt}
	review.Peaks, err = collect[Peak](ctx, from.Window, "peaks")
	if err != nil {
		return review, err
	}
	review.PeakRuns, err = collect[PeakRun](ctx, from.Window, "peak_runs")
	if err != nil {
		return review, err
	}
	review.QuotaRuns, err = collect[QuotaRun](ctx, from.Window, "quota_runs")
	if err != nil {
		return review, err
	}
	if err := review.findMoves(ctx, from.Window); err != nil {
		return review, err
	}
	if err := review.lookAhead(ctx, from, daily); err != nil {
		return review, err
	}
	if err := review.tryScenarios(ctx, from); err != nil {
		return review, err
	}
	review.Notes = review.notes(covered[0])
	return review, nil
}

func (r *Review) notes(covered coverage) []string {
	notes := []string{}
	add := func(runs int64, text string) {
		if runs > 0 {
			notes = append(notes, fmt.Sprintf(text, units.Plural(runs, "run")))
		}
	}
	add(covered.AveragedRuns,
		"Counted at the mean of the platform's usage figures, for lack of an event log: %s. A real peak can be higher.")
	add(covered.UnsizedRuns, "Of unknown size, for lack of an event log and of usage figures: %s.")
	add(int64(len(r.QuotaRuns)),
		"Refused or capped by a quota: %s. Demand was higher than the peaks show, or other workloads share the quota.")
	if slices.ContainsFunc(r.Peaks, func(peak Peak) bool { return peak.Quota != nil }) {
		add(covered.UnplacedRuns,
			"Outside any quota that names a project or region, as the lake knows neither: %s. "+
				"Ingest the platform's records to place them.")
	}
	return notes
}

// collect runs a file of sql/. Its result is never nil, so that JSON has a list.
func collect[Row any](ctx context.Context, session duck.Querier, name string, args ...any) ([]Row, error) {
	rows, err := duck.Collect[Row](ctx, session, sqlFiles.SQL(name), args...)
	if rows == nil {
		rows = []Row{}
	}
	return rows, err
}
