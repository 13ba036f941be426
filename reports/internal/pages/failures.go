package pages

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/embers/embers/reports/internal/view"
)

func init() { register(topic{name: "failures", title: "Failures", order: 40, build: failuresPage}) }

func failuresPage(r *report) view.Page {
	groups, runs := r.query("failures/groups"), r.query("failures/runs")
	if len(runs) == 0 {
		return view.Page{Sections: []view.Section{{
			Title: "No failures",
			Empty: "No run in this window is known to have failed. A driver that crashes between jobs leaves a clean " +
				"event log; the platform's run records or its logs would show that.",
		}}}
	}
	var cards view.Cards
	for _, group := range groups.Head(maxCards) {
		card := failureCard(group)
		card.Title.Href = r.runLink(group)
		if group.Has("lost_usd") {
			card.Amount, card.AmountNote = r.format(group, "lost_usd"), "lost"
		}
		card.Footnote = fmt.Sprintf("%s of %s · %s",
			plural(group, "run_count", "run"), someOf(group.Texts("cohorts"), topRows), r.format(group, "last_at"))
		if group.Number("run_count") > 1 {
			card.Footnote += ", first seen " + r.format(group, "first_at")
		}
		card.Links = []view.Link{{Text: "Latest run", Href: r.runLink(group)}}
		cards = append(cards, card)
	}
	table := runTable(r, runs, r.cohortColumn(), view.Col("owner", "Owner"))
	table.Total, table.CSV, table.Pick = runs.Total(), "failures", "failure_cause"
	return view.Page{
		HasContents: true,
		Lead:        "Runs that failed, or were stopped at a limit, by their first cause.",
		Sections: []view.Section{
			{Blocks: view.Blocks(view.Figures{
				{
					Label: "Failed", Value: r.format(r.totals, "failed_count"),
					Note: "Of " + plural(r.totals, "run_count", "run"), Href: "#runs",
				},
				{
					Label: "Spent on them", Value: r.format(r.totals, "failed_usd"), Note: "Each on its own cost basis",
					Href: "#runs",
				},
				{
					Label: "Timed out", Value: r.format(r.totals, "stopped_count"), Note: "Cancelled at their limit",
					Href: "#runs",
				},
				{
					Label: "Spent on those", Value: r.format(r.totals, "stopped_usd"),
					Note: "Each on its own cost basis", Href: "#runs",
				},
			})},
			{
				ID: "trend", Title: "By " + r.period,
				Note: "A run counts on the day that it started, as its cost does.",
				Blocks: view.Blocks(r.overTime(r.query("failures/trend"), "failure_cause",
					view.Col("run_count", "Runs"))),
			},
			{
				ID: "groups", Title: "By cause and message",
				Note:   "Messages that differ only in ids and numbers are one group. The most expensive comes first.",
				Blocks: view.Blocks(cards, onlyTheFirst(len(cards), groups.Total(), "The next table has the others.")),
			},
			{ID: "all-groups", Title: "All groups", Blocks: view.Blocks(groupTable(r, groups))},
			{ID: "runs", Title: "The runs", Note: "The last to end comes first.", Blocks: view.Blocks(table)},
		},
	}
}

// maxCellNames bounds a list in a table's cell.
const maxCellNames = 50

func groupTable(r *report, groups view.Rows) view.Table {
	for _, group := range groups {
		group["cohort_names"] = someOf(group.Texts("cohorts"), maxCellNames)
	}
	return firstRows(groups, "failures",
		view.Col("failure_cause", "Cause"), view.Col("summary", "Message").Prose(),
		view.Col("lost_usd", "Lost").Bar(), view.Col("run_count", "Runs"), view.Col("cohort_names", "Cohorts").Prose(),
		view.Col("last_at", "Last failed").Link(r.runLink))
}

func failedFigure(r *report) view.Figure {
	note := r.format(r.totals, "failed_count") + " of " + plural(r.totals, "run_count", "run")
	if r.totals.Number("stopped_count") > 0 {
		note += fmt.Sprintf(" · %s more on timeouts", r.format(r.totals, "stopped_usd"))
	}
	return view.Figure{
		Label: "Spent on failed runs", Value: r.format(r.totals, "failed_usd"), Note: note, Href: "failures.html",
	}
}

// failureCard shows the cause, proof and fix in a row of run_failures.
func failureCard(failure view.Row) view.Card {
	title := ruleName(failure.Text("failure_cause"))
	if failure.Has("user_file") {
		title += " at " + failure.Text("user_file") + when(failure.Has("user_line"), ":"+failure.Text("user_line"))
	}
	proof := view.Code{Text: cmp.Or(strings.Join(failure.Texts("proof_lines"), "\n"), failure.Text("message"))}
	return view.Card{Title: view.Link{Text: title}, Blocks: append(view.Blocks(proof), remedy(failure)...)}
}
