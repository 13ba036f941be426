// Package pages says what the report shows. A page is a file here that registers
// itself, and takes its rows from the files below sql/.
package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/internal/scratch"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

// topic is a page in the navigation.
type topic struct {
	// name is its file's, without .html.
	name, title string
	// order is its place in the navigation.
	order int
	// build returns the page, which is given the topic's path and title.
	build func(*report) view.Page
}

func (t topic) path() string { return t.name + ".html" }

func (t topic) page(r *report) view.Page {
	page := t.build(r)
	page.Path, page.Title = t.path(), t.title
	return page
}

var topics []topic

func register(page topic) {
	topics = append(topics, page)
	slices.SortFunc(topics, func(a, b topic) int { return cmp.Compare(a.order, b.order) })
}

// Site is a finished report.
type Site struct {
	// Files are its pages, CSV files and assets, by path.
	Files map[string][]byte
	// FileName suits the page of one run.
	FileName          string
	Window            string
	Runs, RunsOutside int64
	MayLeaveOutMore   bool
	RunsWithoutCost   int64
	CostUSD           float64
	Pages             int
	// Warnings has a line for each entry of the config that matches no run.
	Warnings string
}

// Fleet makes the whole report of the runs in a window that pass a SQL condition.
func Fleet(
	ctx context.Context, source queries.Options, settings config.Config, asked window.Request, where string,
) (Site, error) {
	r, err := openFleet(ctx, source, settings, asked, where)
	if err != nil {
		return Site{}, err
	}
	closeSession := sync.OnceValue(r.close)
	defer closeSession() //nolint:errcheck // it only reads
	spool, err := scratch.Folder(settings.SpillDir, "csv")
	if err != nil {
		return Site{}, err
	}
	defer spool.Close()
	r.startPlan()
	r.survey()
	r.prefetch("across", "chargeback", "cost", "data", "failures", "findings", when(where == "", "capacity"))
	r.choosePages()
	r.prefetch("cohort", "run")
	r.lookBack()
	r.plan()
	historyClosed := r.beside(r.closeHistory)
	spooled := r.beside(func() error { return r.spoolCSVFiles(spool.Path) })
	for _, topic := range topics {
		r.pages = append(r.pages, topic.page(r))
	}
	ofRuns := runPages(r) // they take one core, and so suit the work beside them
	r.pages = slices.Concat(r.pages, cohortPages(r), ofRuns)
	if settings.ServerURL == "" {
		r.pages = append(r.pages, openerPage())
	}
	r.fail(cmp.Or(historyClosed(), spooled()))
	maps.Copy(r.files, view.Assets())
	leftOut, mayBeMore := r.leftOut()
	unmatched := r.query("data/unmatched_settings")
	if !r.isLarge() {
		go closeSession() //nolint:errcheck // it keeps its results while the pages are drawn, and is asked again below
	}
	finished, err := r.finish(r.frame(r.fleetWindow()))
	if err := cmp.Or(err, closeSession()); err != nil {
		return Site{}, err
	}
	for _, file := range filesIn("csv") {
		finished.Files["csv/"+file.Name+".csv"], err = os.ReadFile(filepath.Join(spool.Path, file.Name))
		if err != nil {
			return Site{}, err
		}
	}
	finished.RunsOutside, finished.MayLeaveOutMore = leftOut, mayBeMore
	for _, row := range unmatched {
		finished.Warnings += row.Text("warning") + "\n"
	}
	return finished, nil
}

// OneRun makes a run's page, as an index that needs no other file. The run is named as for [queries.OpenRun].
func OneRun(ctx context.Context, source queries.Options, settings config.Config, run string) (Site, error) {
	r, runID, err := openRun(ctx, source, settings, run, LookBack)
	if err != nil {
		return Site{}, err
	}
	r.buildRunPage(runID, "index.html")
	closed := r.beside(r.session.Close)
	defer closed() //nolint:errcheck // it only reads
	frame := r.frame(r.runDay())
	frame.Navigation, frame.IsOneFile = nil, true
	site, err := r.finish(frame)
	if err == nil {
		site.FileName = pagename.File(r.pages[0].Title, runID)
	}
	return site, err
}

func (r *report) buildRunPage(runID, path string) {
	r.rowLimit *= 10 // a page alone can afford more
	r.pagedRuns = map[string]string{runID: path}
	r.prefetch("run", "totals.sql", "previous/in_window.sql")
	r.totals = r.query("totals").First()
	r.pairRuns()
	r.pages = runPages(r)
}

// frame is what surrounds a page. covered says which runs it is of.
func (r *report) frame(covered string) view.Site {
	site := view.Site{Title: r.settings.Report.Name(), Window: covered, Zone: r.zone, Server: r.settings.Server()}
	for _, topic := range topics {
		site.Navigation = append(site.Navigation, view.Link{Text: topic.title, Href: topic.path()})
	}
	if r.request != nil {
		site.Scope = r.request.scope()
	}
	return site
}

func (r *report) fleetWindow() string {
	return r.window.String() + when(r.where != "", ", where "+r.where)
}

const dayLayout = "Jan 2, 2006"

func (r *report) runDay() string { return r.totals.Time("first_at").In(r.zone).Format(dayLayout) }

func openRun(
	ctx context.Context, source queries.Options, settings config.Config, run string, lookBack time.Duration,
) (_ *report, runID string, _ error) {
	session, runID, err := queries.OpenRun(ctx, source, run, lookBack)
	if err != nil {
		return nil, "", err
	}
	r, err := newReport(ctx, session, settings, "run_id = "+duck.Quote(runID))
	if err != nil {
		return nil, "", errors.Join(err, session.Close())
	}
	return r, runID, nil
}

// openFleet places the window by the lake's newest run, and measures it.
func openFleet(
	ctx context.Context, source queries.Options, settings config.Config, asked window.Request, where string,
) (*report, error) {
	zone, err := settings.Report.Zone()
	if err != nil {
		return nil, err
	}
	newest, err := queries.Newest(ctx, source)
	if err != nil {
		return nil, err
	}
	span, err := asked.Resolve(newest.In(zone))
	if err != nil {
		return nil, BadRequest{err}
	}
	r, err := open(ctx, source, settings, span, where)
	if err != nil {
		return nil, err
	}
	if err := r.measure(); err != nil {
		return nil, errors.Join(err, r.session.Close())
	}
	return r, nil
}

func open(
	ctx context.Context, source queries.Options, settings config.Config, span window.Window, where string,
) (*report, error) {
	// With no end given, bills that came after the newest run still count.
	source.Since, source.Until = span.Since, span.Until
	if span.EndsAtNewest {
		source.Until = noTime
	}
	session, err := queries.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	r, err := newReport(ctx, session, settings, where)
	if err != nil {
		return nil, errors.Join(err, session.Close())
	}
	r.window, r.source = span, source
	return r, nil
}

// measure learns how much the report has to read. It prices no run if it can, so that the history is begun early.
func (r *report) measure() (err error) {
	if r.where != "" {
		if err := r.checkWhere(); err != nil {
			return err
		}
	}
	if r.window.Since.IsZero() {
		firstAt := r.query("totals").First().Time("first_at")
		r.window.Since = window.Midnight(cmp.Or(firstAt, r.window.Last()).In(r.zone))
	}
	r.size = r.query("size").First()
	r.runsOutside, err = r.session.RunsOutside(r.ctx)
	return cmp.Or(r.err, err)
}

// survey learns what every page needs to know.
func (r *report) survey() {
	r.totals = r.query("totals").First()
	// Days before the lake's first run are unknown rather than free, so charts leave them out.
	charted := r.window
	if r.runsOutside == 0 && r.where == "" && r.totals.Has("first_at") {
		charted.Since = r.totals.Time("first_at").In(r.zone)
	}
	r.period, r.periods = charted.Periods()
}

func (r *report) checkWhere() error {
	_, err := r.run("select count(*) from runs where (\n" + r.where + "\n)")
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n\nLINE")
		return fmt.Errorf("--where is no condition on the view runs: %s", reason)
	}
	return nil
}

func (r *report) finish(site view.Site) (Site, error) {
	if r.err != nil {
		return Site{}, r.err
	}
	drawn, err := view.RenderAll(site, r.pages)
	if err != nil {
		return Site{}, err
	}
	for i, page := range r.pages {
		r.files[page.Path] = drawn[i]
	}
	return Site{
		Files: r.files, Window: site.Window, Pages: len(r.pages),
		Runs: int64(r.totals.Number("run_count")), CostUSD: r.totals.Number("cost_usd"),
		RunsWithoutCost: int64(r.totals.Number("uncosted_count")),
	}, nil
}
