package queries

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/schema"
)

//go:embed lookups
var lookupFiles embed.FS

var lookups = sqlfile.MustLoad(lookupFiles, "lookups")

// sizingHistory covers the history of a job in sized_runs.sql.
const sizingHistory = 27 * 24 * time.Hour

// ErrNoRuns is the error of a lake that has files, but nothing that ran.
var ErrNoRuns = errors.New("the lake holds no run yet; ingest Spark event logs, or a platform's records of its runs")

// OpenRun opens a lake around one run and returns the run's id. The run is named
// by its id, its batch id, an application's id, or a unique prefix of one; or as
// the latest of a COHORT or PROJECT/COHORT. The window reaches lookBack before the run's start,
// for its history. With any lookBack, it also holds all the runs that the run's advice is sized on.
func OpenRun(ctx context.Context, options Options, run string, lookBack time.Duration) (*Session, string, error) {
	options.Since, options.Until = time.Time{}, time.Time{}
	session, err := Open(ctx, options)
	if err != nil {
		return nil, "", err
	}
	runID, err := session.narrowTo(ctx, run, lookBack)
	if err != nil {
		return nil, "", errors.Join(err, session.Close())
	}
	return session, runID, nil
}

func (s *Session) narrowTo(ctx context.Context, run string, lookBack time.Duration) (runID string, _ error) {
	spans, err := duck.Collect[mentions](ctx, s, lookups.SQL("mentions"), run)
	if err != nil {
		return "", err
	}
	span := spans[0]
	// A name that no file has, or that many weeks have, is most likely a cohort's. To try it as a run's would take long.
	isLikelyCohort := span.FirstAt.IsZero() || span.LastAt.Sub(span.FirstAt) > sizingHistory
	if isLikelyCohort {
		if runID, err := s.narrowToLatest(ctx, run, lookBack); runID != "" || err != nil {
			return runID, err
		}
	}
	matches, err := s.runsNamed(ctx, run, span, lookBack)
	switch {
	case err != nil:
		return "", err
	case len(matches) == 1 && run != "" && matches[0].IsGuess:
		return s.narrowToBetter(ctx, run, matches[0].RunID, lookBack)
	case len(matches) == 1 && run != "":
		return matches[0].RunID, nil
	case !isLikelyCohort:
		if runID, err := s.narrowToLatest(ctx, run, lookBack); runID != "" || err != nil {
			return runID, err
		}
	}
	return "", notOneRun(run, matches)
}

// mentions is the row of lookups/mentions.sql.
type mentions struct{ FirstAt, LastAt time.Time }

// runsNamed narrows to a window around the runs that a name fits, and returns them.
func (s *Session) runsNamed(ctx context.Context, run string, span mentions, lookBack time.Duration) ([]namedRun, error) {
	// A run that only log entries tell of has no mention, and takes the whole lake.
	var since, until time.Time
	if !span.FirstAt.IsZero() {
		since, until = span.FirstAt.Add(-marginBefore), span.LastAt.Add(marginBefore)
		if lookBack > 0 {
			since, until = since.Add(-max(lookBack, sizingHistory)), until.Add(sizingHistory)
		}
		roughReportStart := s.newestIn(schema.Apps, schema.PlatformRuns).AddDate(0, 0, 1-config.ReportDays)
		if s.startsAfterAny(since) || s.startsAfterAny(roughReportStart) {
			if matches, err := s.findInReport(ctx, run, span.FirstAt, lookBack); matches != nil || err != nil {
				return matches, err
			}
		}
	}
	s.setWindow(s.widened(since, until))
	return duck.Collect[namedRun](ctx, s, lookups.SQL("named_runs"), run)
}

func notOneRun(run string, matches []namedRun) error {
	const maxListed = 5
	if len(matches) == 0 || run == "" {
		return fmt.Errorf("no run is called %q; list them with: embers runs", run)
	}
	var listed strings.Builder
	for _, match := range matches[:min(len(matches), maxListed)] {
		fmt.Fprintf(&listed, "\n  %s", units.Printable(match.RunID+"  "+match.Label))
	}
	return fmt.Errorf("%q fits %d runs; name one by its id. The newest are:%s", run, len(matches), listed.String())
}

// findInReport narrows to the report's window if that serves as well as the run's own, since it is likely to be
// kept, and returns the one run. It serves for a run of its last week that has an earlier run of its job there.
// With no history wanted, the run's own window is so small that only a kept one is better.
func (s *Session) findInReport(
	ctx context.Context, run string, at time.Time, lookBack time.Duration,
) ([]namedRun, error) {
	since, err := s.reportStart(ctx)
	if err != nil {
		return nil, err
	}
	s.setWindow(since, time.Time{})
	if lookBack > 0 && at.Before(since.AddDate(0, 0, config.ReportDays-7)) {
		return nil, nil
	}
	if lookBack == 0 && (at.Before(since) || s.kept == nil || len(s.kept.List(s.windowKey())) == 0) {
		return nil, nil
	}
	matches, err := duck.Collect[namedRun](ctx, s, lookups.SQL("named_runs"), run)
	if err != nil || len(matches) != 1 || lookBack > 0 && !matches[0].HasEarlier {
		return nil, err
	}
	return matches, nil
}

// namedRun is a row of lookups/named_runs.sql.
type namedRun struct {
	RunID, Label        string
	HasEarlier, IsGuess bool
}

// narrowToBetter prefers a run or cohort of the report's window that has exactly a name, to a run that it only begins.
func (s *Session) narrowToBetter(ctx context.Context, name, guessedID string, lookBack time.Duration) (string, error) {
	since, _ := s.reportStart(ctx) // with an error, the lookups find nothing or meet it too
	s.setWindow(since, time.Time{})
	named, err := duck.Collect[namedRun](ctx, s, lookups.SQL("named_runs"), name)
	if err != nil {
		return "", err
	}
	if len(named) == 1 && !named[0].IsGuess {
		return named[0].RunID, nil
	}
	latestID, err := s.runInWindow(ctx, "latest_of_cohort", name)
	if err != nil {
		return "", err
	}
	return s.narrowTo(ctx, cmp.Or(latestID, guessedID), lookBack)
}

// narrowToLatest narrows to the latest run of a cohort and returns its id, or "" if there is no such cohort.
func (s *Session) narrowToLatest(ctx context.Context, cohort string, lookBack time.Duration) (string, error) {
	since, _ := s.reportStart(ctx) // with an error, the lookup finds nothing or meets it too
	latestID, err := s.findRun(ctx, "latest_of_cohort", cohort, since)
	if latestID == "" || latestID == cohort {
		return "", err
	}
	return s.narrowTo(ctx, latestID, lookBack)
}

// findRun returns the run that a lookup gives, or "". It tries from a time on, and then the whole lake.
func (s *Session) findRun(ctx context.Context, lookup, argument string, from time.Time) (string, error) {
	for _, since := range []time.Time{from, {}} {
		s.setWindow(since, time.Time{})
		if runID, err := s.runInWindow(ctx, lookup, argument); runID != "" || err != nil {
			return runID, err
		}
	}
	return "", nil
}

// runInWindow returns the run that a lookup gives in the present window, or "".
func (s *Session) runInWindow(ctx context.Context, lookup, argument string) (string, error) {
	found, err := duck.Collect[struct{ RunID string }](ctx, s, lookups.SQL(lookup), argument)
	if err != nil || len(found) == 0 {
		return "", err
	}
	return found[0].RunID, nil
}

// LastGoodRun returns the id of a run that is named as for [OpenRun], and that of its job's last success before it.
func LastGoodRun(ctx context.Context, options Options, run string) (goodID, runID string, _ error) {
	session, runID, err := OpenRun(ctx, options, run, 0)
	if err != nil {
		return "", "", err
	}
	defer session.Close()
	goodID, err = session.findRun(ctx, "last_good_run", runID, session.options.Since.Add(-sizingHistory))
	if err == nil && goodID == "" {
		err = fmt.Errorf("no run of the same job succeeded before %s; name two runs", units.Printable(run))
	}
	return goodID, runID, err
}

// Newest returns a time just after the start of the lake's newest run, or [ErrNoRuns].
func Newest(ctx context.Context, options Options) (time.Time, error) {
	session, err := Open(ctx, options)
	if err != nil {
		return time.Time{}, err
	}
	defer session.Close()
	return session.newest(ctx)
}

// OpenLikeReport opens the window of the nightly report, whose results are the likeliest to be kept.
func OpenLikeReport(ctx context.Context, options Options) (*Session, error) {
	session, err := Open(ctx, options)
	if err != nil {
		return nil, err
	}
	since, err := session.reportStart(ctx)
	if err != nil {
		return nil, errors.Join(err, session.Close())
	}
	session.setWindow(since, time.Time{})
	return session, nil
}

// RecentStart returns the start of the report's window if the lake has many runs and some lie before it, and else zero.
func RecentStart(ctx context.Context, options Options) (time.Time, error) {
	session, err := Open(ctx, options)
	if err != nil {
		return time.Time{}, err
	}
	defer session.Close()
	if !session.hasManyRuns(time.Time{}) {
		return time.Time{}, nil
	}
	since, err := session.reportStart(ctx)
	if !session.startsAfterAny(since) {
		return time.Time{}, err
	}
	return since, err
}

func (s *Session) newest(ctx context.Context) (time.Time, error) {
	newest := s.newestIn(schema.Apps, schema.PlatformRuns)
	s.setWindow(newest.AddDate(0, -1, 0), time.Time{})
	found, err := duck.Collect[struct{ At time.Time }](ctx, s, lookups.SQL("newest"))
	if err != nil {
		return newest, err
	}
	newest = cmp.Or(found[0].At, s.newestIn(schema.LogEntries))
	if newest.IsZero() {
		return newest, ErrNoRuns
	}
	return newest.UTC().Add(time.Millisecond), nil
}

// newestIn goes by the files of some tables. It needs no query, but a run with a wrong clock can mislead it.
func (s *Session) newestIn(tables ...*schema.Table) time.Time {
	return latestIn(s.snapshot, s.ingestedAt().Add(marginBefore), tables...)
}

// latestIn returns the latest time in those files of some tables that begin before a limit.
func latestIn(snapshot *lake.Snapshot, limit time.Time, tables ...*schema.Table) (latest time.Time) {
	for _, table := range tables {
		for _, file := range snapshot.FilesOf(table) {
			if file.MaxAt.After(latest) && !file.MinAt.After(limit) {
				latest = file.MaxAt
			}
		}
	}
	return latest
}

// RunsOutside counts the runs that the window leaves out. It reads only their
// ids, so a run that is known from log entries alone is missed.
func (s *Session) RunsOutside(ctx context.Context) (int64, error) {
	if s.options.Since.IsZero() && s.options.Until.IsZero() {
		return 0, nil
	}
	counts, err := duck.Collect[struct{ Outside int64 }](ctx, s, lookups.SQL("runs_outside"))
	if err != nil {
		return 0, err
	}
	return counts[0].Outside, nil
}
