package pages

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

// maxRows bounds a table in a page, whatever the size of the fleet.
const maxRows = 300

var noTime time.Time

// report is what pages are built from. It keeps its first error, after which
// queries give no rows, so that pages need check none.
type report struct {
	ctx      context.Context
	session  *queries.Session
	source   queries.Options
	settings config.Config
	zone     *time.Location
	window   window.Window
	// request is nil unless the page is served.
	request *Request
	// askedQuery is the id of a SQL execution whose plan must be drawn, if any.
	askedQuery string
	// where is the user's condition on runs, if any.
	where string
	// runsView is the view of runs, or run_facts where their costs are enough.
	runsView string
	// period is day, week, month or year, and periods are the first dates of those in the window.
	period  string
	periods []string
	// rowLimit is max_rows in queries.
	rowLimit int

	// size and totals are the rows of sql/size.sql and sql/totals.sql.
	size, totals view.Row
	runsOutside  int64
	movement     *movement
	reviews      func() (*reviews, error)
	previous     previousRuns
	// history gives the report of openHistory, which is opened when it is first needed.
	history      func() (*report, error)
	closeHistory func() error
	// pagedRuns and pagedCohorts give the path of each one that has a page.
	pagedRuns, pagedCohorts map[string]string
	results                 map[string]view.Rows

	pages []view.Page
	// files are all but the pages, by path.
	files map[string][]byte
	err   error
}

func newReport(ctx context.Context, session *queries.Session, settings config.Config, where string) (*report, error) {
	zone, err := settings.Report.Zone()
	r := &report{
		ctx: ctx, session: session, settings: settings, zone: zone, where: where, runsView: "runs",
		period: "day", rowLimit: maxRows, results: map[string]view.Rows{}, files: map[string][]byte{},
		closeHistory: func() error { return nil },
	}
	r.history = sync.OnceValues(r.openHistory)
	return r, err
}

// fail keeps an error, unless it is nil or not the first.
func (r *report) fail(err error) { r.err = cmp.Or(r.err, err) }

// format writes a row's value for people.
func (r *report) format(row view.Row, column string) string { return view.Format(row, column, r.zone) }

func (r *report) hasEventLogs() bool {
	return r.totals.Number("unlogged_count") < r.totals.Number("run_count")
}

func (r *report) hasBills() bool { return r.query("cost/bills").First().Is("has_bills") }

// overTime charts rows that have the column period, as stacked bars.
func (r *report) overTime(rows view.Rows, splitBy string, values ...view.Column) view.Chart {
	x := view.Col("period", capitalised(r.period)).In(r.period)
	return view.Chart{Style: view.Bars, Rows: rows, X: x, Categories: r.periods, Y: values, SplitBy: splitBy}
}

// firstRows is a table of a result that may be long, of which csv/NAME.csv has all.
func firstRows(rows view.Rows, csvName string, columns ...view.Column) view.Table {
	return view.Table{Rows: rows.Head(maxRows), Total: rows.Total(), CSV: csvName, Columns: columns}
}

func plural(row view.Row, column, noun string) string {
	return units.Plural(int64(row.Number(column)), noun)
}

func capitalised(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// sentences joins the parts that are not empty.
func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// when returns the value if the condition holds, and else the zero value.
func when[T any](condition bool, value T) (result T) {
	if condition {
		return value
	}
	return result
}
