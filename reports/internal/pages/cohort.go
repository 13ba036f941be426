package pages

import (
	"fmt"
	"slices"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

func cohortPages(r *report) (pages []view.Page) {
	totals, runs := r.query("cohort/totals"), r.query("cohort/runs").By("cohort")
	fixes, changes := r.query("findings/fixes").By("cohort"), r.query("cohort/changes").By("cohort")
	advice := adviseAll(r, totals, runs)
	cardsOf := func(fixes view.Rows) view.Cards { return fixCards(r, fixes, false) }
	for i, total := range totals {
		name := total.Text("cohort")
		table := runTable(r, runs[name], view.Col("input_bytes", "Input"), view.Col("input_records", "Records"))
		if isMixed(runs[name]) {
			table.Columns = append(table.Columns, view.Col("platform", "Platform"))
		}
		table.Total = int(total.Number("run_count"))
		noFixes := "No rule found anything to fix in this cohort's runs."
		if total.Number("logged_count") == 0 {
			noFixes = "No run of this cohort has an event log. Spark event logs would fill this."
		}
		sections := []view.Section{
			{Blocks: view.Blocks(view.Figures{
				{
					Label: "Cost", Value: r.format(total, "cost_usd"), Note: capitalised(total.Text("cost_basis")),
					Href: "#runs",
				},
				{
					Label: "Runs", Value: r.format(total, "run_count"),
					Note: r.format(total, "failed_count") + " failed", Href: "#runs",
				},
				{Label: "Cost of a run", Value: r.format(total, "mean_usd"), Note: "The mean", Href: "#history"},
				{Label: "Time of a run", Value: r.format(total, "median_ms"), Note: "The median", Href: "#history"},
			})},
			{ID: "fixes", Title: "Fixes", Empty: noFixes, Blocks: aboveFloor(r, fixes[name], maxCards, cardsOf)},
			historySection(r, runs[name], changes[name]),
			changesSection(r, runs[name], changes[name]),
		}
		pages = append(pages, view.Page{
			Path: r.pagedCohorts[name], Title: name, Parent: view.Link{Href: "cost.html"}, HasContents: true,
			Lead: fmt.Sprintf("A cohort on %s. Owner: %s.", total.Text("platforms"), total.Text("owner")),
			Sections: slices.Concat(sections, advice[i], []view.Section{
				{ID: "runs", Title: "Runs", Blocks: view.Blocks(table)},
			}),
		})
	}
	return pages
}

// isMixed reports whether runs are on several platforms, each of which has a history of its own.
func isMixed(runs view.Rows) bool { return len(runs.Distinct("platform")) > 1 }

func historySection(r *report, newestFirst, changes view.Rows) view.Section {
	section := view.Section{ID: "history", Title: "History", Empty: "A second run in the window would fill this."}
	runs := newestFirst.Where("clock_fault", "")
	if len(runs) < 2 {
		return section
	}
	slices.Reverse(runs)
	var marks []view.Mark
	for _, change := range changes {
		marks = append(marks, view.Mark{At: change.Value("changed_at"), Label: change.Text("kind")})
	}
	input := view.Col("input_bytes", "Input")
	if runs.Sum(input.Key) == 0 {
		input = view.Col("input_records", "Input records")
	}
	var charts view.Grid
	for _, measure := range []view.Column{view.Col("duration_ms", "Duration"), view.Col("cost_usd", "Cost"), input} {
		charts = append(charts, view.Chart{
			Title: measure.Label, Style: view.Lines, Rows: runs, X: view.Col("started_at", "Start"),
			Y: []view.Column{measure}, Marks: marks, Link: r.runLink, PointKey: "run_id",
			SplitBy: when(isMixed(runs), "platform"), RankBy: "duration_ms",
		})
	}
	section.Note, section.Blocks = "A point is a run, and leads to its page if it has one.", view.Blocks(charts)
	return section
}

func changesSection(r *report, runs, changes view.Rows) view.Section {
	var cards view.Cards
	for _, change := range changes {
		before := view.Row{"run_id": change.Value("previous_run_id")}
		after := view.Row{"run_id": change.Value("first_run_id")}
		card := view.Card{
			Title: view.Link{Text: "From " + r.format(change, "changed_at")}, Badge: change.Text("kind"),
			Text: change.Text("summary"),
			Links: []view.Link{
				{Text: "The last run before", Href: r.runLink(before)},
				{Text: "The first run after", Href: r.runLink(after)},
			},
		}
		if !isLeftOut(r, before.Text("run_id"), runs) {
			card.Blocks = comparison(r, before.Text("run_id"), after.Text("run_id"))
		}
		if change.Has("monthly_change_usd") {
			card.Amount, card.AmountNote = units.Signed(change.Number("monthly_change_usd"), units.USD), "a month"
		}
		cards = append(cards, card)
	}
	return view.Section{ID: "changes", Title: "Changes", Blocks: view.Blocks(cards)}
}
