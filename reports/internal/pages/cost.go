package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

func init() { register(topic{name: "cost", title: "Cost", order: 10, build: costPage}) }

const needsCosts = "No run in this window has a cost. " +
	"Spark event logs, a platform's run records or a billing export would fill this."

func costPage(r *report) view.Page {
	daily, parts := r.query("cost/by_period"), r.query("cost/by_dimension").By("dimension")
	cost := view.Col("cost_usd", "Cost")
	shares := func(id, title, label, note string, extra ...view.Column) view.Section {
		columns := append([]view.Column{
			view.Col("part", label), view.Col("run_count", "Runs"), cost.Bar(), view.Col("cost_share", "Share"),
		}, extra...)
		return view.Section{
			ID: id, Title: title, Note: note, IsHalf: true, Empty: needsCosts,
			Blocks: view.Blocks(firstRows(parts[id], "", columns...)),
		}
	}
	dcus, dpus := view.Col("dcu_hours", "DCU-hours"), view.Col("dpu_hours", "DPU-hours")
	labels := shares("label", "By label", "Label", "A run counts under each of its labels.")
	labels.Empty = "No run has labels. Batch, session and job-run records, or a billing export, carry them."
	ownerNote := when(len(parts["owner"].Where("part", "unassigned")) > 0,
		"To assign the unassigned, add rules under owners in embers.yaml.")
	return view.Page{HasContents: true, Sections: []view.Section{
		{Blocks: view.Blocks(costFigures(r), damageNotice(r), standInNotice(r), zoneNotice(r))},
		{
			ID: "days", Title: "By " + r.period, Empty: needsCosts,
			Note: "A run's whole cost counts on the day that it started.",
			Blocks: view.Blocks(
				r.overTime(daily, "cohort", cost),
				view.Grid{titled(dcus.Label, useChart(r, dcus)), titled(dpus.Label, useChart(r, dpus))},
				view.Fold{Title: "The rows", Blocks: view.Blocks(firstRows(r.query("cost/period_totals"), "cost",
					view.Col("period", capitalised(r.period)), view.Col("run_count", "Runs"), cost.Bar(), dcus, dpus,
					view.Col("core_hours", "Core-hours")))},
			),
		},
		movementSection(r),
		{
			ID: "cohorts", Title: "By cohort", Empty: needsCosts,
			Note:   "A cohort is a recurring job. Each run's cost goes to the owner that the job had then.",
			Blocks: view.Blocks(cohortTable(r)),
		},
		pipelineSection(r), clusterSection(r), comparisonSection(r),
		{
			ID: "uses", Title: "Work and idle time", IsHalf: true, Empty: needsCosts,
			Note: "Executors' cost is split by the share of their cores that tasks held.",
			Blocks: view.Blocks(view.Chart{
				Style: view.Ranks, Rows: r.query("cost/by_use"), X: view.Col("part", "Use"), Y: []view.Column{cost},
			}),
		},
		{
			ID: "resources", Title: "By resource", IsHalf: true, Empty: needsCosts,
			Note: "Compute is cores and memory.",
			Blocks: view.Blocks(view.Chart{
				Style: view.Ranks, Rows: r.query("cost/by_resource"), X: view.Col("part", "Resource"),
				Y: []view.Column{cost},
			}),
		},
		shares("owner", "By owner", "Owner", ownerNote, dcus, dpus), labels,
		shares("platform", "By platform", "Platform", "", dcus, dpus),
		shares("tier", "By tier", "Tier", "", dcus, dpus),
		shares("kind", "By kind", "Kind",
			"Batches against interactive sessions, which are paid for while they wait, too."),
		shares("basis", "By basis", "Basis", basisNote),
		estimateSection(r), unattributedSection(r),
	}}
}

const basisNote = "Billed is from a bill, after credits. Reported is the platform's usage at our prices. " +
	"Estimated is from the event log alone."

func titled(title string, chart view.Chart) view.Chart {
	chart.Title = title
	return chart
}

// useChart colours cohorts as the chart of cost does.
func useChart(r *report, use view.Column) view.Chart {
	chart := r.overTime(r.query("cost/by_period"), "cohort", use)
	chart.RankBy = "cost_usd"
	return chart
}

func costFigures(r *report) view.Figures {
	totals := r.totals
	figures := view.Figures{totalFigure(r, "#cohorts")}
	for _, use := range []view.Column{view.Col("dcu_hours", "DCU-hours"), view.Col("dpu_hours", "DPU-hours")} {
		if totals.Has(use.Key) {
			figures = append(figures, view.Figure{
				Label: use.Label, Value: r.format(totals, use.Key), Note: "As reported, else as estimated",
				Href: "#platform",
			})
		}
	}
	figures = append(figures, failedFigure(r))
	clusters := r.query("cost/clusters")
	if len(clusters) > 0 && r.where == "" {
		figures = append(figures, view.Figure{
			Label: "Idle clusters", Value: r.format(clusters.First(), "all_idle_usd"),
			Note: "Billed, but held by no application; not in the total", Href: "#clusters",
		})
	}
	lines := r.query("cost/unattributed").Where("is_spark", "true")
	if len(lines) > 0 && r.where == "" {
		figures = append(figures, view.Figure{
			Label: "Unattributed", Value: units.USD(lines.Sum("cost_usd")),
			Note: "Billed for Spark but to no run; not in the total", Href: "#unattributed",
		})
	}
	return figures
}

// totalFigure is the window's cost, with the bases that it rests on.
func totalFigure(r *report, href string) view.Figure {
	note := plural(r.totals, "run_count", "run")
	for _, basis := range r.query("cost/by_dimension").Where("dimension", "basis") {
		if basis.Number("cost_usd") > 0 {
			note += fmt.Sprintf(" · %s\u00a0%s", r.format(basis, "cost_share"), basis.Text("part"))
		}
	}
	if r.totals.Has("cost_usd") && r.totals.Number("uncosted_count") > 0 {
		note += " · leaves out " + plural(r.totals, "uncosted_count", "run") + " of unknown cost"
	}
	return view.Figure{Label: "Cost", Value: r.format(r.totals, "cost_usd"), Note: note, Href: href}
}

func cohortTable(r *report) view.Table {
	cohorts, owner := r.query("cost/by_cohort"), view.Col("owner", "Owner")
	if slices.ContainsFunc(cohorts, func(cohort view.Row) bool { return cohort.Number("owner_count") > 1 }) {
		owner = owner.Prose()
	}
	return firstRows(cohorts, "cohorts",
		r.cohortColumn(), view.Col("cost_usd", "Cost").Bar(), view.Col("cost_share", "Share"),
		view.Col("mean_usd", "Per run"), view.Col("run_count", "Runs"), view.Col("failed_count", "Failed"),
		view.Col("median_ms", "Median time"), view.Col("dcu_hours", "DCU-hours"), view.Col("dpu_hours", "DPU-hours"),
		owner, view.Col("platforms", "Platform"), view.Col("cost_basis", "Basis"))
}

var moveCauses = []view.Column{
	view.Col("runs_usd", "More or fewer runs"), view.Col("data_usd", "More or less data"),
	view.Col("speed_usd", "Speed on the same data"), view.Col("price_usd", "Price and basis"),
	view.Col("turnover_usd", "New and ended jobs"),
}

func movementSection(r *report) view.Section {
	section := view.Section{
		ID: "movement", Title: "What moved",
		Empty: "There is no earlier period to compare with. Runs from the days before the last ones would fill this.",
	}
	move := r.movement
	if move == nil {
		return section
	}
	section.Note = sentences(
		fmt.Sprintf("%s cost %s, and %s cost %s.",
			move.before, units.USD(move.cohorts.Sum("before_usd")), move.after,
			units.USD(move.cohorts.Sum("after_usd"))),
		when(move.isHalves,
			"The lake does not hold a whole window before this one, so its last days are compared with as many "+
				"before them."),
		"The causes add up to the move.")
	columns := []view.Column{
		r.cohortColumn(), view.Col("before_usd", "Before"), view.Col("after_usd", "After"),
		view.Col("move_usd", "Move").In("move"),
	}
	for _, cause := range moveCauses {
		columns = append(columns, cause.In("move"))
	}
	table := firstRows(move.cohorts, "", columns...)
	table.Shown = 6
	section.Blocks = view.Blocks(
		view.Chart{
			Style: view.Ranks, Rows: move.causes(), X: view.Col("cause", "Cause"),
			Y: []view.Column{view.Col("move_usd", "Move in cost")},
		},
		table,
	)
	return section
}

func estimateSection(r *report) view.Section {
	return view.Section{
		ID: "estimates", Title: "Estimate's error",
		Note: sentences(
			"The estimate from the event log, against the better figure of the runs that have both. "+
				"Above zero, it is too high.",
			when(r.where != "", "This is of the whole fleet."),
		),
		Empty: "No run has both an estimate and a better figure. " +
			"Run records or a billing export, beside the event logs, would fill this.",
		Blocks: view.Blocks(view.Table{Rows: r.query("cost/estimate_errors"), Columns: []view.Column{
			view.Col("platform", "Platform"), view.Col("basis", "Against"), view.Col("run_count", "Runs"),
			view.Col("estimated_usd", "Estimated"), view.Col("actual_usd", "Actual"),
			view.Col("total_error", "Error of the sum").In("change"),
			view.Col("median_error", "Median error").In("change"),
			view.Col("p90_absolute_error", "Nine in ten within").In("share"),
		}}),
	}
}

func unattributedSection(r *report) view.Section {
	return view.Section{
		ID: "unattributed", Title: "Unattributed",
		Note: sentences(
			"Billed money that matches no run and no cluster. It is in no other figure here.",
			when(r.where != "", "This is of the whole fleet."),
		),
		Empty: cmp.Or(when(r.hasBills(), "All billed money matches a run."), "A cloud's bill would fill this."),
		Blocks: view.Blocks(firstRows(r.query("cost/unattributed"), "",
			view.Col("project", "Project"), view.Col("service", "Service"), view.Col("sku", "SKU").Prose(),
			view.Col("is_spark", "Runs Spark"), view.Col("cost_usd", "Cost").Bar(),
			view.Col("unconverted_rows", "Rows with no price or rate"))),
	}
}
