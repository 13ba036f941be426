package pages

import (
	"fmt"
	"slices"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

// newsSection tells of the window's last day first, and fills up with what came before.
func newsSection(r *report) view.Section {
	events := r.query("overview/news")
	first := slices.Clone(events.Head(topRows))
	more := events[len(first):].Where("is_last_day", "true")
	moreCount := int(events.First().Number("last_day_count")) - len(first)
	slices.SortStableFunc(first, func(a, b view.Row) int {
		return b.Time("happened_at").Compare(a.Time("happened_at"))
	})
	note := lastDayNote(r)
	return view.Section{
		ID: "news", Title: "What failed or changed", IsHalf: true,
		More: view.Link{Text: "All failures", Href: "failures.html"},
		Note: note,
		Empty: sentences(
			"No run in this window is known to have failed. No lasting change was found either; "+
				"one shows once a job has run a few times on each side of it.",
			note,
		),
		Blocks: view.Blocks(newsCards(r, first), view.Fold{
			Title: "More of the last day", Note: units.Count(int64(moreCount)),
			Blocks: view.Blocks(newsCards(r, more.Head(maxCards)),
				onlyTheFirst(maxCards, moreCount, "The Failures page has the other failures.")),
		}),
	}
}

func lastDayNote(r *report) string {
	day := r.query("overview/last_day").First()
	if !day.Has("since_at") {
		return "No run ended in the window's last day."
	}
	return fmt.Sprintf("Since %s: %s ended%s, %s failed%s.",
		r.format(day, "since_at"), plural(day, "run_count", "run"),
		when(day.Has("cost_usd"), " at a cost of "+r.format(day, "cost_usd")), r.format(day, "failed_count"),
		when(day.Number("running_count") > 0, ", "+r.format(day, "running_count")+" still running"))
}

func newsCards(r *report, events view.Rows) (cards view.Cards) {
	for _, event := range events {
		card := view.Card{
			Title: view.Link{Text: event.Text("name"), Href: r.runLink(event)}, Badge: event.Text("kind"),
			Text: event.Text("summary"), IsBrief: true,
			Amount:     when(event.Is("is_last_day"), "New"),
			AmountNote: event.Time("happened_at").In(r.zone).Format("Jan 2, 15:04"),
		}
		if event.Has("failure_cause") {
			card.Text = sentences(ruleName(event.Text("failure_cause"))+".", card.Text)
		}
		if event.Number("run_count") > 1 {
			card.Footnote = fmt.Sprintf("The last of %s like it, of %s",
				plural(event, "run_count", "run"), someOf(event.Texts("cohorts"), topRows))
		}
		if event.Is("is_change") {
			card.Title = view.Link{Text: event.Text("cohort"), Href: r.cohortLink(event)}
		}
		cards = append(cards, card)
	}
	return cards
}
