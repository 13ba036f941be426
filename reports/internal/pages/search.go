package pages

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

func searchAddress(text string) string { return "search.html?q=" + url.QueryEscape(text) }

// openHistory opens all runs from a time on, which may be zero.
func (q Request) openHistory(ctx context.Context, since time.Time) (*report, error) {
	r, err := open(ctx, q.Source, q.Settings, window.Window{Since: since}, "")
	if err == nil {
		r.request = &q
	}
	return r, err
}

func (q Request) search(ctx context.Context) ([]byte, error) {
	r, err := q.openHistory(ctx, time.Time{})
	if err != nil {
		return nil, err
	}
	defer r.session.Close()
	text := strings.TrimSpace(q.Query.Get("q"))
	runs := r.listing("served/found_runs", "runs",
		runTable(r, nil, r.cohortColumn(), view.Col("owner", "Owner"), view.Col("found_by", "Found by")).Columns, text)
	cohorts := r.query("served/found_cohorts", text)
	box := q.field("q", "Find", "part of a name or an id")
	box.IsWide = true
	return r.answer(view.Page{
		Title: "Search", Parent: view.Link{Href: "runs.html"},
		Lead: "Finds runs by their run, application, batch or job, or by a table that they read or wrote.",
		Sections: []view.Section{
			{Blocks: view.Blocks(view.Form{Fields: []view.Field{box}, Button: "Search"})},
			{ID: "cohorts", Title: "Cohorts", Blocks: view.Blocks(view.Table{
				Rows: cohorts, Total: cohorts.Total(), Shown: topRows, Columns: []view.Column{
					r.cohortColumn(), view.Col("run_count", "Runs"), view.Col("last_at", "Latest run"),
					view.Col("cost_usd", "Cost of all runs").Bar(),
				},
			})},
			{ID: "runs", Title: "Runs", Empty: fmt.Sprintf("No run fits %q.", text), Blocks: view.Blocks(runs)},
		},
	}, "All history")
}

// locate always gives an error: [Moved], if a run has exactly this name. below is
// what follows the application's id in the address of a History Server's page.
func (q Request) locate(ctx context.Context, name, below string) error {
	since, err := queries.RecentStart(ctx, q.Source)
	if err != nil {
		return err
	}
	err = q.locateSince(ctx, since, name, below)
	if _, isMissing := errors.AsType[NotFound](err); isMissing && !since.IsZero() {
		return q.locateSince(ctx, time.Time{}, name, below)
	}
	return err
}

func (q Request) locateSince(ctx context.Context, since time.Time, name, below string) error {
	r, err := q.openHistory(ctx, since)
	if err != nil {
		return err
	}
	defer r.session.Close()
	attempt, _, _ := strings.Cut(below, "/")
	named := r.query("served/named_runs", name, attempt)
	run := named.First()
	var part string
	switch {
	case !run.Has("app_key"):
	case strings.Contains(below, "stages/stage"):
		run["stage_id"], run["stage_attempt"] = float64(r.number("id")), float64(r.number("attempt"))
		part = r.tasksLink(run)
	case strings.Contains(below, "SQL/execution"):
		run["execution_id"] = float64(r.number("id"))
		part = r.planLink(run)
	}
	switch {
	case r.err != nil:
		return r.err
	case len(named) == 0:
		return NotFound(fmt.Sprintf("The lake has no run called %q. It may be pruned, or not ingested yet.", name))
	case len(named) > 1:
		return Moved(searchAddress(name))
	case part != "":
		return Moved(part)
	}
	address := pagename.ServedRun(run.Text("run_id"))
	for tab := range strings.SplitSeq(below, "/") {
		if section, exists := sectionOfTab[tab]; exists {
			return Moved(address + "#" + section)
		}
	}
	return Moved(address)
}

// sectionOfTab gives the section of a run's page for a tab of Spark's UI. Its first tab, jobs, is the page's top.
var sectionOfTab = map[string]string{
	"stages": "stages", "SQL": "sql", "executors": "executors", "environment": "properties",
	"StreamingQuery": "streams",
}
