package pages

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/embers/embers/reports/internal/view"
)

// plan is one query's operators, tied to each other and to the run's stages and findings.
type plan struct {
	runView
	query view.Row
	// operators are rows of sql/run/operators.sql, depth first. ranked has those that took time, the most first.
	operators, ranked view.Rows
	// inputs has the node ids that feed each node id.
	inputs map[string][]string
	// stages has the last attempt of each of the application's listed stages, by id.
	stages map[string]view.Row
	// leftOut counts the nodes that a huge plan loses.
	leftOut int
}

func (v runView) newPlan(query view.Row, nodes view.Rows) plan {
	p := plan{
		runView: v, query: query, inputs: map[string][]string{}, stages: map[string]view.Row{},
		leftOut: int(query.Number("node_count")) - len(nodes),
	}
	for _, stage := range v.rows("stages") {
		if stage.Is("is_last_attempt") && stage.Text("app_key") == query.Text("app_key") {
			p.stages[stage.Text("stage_id")] = stage
		}
	}
	// A wrapper is not drawn, and its input goes to what it feeds.
	consumers := map[string]view.Row{}
	for _, node := range nodes {
		id, consumer := node.Text("node_id"), consumers[node.Text("parent_id")]
		if node.Is("is_wrapper") {
			consumers[id] = consumer
			continue
		}
		consumers[id], p.operators = node, append(p.operators, node)
		p.inputs[consumer.Text("node_id")] = append(p.inputs[consumer.Text("node_id")], id)
		node["is_first_reused"] = node.Is("is_reused") && !consumer.Is("is_reused")
		p.describe(node)
	}
	p.nameSources()
	p.ranked = p.operators.With("time_rank")
	slices.SortFunc(p.ranked, func(a, b view.Row) int {
		return cmp.Compare(a.Number("time_rank"), b.Number("time_rank"))
	})
	return p
}

// describe adds the columns that depend on the query and the findings.
func (p plan) describe(operator view.Row) {
	share := operator.Number("task_ms") / p.query.Number("whole_ms")
	hasShare := operator.Has("task_ms") && p.query.Number("whole_ms") > 0
	operator["task_share"] = when[any](hasShare, share)
	operator["cost_usd"] = when[any](hasShare && p.query.Has("whole_usd"), share*p.query.Number("whole_usd"))
	operator["target"] = cmp.Or(operator.Text("table_name"), operator.Text("name"))
	operator["row_filters"] = cmp.Or(operator.Value("data_filters"), operator.Value("pushed_filters"))
	operator["rules"] = known(strings.Join(p.findingsAround(operator).Distinct("rule"), ", "))
}

// nameSources gives each operator its own table, or else those whose rows reach it.
func (p plan) nameSources() {
	const maxNamed = 3
	tables := map[string][]string{}
	for _, operator := range slices.Backward(p.operators) {
		id := operator.Text("node_id")
		var names []string
		for _, input := range p.inputs[id] {
			for _, name := range tables[input] {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		if operator.Has("table_name") {
			names = []string{path.Base(operator.Text("table_name"))}
		}
		// A subquery gives a filter its value, and no rows.
		tables[id] = when(!strings.HasPrefix(operator.Text("name"), "Subquery"), names)
		operator["sources"] = known(strings.Join(names[:min(len(names), maxNamed)], ", ") +
			when(len(names) > maxNamed, fmt.Sprintf(" and %d more", len(names)-maxNamed)))
	}
}

// findingsAt returns the findings that name an operator.
func (p plan) findingsAt(operator view.Row) view.Rows {
	return p.rows("findings").Keep(func(finding view.Row) bool { return isAt(finding, operator) })
}

func isAt(finding, operator view.Row) bool {
	return finding.Value("node_id") == operator.Value("node_id") && queryAnchor(finding) == queryAnchor(operator)
}

// findingsAround returns those, and then the others in the operator's stages.
func (p plan) findingsAround(operator view.Row) view.Rows {
	stageIDs := operator.Texts("stage_ids")
	return append(p.findingsAt(operator), p.rows("findings").Keep(func(finding view.Row) bool {
		isInStage := slices.ContainsFunc(finding.Texts("stage_ids"), func(id string) bool {
			return slices.Contains(stageIDs, id)
		})
		return isInStage && finding.Text("app_key") == operator.Text("app_key") && !isAt(finding, operator)
	})...)
}

func (p plan) findingLinks(operator view.Row) (links []view.Link) {
	for _, finding := range p.findingsAround(operator) {
		links = append(links, view.Link{
			Text: ruleName(finding.Text("rule")) + when(!isAt(finding, operator), " in its stage"),
			Href: "#" + findingAnchor(finding),
		})
	}
	return links
}

func (p plan) stageLinks(operator view.Row) (links []view.Link) {
	for _, id := range operator.Texts("stage_ids") {
		links = append(links, view.Link{Text: "Stage " + id, Href: p.stageHref(p.stages[id])})
	}
	return links
}
