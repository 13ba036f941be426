package pages

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/tabular"
	"github.com/embers/embers/reports/internal/view"
)

//go:embed sql
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, "sql")

// filesIn returns the files in some folders, and those whose own path is given.
func filesIn(paths ...string) sqlfile.Folder {
	return slices.DeleteFunc(slices.Clone(sqlFiles), func(file sqlfile.File) bool {
		return !slices.Contains(paths, path.Dir(file.Path)) && !slices.Contains(paths, file.Path)
	})
}

// query runs sql/NAME.sql. Without arguments, it runs once however many pages ask.
func (r *report) query(name string, args ...any) view.Rows {
	if rows, isKnown := r.results[name]; isKnown || r.err != nil {
		return rows
	}
	rows, err := r.run(r.statement(name), args...)
	if err != nil {
		r.fail(fmt.Errorf("query %s: %w", name, err))
	}
	if len(args) == 0 {
		r.results[name] = rows
	}
	return rows
}

// prefetch runs the queries at some paths side by side, ahead of the pages that ask for them. One that fails, as it
// does for want of its arguments, is left to its page.
func (r *report) prefetch(paths ...string) {
	if r.err != nil || r.isLarge() {
		return
	}
	statements, lengths := map[string]string{}, map[string]int{}
	var wanted sqlfile.Folder
	for _, file := range filesIn(paths...) {
		name := strings.TrimSuffix(file.Path, ".sql")
		// To plan a query takes as long when it has nothing to read.
		if tables, isMarked := file.CutMark("empty without"); isMarked && !slices.ContainsFunc(tables, r.session.HasRows) {
			r.results[name] = nil
		}
		if _, isKnown := r.results[name]; !isKnown {
			statements[name] = r.statement(name)
			lengths[name] = lengthWithViews(file.SQL)
			wanted = append(wanted, file)
		}
	}
	r.session.Expect(r.ctx, wanted)
	// The longest go first, so that no core is left with one of them at the end.
	names := slices.SortedFunc(maps.Keys(lengths), func(a, b string) int { return lengths[b] - lengths[a] })
	var group errgroup.Group
	var noting sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		group.Go(func() error {
			rows, err := r.run(statements[name])
			if err == nil {
				noting.Lock()
				defer noting.Unlock()
				r.results[name] = rows
			}
			return err
		})
	}
	_ = group.Wait()
}

// lengthWithViews measures a statement, and the shared views that it selects from.
func lengthWithViews(statement string) int {
	length := len(statement)
	for _, file := range filesIn("shared") {
		if strings.Contains(statement, "from "+file.Name) {
			length += len(file.SQL)
		}
	}
	return length
}

// isLarge says that the report should do one thing at a time, since each may need all the memory.
func (r *report) isLarge() bool { return r.size.Number("run_count") > 50_000 }

// beside does some work while the report goes on or, in a large report, at once. It returns what waits for its end.
func (r *report) beside(work func() error) (wait func() error) {
	var group errgroup.Group
	group.Go(work)
	if r.isLarge() {
		_ = group.Wait() // the caller's wait gets the error
	}
	return group.Wait
}

func (r *report) run(statement string, args ...any) (view.Rows, error) {
	result, err := r.session.QueryContext(r.ctx, statement, args...)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	return view.Scan(result)
}

// statement returns sql/NAME.sql, after giving the session the views that it may
// read: the files in sql/shared, and the report's own choices as they now stand.
func (r *report) statement(name string) string {
	for _, file := range filesIn("shared") {
		r.session.DefineFile(file)
	}
	// It stands alone for the views that are kept from one window to the next.
	r.session.Define("row_limit", fmt.Sprintf("select %d as max_rows", r.rowLimit))
	r.session.Define("report_settings", fmt.Sprintf(
		"select %s as time_zone, %s as period_unit, %s as window_start_at, %s as window_end_at, max_rows, "+
			"try_cast(%s as bigint) as asked_execution_id from row_limit",
		duck.Quote(r.zone.String()), duck.Quote(r.period),
		timestamp(r.window.Since), timestamp(r.window.Until), duck.Quote(r.askedQuery)))
	r.session.Define("kept_runs", "select * from "+r.runsView+" where (\n"+cmp.Or(r.where, "true")+"\n)")
	r.session.Define("paged_runs", selectKeys(r.pagedRuns, "run_id"))
	r.session.Define("paged_cohorts", selectKeys(r.pagedCohorts, "cohort"))
	return sqlFiles.SQL(name)
}

func selectKeys(paths map[string]string, column string) string {
	return "select unnest(" + duck.List(slices.Sorted(maps.Keys(paths))) + "::varchar[]) as " + column
}

func timestamp(at time.Time) string {
	return duck.Quote(at.UTC().Format(time.RFC3339Nano)) + "::timestamptz"
}

// spoolCSVFiles makes a file NAME in a folder of each sql/csv/NAME.sql. A large fleet's would not fit in memory beside
// the database.
func (r *report) spoolCSVFiles(folder string) error {
	for _, file := range filesIn("csv") {
		out, err := os.Create(filepath.Join(folder, file.Name))
		if err != nil {
			return err
		}
		if err := errors.Join(r.writeCSV(out, "csv/"+file.Name), out.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (r *report) writeCSV(out io.Writer, name string) error {
	result, err := r.session.Stream(r.ctx, r.statement(name))
	if err != nil {
		return fmt.Errorf("query %s: %w", name, err)
	}
	return errors.Join(tabular.CSV(out, result), result.Close())
}
