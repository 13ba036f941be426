package pages

import (
	"fmt"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports/internal/view"
)

func init() { register(topic{name: "capacity", title: "Capacity", order: 70, build: capacityPage}) }

// openPools is how many pools are unfolded at first.
const openPools = 1

func capacityPage(r *report) view.Page {
	review := r.plan().review
	if review == nil {
		empty := "No run started in this window."
		if r.where != "" {
			empty = "All runs share the quotas, so only a report of the whole fleet has a capacity review. " +
				"Make one without --where."
		}
		return view.Page{Sections: []view.Section{{Empty: empty}}}
	}
	writeCapacityCSV(r, review)
	var notes []view.Block
	for _, note := range review.Notes {
		notes = append(notes, view.Text(note))
	}
	return view.Page{
		HasContents: true,
		Lead:        "What ran at the same instant, drivers included, and where spend and peaks are heading.",
		Sections: []view.Section{
			{Blocks: view.Blocks(capacityFigures(r, review))},
			limitSection(review), peakSection(r, review), poolSection(r, review), moveSection(r, review),
			quotaRunSection(r, review),
			forecastSection(review), scenarioSection(r, review),
			{ID: "gaps", Title: "Gaps", Blocks: notes},
		},
	}
}

func writeCapacityCSV(r *report, review *planning.Review) {
	r.writeRowsCSV("capacity_hours", r.query("capacity/hours"),
		"hour_at project region peak_vcpus peak_at peak_memory_bytes peak_disk_bytes "+
			"peak_dcus peak_dpus peak_runs mean_vcpus is_from_usage peak_vcpus_from_usage cost_usd")
	r.writeRowsCSV("capacity_week", r.query("capacity/week"), "pool weekday hour peak_vcpus")
	r.writeRowsCSV("capacity_peaks", r.rowsOf(review.Peaks),
		"pool resource used_hours p50 p95 peak peak_hour_at quota quota_share hours_near_quota")
	r.writeRowsCSV("peak_runs", r.rowsOf(review.PeakRuns),
		"pool peak_at run_id name cohort owner started_at vcpus peak_share is_from_usage daily_peaks used_days")
	r.writeRowsCSV("quota_runs", r.rowsOf(review.QuotaRuns),
		"run_id name cohort owner project region started_at effect message")
	r.writeRowsCSV("start_moves", r.rowsOf(review.Moves),
		"pool cohort delay_ms usual_start new_start peak_vcpus_before peak_vcpus_after")
	r.writeRowsCSV("limits", r.rowsOf(review.Limits),
		"subject resource limit used status date earliest_date latest_date chance answer")
	r.writeRowsCSV("scenarios", r.rowsOf(review.Scenarios),
		"kind name spend_usd change_usd next_12_months_usd peak_vcpus quota_date budget_date assumption "+
			"quota_outlook budget_outlook")
	writeForecastCSV(r, review)
}

func capacityFigures(r *report, review *planning.Review) (figures view.Figures) {
	if peaks := r.rowsOf(review.Peaks).Where("resource", planning.VCPUs); peaks.First().Has("peak") {
		peak := peaks.First()
		figures = append(figures, view.Figure{
			Label: "Peak vCPUs", Value: r.format(peak, "peak"), Note: peak.Text("pool"), Href: "#peaks",
			Delta: when(peak.Has("quota"), r.format(peak, "quota_share")+" of quota"),
			IsBad: peak.Number("hours_near_quota") > 0,
		})
		if moves := r.rowsOf(review.Moves).Where("pool", peak.Text("pool")); len(moves) > 0 {
			figures = append(figures, view.Figure{
				Label: "Peak if staggered", Value: r.format(moves[len(moves)-1], "peak_vcpus_after"),
				Note: "With " + units.Plural(int64(len(moves)), "start time") + " moved", Href: "#moves",
			})
		}
	}
	spend := view.Figure{
		Label: "Spend, next 3 months", Value: view.Unknown, Note: "Too little history", Href: "#forecasts",
	}
	if horizons := review.Forecast("", planning.Spend).Horizons; len(horizons) > 0 {
		next := horizons[0]
		spend.Value = planning.Format(planning.Spend, next.Expected)
		spend.Note = formatInterval(planning.Spend, next) + when(next.IsSpeculative, " · speculative")
	}
	refused := view.Figure{
		Label: "Refused or capped", Value: units.Quantity(float64(len(review.QuotaRuns))),
		Note: "Runs that met a quota", Href: "#refused",
	}
	if len(review.QuotaRuns) == 0 && r.totals.Number("recorded_count") == 0 {
		refused.Value, refused.Note = view.Unknown, "Needs the platform's records"
	}
	return append(figures, spend, refused)
}

func peakSection(r *report, review *planning.Review) view.Section {
	peaks := r.rowsOf(review.Peaks)
	for _, peak := range peaks {
		peak["resource"] = planning.Label(peak.Text("resource"))
	}
	table := firstRows(peaks, "capacity_peaks",
		view.Col("pool", "Project and region"), view.Col("resource", "Resource"), view.Col("peak", "Peak"),
		view.Col("quota", "Quota"), view.Col("quota_share", "Used"), view.Col("p95", "p95"), view.Col("p50", "p50"),
		view.Col("hours_near_quota", "Tight hours"), view.Col("peak_hour_at", "Last peak"))
	return view.Section{
		ID: "peaks", Title: "Peaks against quotas", Blocks: view.Blocks(table),
		Note: "Percentiles are of each hour's peak, over the hours in which the resource was used. " +
			"Runs that follow each other do not add up. A tight hour used 80% of the quota or more.",
		Empty: "No run's size is known. Event logs, or run records with usage figures, would fill this.",
	}
}

func poolSection(r *report, review *planning.Review) view.Section {
	section := view.Section{
		ID: "pools", Title: "Who makes the peak",
		Note: "Each cell is the most vCPUs at once in that hour of the week. " +
			"Daily peaks counts the days on which a cohort was in the day's peak.",
	}
	weeks, present := r.query("capacity/week").By("pool"), r.rowsOf(review.PeakRuns).By("pool")
	peaks := r.rowsOf(review.Peaks).Where("resource", planning.VCPUs).With("peak")
	for i, peak := range peaks.Head(maxRows) {
		pool := peak.Text("pool")
		for _, run := range present[pool] {
			run["daily"] = fmt.Sprintf("%s of %s", run.Text("daily_peaks"), run.Text("used_days"))
			run["is_from_usage"] = when[any](run.Is("is_from_usage"), true)
		}
		table := firstRows(present[pool], "peak_runs", r.runColumn(),
			view.Col("vcpus", "vCPUs").Bar(), view.Col("peak_share", "Share"), r.cohortColumn(),
			view.Col("daily", "Daily peaks"), view.Col("owner", "Owner"), view.Col("started_at", "Started"),
			view.Col("is_from_usage", "From usage"))
		table.Title = "In the peak at " + r.format(present[pool].First(), "peak_at")
		heat := view.Chart{
			Style: view.Heat, Rows: weeks[pool], X: view.Col("hour", "Hour ("+r.zone.String()+")"), SplitBy: "weekday",
			Y: []view.Column{view.Col("peak_vcpus", "vCPUs")},
		}
		section.Blocks = append(section.Blocks, view.Fold{
			Title: pool, Note: r.format(peak, "peak") + " vCPUs", IsOpen: i < openPools,
			Blocks: view.Blocks(heat, table),
		})
	}
	return section
}

func moveSection(r *report, review *planning.Review) view.Section {
	return view.Section{
		ID: "moves", Title: "Start times to move",
		Note: "The window is replayed with each move on top of those above it. " +
			"Check first that nothing waits for the job's output.",
		Empty: review.WhyNoMoves,
		Blocks: view.Blocks(firstRows(r.rowsOf(review.Moves), "start_moves",
			r.cohortColumn(), view.Col("usual_start", "Starts (UTC)"), view.Col("new_start", "Move to"),
			view.Col("peak_vcpus_before", "Peak before"), view.Col("peak_vcpus_after", "Peak after"),
			view.Col("pool", "Project and region"))),
	}
}

func quotaRunSection(r *report, review *planning.Review) view.Section {
	return view.Section{
		ID: "refused", Title: "Refused or capped by quota",
		Empty: "None is known. Refusals show in batch records, and capped autoscaling in Cloud Logging's entries.",
		Blocks: view.Blocks(firstRows(r.rowsOf(review.QuotaRuns), "quota_runs",
			r.runColumn(), view.Col("effect", "Effect"), view.Col("started_at", "Started"), view.Col("owner", "Owner"),
			view.Col("message", "Message").Prose())),
	}
}
