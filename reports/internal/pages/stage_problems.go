package pages

import (
	"fmt"

	"github.com/embers/embers/reports/internal/view"
)

// stageProblem is a rule about stages that has a page of its own.
type stageProblem struct {
	rule, lead string
	// measures tell how bad a stage is. The first is the headline.
	measures []view.Column
	// spread is the quantile, beside duration, that shows the problem.
	spread view.Column
}

var (
	skew = stageProblem{
		rule: "skew",
		lead: "Stages that wait for a few tasks with far more data than the rest. " +
			"A task's run time leaves out scheduling and deserializing, which its whole time includes.",
		measures: []view.Column{
			view.Col("duration_ratio", "Longest to median"), view.Col("longest_ms", "Longest run time"),
			view.Col("median_ms", "Median run time"), view.Col("largest_read_bytes", "Largest read"),
		},
		spread: view.Col("read_bytes", "Read by a task"),
	}
	spill = stageProblem{
		rule: "spill",
		lead: "Stages whose tasks run out of memory and sort on disk. " +
			"Where spill follows from skew, the money is counted under skew.",
		measures: []view.Column{
			view.Col("disk_spill_bytes", "Spilled to disk"), view.Col("memory_spill_bytes", "Its size in memory"),
			view.Col("spilled_tasks", "Tasks that spilled"),
		},
		spread: view.Col("disk_spill_bytes", "Spilled by a task"),
	}
)

func init() {
	register(topic{name: skew.rule, title: "Skew", order: 30, build: skew.page})
	register(topic{name: spill.rule, title: "Spill", order: 31, build: spill.page})
}

func (p stageProblem) stages(r *report) view.Rows {
	return r.query("findings/worst_stages").Where("rule", p.rule)
}

func (p stageProblem) empty(r *report) string {
	if !r.hasEventLogs() {
		return noFindings(r)
	}
	return fmt.Sprintf("No stage in this window's event logs has enough %s to matter.", p.rule)
}

func (p stageProblem) page(r *report) view.Page {
	stages, total := p.stages(r), r.query("findings/by_rule").Where("rule", p.rule).First()
	if len(stages) == 0 {
		return view.Page{Lead: p.lead, Sections: []view.Section{{Title: "Worst stages", Empty: p.empty(r)}}}
	}
	open := unresolved(stages)
	columns := []view.Column{
		r.cohortColumn(), view.Col("stage_id", "Stage").Link(r.stageLink), view.Col("severity", "Severity").Badge(),
		view.Col("operator", "Operator"), view.Col("affected_runs", "Runs"), view.Col("task_count", "Tasks"),
	}
	columns = append(append(columns, p.measures...),
		view.Col("explained_by", "Follows from"), view.Col("saving_ms", "Time at stake"),
		view.Col("saving_usd", "Money at stake").Bar())
	return view.Page{Lead: p.lead, Sections: []view.Section{
		{Blocks: view.Blocks(view.Figures{
			{
				Label: "Money at stake", Value: r.format(stages.First(), "open_usd"), Href: "#stages",
				Note: "Estimated, in this window" +
					when(total.Has("resolved_usd"), " · leaves out "+r.format(total, "resolved_usd")+" resolved"),
			},
			{
				Label: "Time at stake", Value: r.format(stages.First(), "open_ms"), Href: "#stages",
				Note: "Wall clock, over the runs of jobs that still have it",
			},
			{
				Label: "Runs", Value: r.format(total, "run_count"),
				Note: "In " + plural(total, "cohort_count", "cohort"), Href: "#trend",
			},
		})},
		{
			ID: "stages", Title: "Worst stages",
			Note: "A run counts at its worst stage, and " + p.rule + ".csv has every stage. What is at stake is " +
				"summed over the runs. The other figures, and the link, are of the latest run.",
			Blocks: view.Blocks(firstRows(stages, p.rule, columns...)),
		},
		{
			ID: "trend", Title: "Trend",
			Blocks: view.Blocks(r.overTime(r.query("findings/trend").Where("rule", p.rule), "cohort",
				view.Col("saving_usd", "Money at stake"))),
		},
		{
			ID: "tasks", Title: "Their tasks, and the fix",
			Blocks: view.Blocks(p.spreadCards(r, open.Head(topRows)),
				onlyTheFirst(topRows, len(open), "The table above leads to the others.")),
		},
	}}
}

func unresolved(stages view.Rows) view.Rows { return stages.Where("is_resolved", "false") }

func (p stageProblem) spreadCards(r *report, stages view.Rows) (cards view.Cards) {
	quantiles := r.query("findings/worst_quantiles").Where("rule", p.rule).By("stage_rank")
	for _, stage := range stages {
		rows := quantiles[stage.Text("stage_rank")]
		card := view.Card{
			Title: view.Link{
				Text: fmt.Sprintf("Stage %s of %s", stage.Text("stage_id"), stage.Text("cohort")),
				Href: r.stageLink(stage),
			},
			Badge: stage.Text("severity"), Text: stage.Text("evidence"),
			Amount: r.format(stage, "saving_usd"), AmountNote: "in " + plural(stage, "affected_runs", "run"),
			Blocks: append(view.Blocks(view.Grid{
				spreadChart(rows, view.Col("run_ms", "Run time of a task")), spreadChart(rows, p.spread),
			}), remedy(stage)...),
		}
		if stage.Has("explained_by") && stage.Number("saving_usd") == 0 {
			card.Amount, card.AmountNote = "", "Counted under "+stage.Text("explained_by")
		}
		cards = append(cards, card)
	}
	return cards
}

func spreadChart(quantiles view.Rows, measure view.Column) view.Chart {
	return view.Chart{
		Style: view.Bars, IsLow: true, Rows: quantiles, X: view.Col("quantile_name", "Quantile of the tasks"),
		Y: []view.Column{measure},
	}
}
