package queries

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/schema"
)

// A run's record can be older than its start, and its logs and bills younger by
// as long as a run can last.
const (
	marginBefore = 24 * time.Hour
	marginAfter  = 15 * 24 * time.Hour
)

// setWindow makes the session work out everything anew, for another window. A bound with nothing beyond it is
// dropped, so that such windows share their kept results.
func (s *Session) setWindow(since, until time.Time) {
	if !s.startsAfterAny(since) {
		since = time.Time{}
	}
	if until.After(s.ingestedAt()) && !s.reaches(until) {
		until = time.Time{}
	}
	scope := s.scopeRelation(since, until)
	if scope.SQL == s.catalog[scope.Name].SQL {
		return
	}
	s.define(scope)
	s.options.Since, s.options.Until = since, until
	s.define(s.fileUnits("file_units", hashedAppRows, hashedLogEntries))
	s.db.UseOneThread(!s.gainsByThreads())
	for name := range s.made {
		if isStored(name) || s.catalog[name].Shortcut.Stored != nil {
			s.forget(name)
		}
	}
}

// manyRuns is the size from which a window takes too long for a command that can do with less of it.
const manyRuns = 50_000

// Narrow drops the oldest weeks of a window that has many runs, but nothing from a time on, so that a nightly
// command does not slow down as the lake grows. It returns the window's start, which is zero if it has none.
func (s *Session) Narrow(needed time.Time) time.Time {
	const week = 7 * 24 * time.Hour
	if s.hasManyRuns(s.options.Since) {
		since := needed.Truncate(week)
		for !s.hasManyRuns(since.Add(-week)) {
			since = since.Add(-week)
		}
		if since.After(s.options.Since) {
			s.setWindow(since, s.options.Until)
		}
	}
	return s.options.Since
}

// Widen takes away the window's start.
func (s *Session) Widen() { s.setWindow(time.Time{}, s.options.Until) }

// hasManyRuns goes by the files that a window with this start would read.
func (s *Session) hasManyRuns(since time.Time) bool {
	apps, records := s.snapshot.FilesOf(schema.Apps), s.snapshot.FilesOf(schema.PlatformRuns)
	return max(s.rowsSince(apps, since), s.rowsSince(records, since)) > manyRuns
}

// announce gives notice, once, that all runs of a large lake are about to be worked out.
func (s *Session) announce(next steps) {
	isWhole := s.options.Since.IsZero() && s.options.Until.IsZero()
	if s.options.Notices != nil && isWhole && next.begin().isWanted["run_outlines"] && s.hasManyRuns(time.Time{}) {
		fmt.Fprintln(s.options.Notices, "Reading the whole of a large lake, which can take minutes. "+
			"A misspelt name leads to this, and so does sql with no --since.")
		s.options.Notices = nil
	}
}

// gainsByThreads says whether one query should use all cores. DuckDB's threads spin while they wait for each other,
// so where cores are few, small queries do better side by side. Log entries are far more work than other rows.
func (s *Session) gainsByThreads() bool {
	const manyEntries, manyRowsTimesCores = 200_000, 20_000_000
	return s.neededRows(s.snapshot.FilesOf(schema.LogEntries)) >= manyEntries ||
		s.neededRows(s.snapshot.Files)*int64(runtime.GOMAXPROCS(0)) >= manyRowsTimesCores
}

// isTimed says whether a file's times are those of runs and bills, and not of an ingest.
func isTimed(file lake.File) bool {
	return storedTable(file.Table) != nil && file.Table != schema.Sources.Name
}

// reaches says whether the lake has anything that began at or after a time.
func (s *Session) reaches(at time.Time) bool {
	isLater := func(file lake.File) bool { return isTimed(file) && !file.MaxAt.Before(at) }
	return slices.ContainsFunc(s.snapshot.Files, isLater)
}

// startsAfterAny says whether a window that starts then leaves something out. Bills are counted by the hour.
func (s *Session) startsAfterAny(since time.Time) bool {
	isEarlier := func(file lake.File) bool { return isTimed(file) && file.MinAt.Before(since.Add(time.Hour)) }
	return !since.IsZero() && slices.ContainsFunc(s.snapshot.Files, isEarlier)
}

// reportStart returns where the report's window begins unless it is told otherwise.
func (s *Session) reportStart(ctx context.Context) (time.Time, error) {
	zone, err := s.settings.Report.Zone()
	if err != nil {
		return time.Time{}, err
	}
	newest, err := s.newest(ctx)
	year, month, day := newest.Add(-time.Nanosecond).In(zone).Date()
	return time.Date(year, month, day+1-config.ReportDays, 0, 0, 0, 0, zone), err
}

// widened returns a window in whole days, with no end where the lake has nothing beyond it. Questions on
// neighbouring runs then share a window, and so their kept results.
func (s *Session) widened(since, until time.Time) (time.Time, time.Time) {
	const day = 24 * time.Hour
	if until.IsZero() || !s.reaches(until) {
		return since.Truncate(day), time.Time{}
	}
	return since.Truncate(day), until.Truncate(day).Add(day)
}

// HasRows says whether the window has any row of a stored table, without a query.
func (s *Session) HasRows(table string) bool {
	return s.neededRows(s.snapshot.FilesOf(storedTable(table))) > 0
}

// boundRows counts the rows that views may read in this window.
func (s *Session) boundRows() int64 {
	return s.neededRows(s.snapshot.Files) - s.neededRows(s.snapshot.FilesOf(schema.Tasks))
}

func (s *Session) neededRows(files []lake.File) int64 { return s.rowsSince(files, s.options.Since) }

func (s *Session) rowsSince(files []lake.File, since time.Time) (rows int64) {
	for _, file := range files {
		if isNeeded(file, since, s.options.Until) {
			rows += file.Rows
		}
	}
	return rows
}

func (s *Session) needs(file lake.File) bool { return isNeeded(file, s.options.Since, s.options.Until) }

// isNeeded keeps the files of unfinished applications however old, since a stream may still be running.
func isNeeded(file lake.File, since, until time.Time) bool {
	isTooOld := !since.IsZero() && !file.IsOpen && file.MaxAt.Before(since.Add(-marginBefore))
	isTooNew := !until.IsZero() && !file.MinAt.Before(until.Add(marginAfter))
	return !isTooOld && !isTooNew
}

// ingestedAt allows for an ingest on a host whose clock is ahead of this one's.
func (s *Session) ingestedAt() time.Time {
	return latestIn(s.snapshot, time.Now().Add(marginBefore), schema.Sources)
}

func (s *Session) scopeRelation(since, until time.Time) catalog.Relation {
	type scope struct {
		Since    time.Time `column:"since_at" doc:"Runs that started before this are left out. NULL for no bound."`
		Until    time.Time `column:"until_at" doc:"Runs that started at or after this are left out. NULL for no bound."`
		Ingested time.Time `column:"ingested_at" doc:"When the lake last took in a file."`
	}
	row := scope{since, until, s.ingestedAt()}
	return catalog.Values("scope", "One row, with the window of time that this command looks at.", []scope{row})
}
