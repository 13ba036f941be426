package pages

import (
	"cmp"
	"slices"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

const (
	// fewStages are shown in order. The queries put more than that in order of weight.
	fewStages = 12
	// maxGraphNodes is how many boxes a graph can have and still be followed.
	maxGraphNodes = 60
)

// detailedStages holds the anchors of the stages that are shown in full.
func (v runView) detailedStages() map[string]bool {
	anchors := map[string]bool{}
	for _, stage := range v.rows("stages") {
		anchors[stageAnchor(stage)] = stage.Is("is_detailed")
	}
	return anchors
}

func detailLink(stage view.Row) string { return when(stage.Is("is_detailed"), "#"+stageAnchor(stage)) }

// stageHref leads to a stage on this page if it is shown in full, and else on the server.
func (v runView) stageHref(stage view.Row) string {
	return when(len(stage) > 0, cmp.Or(detailLink(stage), v.tasksLink(stage)))
}

func (v runView) stages() view.Section {
	table := v.table("stages",
		view.Col("stage_name", "Stage").Link(v.stageHref), view.Col("app_attempt", "Application attempt"),
		view.Col("name", "Call site"), view.Col("status", "Status").Badge(), view.Col("rules", "Findings"),
		view.Col("duration_ms", "Time"), view.Col("task_ms", "Task time").Bar(), view.Col("task_count", "Tasks"),
		view.Col("failed_tasks", "Failed"), view.Col("input_bytes", "Input"),
		view.Col("shuffle_read_bytes", "Shuffle read"), view.Col("shuffle_write_bytes", "Shuffle write"),
		view.Col("output_bytes", "Output"), view.Col("disk_spill_bytes", "Disk spill"))
	var folds []view.Block
	tasks := byStage(v.rows("stage_tasks"))
	for _, stage := range table.Rows {
		if stage.Is("is_detailed") {
			folds = append(folds, v.stageFold(stage, tasks[stageAnchor(stage)]))
		}
	}
	return view.Section{
		ID: "stages", Title: "Stages", Empty: "The application ran no stage.",
		More: view.Link{Text: "All stages, with their tasks", Href: v.runPartLink("stages", v.run)},
		Note: sentences(
			when(len(table.Rows) > fewStages,
				"Stages with findings or failures come first, then those with the most task time. "+
					"The graph shows the first few, with the stages that they are tied to."),
			"A task's run time, which findings go by, leaves out the scheduling and deserializing in its whole time."),
		Blocks: append(view.Blocks(v.stageGraph(table.Rows), table), firstFolds(folds, "stage")...),
	}
}

// firstFolds puts all but the first folds of a long list into one.
func firstFolds(folds []view.Block, noun string) []view.Block {
	if len(folds) <= 2*topRows {
		return folds
	}
	rest := view.Fold{Title: units.Plural(int64(len(folds)-topRows), "more "+noun), Blocks: folds[topRows:]}
	return append(folds[:topRows:topRows], rest)
}

func byStage(rows view.Rows) map[string]view.Rows {
	groups := map[string]view.Rows{}
	for _, row := range rows {
		anchor := stageAnchor(row)
		groups[anchor] = append(groups[anchor], row)
	}
	return groups
}

// stageGraph has a box for the last attempt of each stage. Of many, it keeps the
// first and those connected to them.
func (v runView) stageGraph(stages view.Rows) view.Graph {
	graph := view.Graph{IsWide: true}
	for _, stage := range stages {
		if !stage.Is("is_last_attempt") || stage.Is("is_stand_in") {
			continue
		}
		node := view.Node{
			ID: stage.Text("stage_id") + appSuffix(stage), Title: "Stage " + stage.Text("stage_name"),
			Lines: []string{stage.Text("status")}, Status: stage.Text("status"), Flag: stage.Text("rules"),
			Href:  v.stageHref(stage),
			Facts: v.facts(stage, view.Col("name", "Call site"), view.Col("operators", "Operations")),
		}
		if stage.Has("duration_ms") {
			node.Lines = []string{
				v.format(stage, "duration_ms") + " · " + plural(stage, "task_count", "task") +
					when(stage.Text("status") != "complete", " · "+stage.Text("status")),
			}
		}
		for _, parent := range stage.Texts("parent_ids") {
			node.From = append(node.From, parent+appSuffix(stage))
		}
		graph.Nodes = append(graph.Nodes, node)
	}
	if len(graph.Nodes) > fewStages {
		graph.Nodes = connected(graph.Nodes, topRows)
	}
	return graph
}

// connected returns the first nodes and those that arrows tie to them, the nearest first.
func connected(nodes []view.Node, first int) []view.Node {
	kept, rest := slices.Clone(nodes[:first]), slices.Clone(nodes[first:])
	for next := 0; next < len(kept); next++ {
		rest = slices.DeleteFunc(rest, func(node view.Node) bool {
			isTied := len(kept) < maxGraphNodes &&
				(slices.Contains(kept[next].From, node.ID) || slices.Contains(node.From, kept[next].ID))
			if isTied {
				kept = append(kept, node)
			}
			return isTied
		})
	}
	return kept
}

func (v runView) stageFold(stage view.Row, tasks view.Rows) view.Fold {
	quantiles, slowest := tasks.Where("part", "quantile"), tasks.Where("part", "slowest")
	failures := tasks.Where("part", "failure")
	measures := []view.Column{
		view.Col("duration_ms", "Whole time").Bar(), view.Col("run_ms", "Run time"), view.Col("gc_ms", "GC"),
		view.Col("scheduler_delay_ms", "Scheduler delay"), view.Col("read_bytes", "Read"),
		view.Col("read_records", "Records read"), view.Col("shuffle_write_bytes", "Shuffle write"),
		view.Col("disk_spill_bytes", "Disk spill"), view.Col("peak_execution_bytes", "Peak memory"),
	}
	task := []view.Column{
		view.Col("task_id", "Task"), view.Col("executor_id", "Executor"), view.Col("status", "Status").Badge(),
	}
	return view.Fold{
		ID: stageAnchor(stage), Title: "Stage " + stage.Text("stage_name"),
		Badge: when(stage.Text("status") != "complete", stage.Text("status")),
		Note:  stage.Text("name") + when(stage.Has("rules"), " · "+stage.Text("rules")),
		Blocks: view.Blocks(
			view.Facts{Row: stage, Columns: []view.Column{
				view.Col("job_id", "Job"), view.Col("submitted_at", "Submitted").In("clock"),
				view.Col("duration_ms", "Time"), view.Col("task_count", "Tasks"), view.Col("operators", "Operations"),
			}},
			view.Links{{Text: "All its tasks", Href: v.tasksLink(stage)}},
			view.Code{Title: "Why it failed", Text: stage.Text("failure_reason")},
			view.Table{
				Title: "Quantiles of its successful tasks", Rows: quantiles,
				Columns: append([]view.Column{view.Col("quantile_name", "Quantile")}, measures...),
			},
			view.Table{Title: "Slowest tasks", Rows: slowest, Columns: append(task, measures...)},
			view.Table{Title: "Failed tasks", Rows: failures, Columns: []view.Column{
				view.Col("end_reason", "Reason"), view.Col("failed_tasks", "Tasks"), view.Col("wasted_ms", "Time lost"),
				view.Col("message", "First message").Code(),
			}},
		),
	}
}
