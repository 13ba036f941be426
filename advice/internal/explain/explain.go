// Package explain gathers one run's diagnosis: its outcome, its cost, where its
// time went and what to do.
package explain

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

//go:embed *.sql
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, ".")

// lookBack is how far before a run its job's usual duration is looked for.
const lookBack = 14 * 24 * time.Hour

// Explanation is one run's diagnosis. What is unknown is nil.
type Explanation struct {
	RunID        string      `json:"run_id"`
	Name         string      `json:"name"`
	Platform     string      `json:"platform"`
	Cohort       string      `json:"cohort"`
	Owner        string      `json:"owner"`
	Project      *string     `json:"project"`
	Regression   *Regression `json:"regression"`
	Status       string      `json:"status"`
	StatusBasis  *string     `json:"status_basis"`
	FailureCause *string     `json:"failure_cause"`
	Failure      *Failure    `json:"failure"`
	StartedAt    time.Time   `json:"started_at"`
	DurationMS   *int64      `json:"duration_ms"`
	// UsualDurationMS is the median of the job's last successes before it, if there are three.
	UsualDurationMS    *int64   `json:"usual_duration_ms"`
	CostUSD            *float64 `json:"cost_usd"`
	CostBasis          *string  `json:"cost_basis"`
	IsPricedAsDataproc bool     `json:"is_priced_as_dataproc"`
	IsPricedAtDefault  bool     `json:"is_priced_at_default"`
	CoreHours          *float64 `json:"core_hours"`
	BusyCoreShare      *float64 `json:"busy_core_share"`
	ClockFault         *string  `json:"clock_fault"`
	HasEventLog        bool     `json:"has_event_log"`
	// Attempts counts the run's applications and their attempts, which all other figures add up.
	Attempts      int64          `json:"attempts"`
	Time          []TimePart     `json:"time"`
	LongestStages []Stage        `json:"longest_stages"`
	Findings      []Finding      `json:"findings"`
	SkippedChecks []SkippedCheck `json:"skipped_checks"`
}

// Regression is the lasting step up that the run's job is known to be in.
type Regression struct {
	ChangedAt         time.Time `json:"changed_at"`
	FirstRunID        string    `json:"first_run_id"`
	PreviousRunID     string    `json:"previous_run_id"`
	DurationBeforeMS  int64     `json:"duration_before_ms"`
	MonthlyChangeUSD  *float64  `json:"monthly_change_usd"`
	ChangedProperties []string  `json:"changed_properties"`
	Summary           string    `json:"summary"`
}

// Failure is the proof of a failure's cause, and its fix.
type Failure struct {
	Source        string            `json:"source"`
	Message       string            `json:"message"`
	ProofLines    []string          `json:"proof_lines"`
	UserFile      *string           `json:"user_file"`
	UserLine      *int64            `json:"user_line"`
	Fix           string            `json:"fix"`
	FixProperties map[string]string `json:"fix_properties"`
	CanRetryHelp  *bool             `json:"can_retry_help"`
}

// TimePart is a part of the run's duration (kind run) or of its tasks' time (kind task).
type TimePart struct {
	Kind       string  `json:"kind"`
	Part       string  `json:"part"`
	DurationMS int64   `json:"duration_ms"`
	Share      float64 `json:"share"`
}

// Stage is one of the longest stages.
type Stage struct {
	StageID    int64  `json:"stage_id"`
	Label      string `json:"label"`
	Attempts   int64  `json:"attempts"`
	DurationMS int64  `json:"duration_ms"`
	Tasks      int64  `json:"tasks"`
	ReadBytes  int64  `json:"read_bytes"`
	SpillBytes int64  `json:"spill_bytes"`
}

// Finding is a row of the view findings.
type Finding struct {
	Rule          string            `json:"rule"`
	Severity      string            `json:"severity"`
	StageID       *int64            `json:"stage_id"`
	Operator      *string           `json:"operator"`
	Evidence      string            `json:"evidence"`
	Fix           string            `json:"fix"`
	FixProperties map[string]string `json:"fix_properties"`
	SavingMS      *int64            `json:"saving_ms"`
	SavingUSD     *float64          `json:"saving_usd"`
	SavingKind    string            `json:"saving_kind"`
	// MonthlySavingUSD is for all runs of the cohort, if it is known to recur.
	MonthlySavingUSD *float64 `json:"monthly_saving_usd"`
	// ReplayedExecutors, if set, is the size at which a replay gave SavingMS, and ExtraUSD what that adds to a run.
	ReplayedExecutors int      `json:"replayed_executors,omitempty"`
	ExtraUSD          *float64 `json:"extra_usd,omitempty"`
}

// SkippedCheck is the rules that lacked the same evidence, and the properties that would give it.
type SkippedCheck struct {
	Rules            []string          `json:"rules"`
	Reason           string            `json:"reason"`
	EnableProperties map[string]string `json:"enable_properties"`
}

// FromLake explains the run that a user named or, given no name, the lake's only run.
func FromLake(ctx context.Context, lake queries.Options, name string) (Explanation, error) {
	open := openOnlyRun
	if name != "" {
		open = func(ctx context.Context, lake queries.Options) (*queries.Session, string, error) {
			return queries.OpenRun(ctx, lake, name, lookBack)
		}
	}
	session, runID, err := open(ctx, lake)
	if err != nil {
		return Explanation{}, err
	}
	defer session.Close()
	return Run(ctx, session, runID)
}

func openOnlyRun(ctx context.Context, lake queries.Options) (*queries.Session, string, error) {
	session, err := queries.Open(ctx, lake)
	if err != nil {
		return nil, "", err
	}
	session.Expect(ctx, sqlFiles)
	runID, err := onlyRun(ctx, session)
	if err != nil {
		return nil, "", errors.Join(err, session.Close())
	}
	return session, runID, nil
}

func onlyRun(ctx context.Context, session duck.Querier) (string, error) {
	const maxListed = 5
	runs, err := duck.Collect[struct{ RunID, Name string }](ctx, session,
		"select run_id, name from run_facts order by started_at desc, run_id")
	switch {
	case err != nil:
		return "", err
	case len(runs) == 0:
		return "", errors.New("no run was found there; name a Spark event log, or a platform's record of a run")
	case len(runs) == 1:
		return runs[0].RunID, nil
	}
	var listed strings.Builder
	for _, run := range runs[:min(len(runs), maxListed)] {
		listed.WriteString("\n  " + units.Printable(run.RunID+"  "+run.Name))
	}
	return "", fmt.Errorf("%d runs were found there; add one as RUN. The newest are:%s", len(runs), listed.String())
}

// Run explains a run in the session's window.
func Run(ctx context.Context, session *queries.Session, runID string) (Explanation, error) {
	session.Expect(ctx, sqlFiles)
	var sections errgroup.Group
	source := source{ctx: ctx, session: session, runID: runID, sections: &sections}
	times, stages := read[TimePart](source, "time"), read[Stage](source, "stages")
	runs, findings := read[Explanation](source, "run"), read[Finding](source, "findings")
	skipped := read[SkippedCheck](source, "skipped")
	failures, regressions := read[Failure](source, "failure"), read[Regression](source, "regression")
	if err := sections.Wait(); err != nil || len(*runs) == 0 {
		return Explanation{}, cmp.Or(err, fmt.Errorf("run %s cannot be read", runID))
	}
	e := (*runs)[0]
	e.Time, e.LongestStages, e.Findings, e.SkippedChecks = *times, *stages, *findings, *skipped
	for _, failure := range *failures {
		e.Failure = &failure
	}
	for _, regression := range *regressions {
		e.Regression = &regression
	}
	err := e.replayCap(ctx, session)
	return e, err
}

// source runs this folder's queries for one run, side by side.
type source struct {
	ctx      context.Context
	session  duck.Querier
	runID    string
	sections *errgroup.Group
}

// read returns where the rows will be once the sections are done. They are never nil, which JSON formats as null.
func read[Row any](from source, name string) *[]Row {
	all := []Row{}
	from.sections.Go(func() error {
		rows, err := duck.Collect[Row](from.ctx, from.session, sqlFiles.SQL(name), sql.Named("run_id", from.runID))
		all = append(all, rows...)
		return err
	})
	return &all
}
