package pages

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

const (
	// maxRanked is how many of a plan's most expensive operators its table lists.
	maxRanked = 30
	// minShownShare is the least share of a query for which a box shows a cost.
	minShownShare = 0.001
)

// operatorAnchor names an operator in its plan, or the plan if the row has no node_id.
func operatorAnchor(row view.Row) string {
	return queryAnchor(row) + when(row.Has("node_id"), "/"+row.Text("node_id"))
}

func operatorLink(row view.Row) string { return "#" + operatorAnchor(row) }

func (v runView) plans() view.Section {
	link := func(query view.Row) string {
		if query.Is("has_plan") {
			return "#" + queryAnchor(query)
		}
		return when(query.Has("node_count"), v.planLink(query))
	}
	table := v.table("queries",
		view.Col("execution_id", "Query").Link(link), view.Col("app_attempt", "Application attempt"),
		view.Col("description", "Description"), view.Col("status", "Status").Badge(), view.Col("rules", "Findings"),
		view.Col("started_at", "Started").In("clock"), view.Col("duration_ms", "Time").Bar(),
		view.Col("cost_usd", "Cost"), view.Col("top_name", "Most expensive operator").Link(operatorLink))
	nodes := map[string]view.Rows{}
	for _, node := range v.rows("operators") {
		nodes[queryAnchor(node)] = append(nodes[queryAnchor(node)], node)
	}
	var folds []view.Block
	heaviest, heaviestMS := 0, 0.0
	for _, query := range table.Rows {
		query["top_name"], query["node_id"] = nil, nil
		if !query.Is("has_plan") {
			continue
		}
		plan := v.newPlan(query, nodes[queryAnchor(query)])
		if top := plan.ranked.First(); len(top) > 0 {
			query["top_name"], query["node_id"] = top.Value("name"), top.Value("node_id")
		}
		if taskMS := plan.ranked.Sum("task_ms"); taskMS > heaviestMS {
			heaviest, heaviestMS = len(folds), taskMS
		}
		folds = append(folds, plan.fold())
	}
	if heaviestMS > 0 {
		opened := folds[heaviest].(view.Fold)
		opened.IsOpen = true
		folds[heaviest] = opened
	}
	return view.Section{
		ID: "sql", Title: "SQL", Blocks: append(view.Blocks(table), firstFolds(folds, "plan")...),
		Empty: "The application ran no SQL or DataFrame query.",
		Note: "Spark times scans, sorts and shuffles, and compiles most other operators together. The rest of a " +
			"stage's time is put at its likeliest operator, such as the join that emits most rows, and marked ≈. " +
			"A query's cost is shared by task time.",
	}
}

func (p plan) fold() view.Fold {
	query := p.query
	title, _, _ := strings.Cut(strings.TrimSpace(query.Text("description")), "\n")
	graph := view.Graph{}
	for _, operator := range p.operators {
		graph.Nodes = append(graph.Nodes, p.box(operator))
	}
	placed := when(query.Number("whole_ms") > 0, p.ranked.Sum("task_ms")/query.Number("whole_ms"))
	return view.Fold{
		ID: queryAnchor(query), Title: "Plan of query " + query.Text("execution_id"), Note: title,
		IsOpen: query.Has("rules") || query.Has("error_message"),
		Blocks: view.Blocks(
			view.Code{Title: "Why it failed", Text: query.Text("error_message")},
			p.ranking(),
			view.Notice(when(placed > 0 && placed < 0.95, "These operators have "+units.Percent(placed)+
				" of the query's task time. The rest is in other plans of the same query, "+
				"or in stages that reported no metrics.")),
			view.Notice(when(p.leftOut > 0, "This plan is too large to draw whole. The table plan_nodes has the "+
				units.Plural(int64(p.leftOut), "node")+" that it leaves out.")),
			graph, p.tables(),
		),
	}
}

func (p plan) ranking() view.Table {
	return view.Table{
		Title: "The most expensive operators", Rows: p.ranked.Head(maxRanked), Shown: topRows,
		Columns: []view.Column{
			view.Col("name", "Operator").Link(operatorLink), view.Col("task_ms", "Task time").Bar(),
			view.Col("cost_usd", "Cost"), view.Col("task_share", "Share"),
			view.Col("timed_ms", "Of it, timed by Spark"), view.Col("output_rows", "Rows"),
			view.Col("sources", "Tables").Prose(), view.Col("stage_ids", "Stages").Link(firstOf(p.stageLinks)),
			view.Col("rules", "Findings there").Link(firstOf(p.findingLinks)),
		},
	}
}

// firstOf makes a cell lead to the first of a row's links that leads anywhere.
func firstOf(linksOf func(view.Row) []view.Link) func(view.Row) string {
	return func(row view.Row) (href string) {
		for _, link := range linksOf(row) {
			href = cmp.Or(href, link.Href)
		}
		return href
	}
}

var (
	tableFigures = []view.Column{
		view.Col("partitions", "Partitions"), view.Col("files", "Files"), view.Col("size_bytes", "Size of files"),
		view.Col("output_rows", "Rows"),
	}
	partitionFilters = view.Col("partition_filters", "Partition filters").Prose()
)

// tables lists the scans and writes, the largest first.
func (p plan) tables() view.Table {
	rows := p.operators.With("access").Where("is_reused", "false")
	slices.SortStableFunc(rows, func(a, b view.Row) int {
		return cmp.Compare(b.Number("size_bytes"), a.Number("size_bytes"))
	})
	return view.Table{
		Title: "Tables read and written", Rows: rows.Head(p.rowLimit), Total: len(rows), Shown: topRows,
		Columns: slices.Concat(
			[]view.Column{view.Col("target", "Table").Prose().Link(operatorLink), view.Col("access", "Access")},
			tableFigures, []view.Column{partitionFilters, view.Col("row_filters", "Row filters").Prose()}),
	}
}

func (p plan) box(operator view.Row) view.Node {
	each := func(column, noun string) string { return when(operator.Has(column), plural(operator, column, noun)) }
	known := func(column string) string { return when(operator.Has(column), p.format(operator, column)) }
	line := func(parts ...string) string { return strings.Join(withoutEmpty(parts), " · ") }
	table := when(operator.Has("table_name"), path.Base(operator.Text("table_name")))
	about := when(operator.Number("timed_ms") < operator.Number("task_ms"), "≈ ")
	node := view.Node{
		ID: operator.Text("node_id"), Title: operator.Text("name"), From: p.inputs[operator.Text("node_id")],
		Lines: withoutEmpty([]string{
			when(!strings.HasSuffix(operator.Text("name"), table), table),
			line(each("partitions", "partition"), each("files", "file")),
			line(each("output_rows", "row"), known("size_bytes")),
			when(operator.Has("time_rank"), line(about+known("task_ms"),
				when(operator.Number("task_share") >= minShownShare, line(known("task_share"), known("cost_usd"))))),
		}),
		Share: operator.Number("task_share"), Mark: when(operator.Number("time_rank") == 1, "Most expensive"),
		Flag:   strings.Join(p.findingsAt(operator).Distinct("rule"), ", "),
		Status: when(operator.Is("is_reused"), "skipped"), IsFolded: operator.Is("is_first_reused"),
		Links: slices.Concat(p.stageLinks(operator), p.findingLinks(operator)),
	}
	if operator.Has("time_rank") {
		node.Facts = append(node.Facts, view.Fact{"Task time", p.timeBasis(operator)})
	}
	node.Facts = append(node.Facts, p.facts(operator,
		view.Col("table_name", "Table"), view.Col(cmp.Or(when(table != "", "location"), "sources"), "From"),
		partitionFilters, view.Col("data_filters", "Row filters"),
		view.Col("pushed_filters", "Pushed to the source"), view.Col("description", "Arguments"))...)
	if metrics := operator.Texts("metric_lines"); len(metrics) > 0 {
		node.Facts = append(node.Facts, view.Fact{"Spark's metrics", strings.Join(metrics, "\n")})
	}
	return node
}

// timeBasis says how much of an operator's time is measured.
func (p plan) timeBasis(operator view.Row) string {
	rank := fmt.Sprintf("Number %s of this plan. ", operator.Text("time_rank"))
	switch {
	case !operator.Has("timed_ms"):
		return rank + "Spark does not time it. This is what its stage took beyond the timed operators, " +
			"and so includes those compiled with it."
	case operator.Number("timed_ms") < operator.Number("task_ms"):
		return rank + "Spark timed " + p.format(operator, "timed_ms") + " of it. The rest is its stage's untimed work."
	default:
		return rank + "Spark timed all of it."
	}
}

func withoutEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
