package pages

import (
	"fmt"
	"slices"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

func init() { register(topic{name: "runs", title: "Runs", order: 60, build: runsPage}) }

func runsPage(r *report) view.Page {
	table := runTable(r, r.query("runs/listed"), r.cohortColumn(), view.Col("owner", "Owner"))
	table.Total, table.CSV, table.Shown, table.Pick = int(r.totals.Number("run_count")), "runs", 50, "status"
	lead := fmt.Sprintf("Of %s, the %s that matter most have a page: recent, failed, expensive or with findings. "+
		"Any other leads to the command that opens it.",
		plural(r.totals, "run_count", "run"), units.Count(int64(len(r.pagedRuns))))
	return view.Page{
		Lead:     when(len(r.pagedRuns) < table.Total && r.served("runs.html") == "", lead),
		Links:    []view.Link{{Text: "Search all history", Href: r.served("search.html")}},
		Sections: []view.Section{{ID: "runs", Title: "Newest first", Empty: r.needsRuns(), Blocks: view.Blocks(table)}},
	}
}

// runTable shows rows of runs, with more columns at the end.
func runTable(r *report, runs view.Rows, more ...view.Column) view.Table {
	return view.Table{Rows: runs, Columns: slices.Concat([]view.Column{
		r.runColumn(), view.Col("status", "Status").Badge(), view.Col("cost_usd", "Cost").Bar(),
		view.Col("cost_basis", "Basis"), view.Col("started_at", "Started"), view.Col("duration_ms", "Time"),
		view.Col("failure_cause", "Cause"),
	}, more)}
}
