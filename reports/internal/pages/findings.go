package pages

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

func init() { register(topic{name: "findings", title: "Findings", order: 20, build: findingsPage}) }

// maxCards bounds a list of cards. The table beside it has the rest.
const maxCards = 30

func findingsPage(r *report) view.Page {
	fixes := r.query("findings/fixes")
	all := firstRows(fixes, "findings",
		r.cohortColumn(), view.Col("owner", "Owner"), view.Col("rule", "Rule"),
		view.Col("severity", "Severity").Badge(), view.Col("affected_runs", "Runs"),
		view.Col("name", "Latest run").Link(r.runLink), view.Col("saving_per_run_ms", "Time a run"),
		view.Col("saving_usd", "In the window"), view.Col("monthly_saving_usd", "A month").Bar())
	all.Pick = "rule"
	return view.Page{
		Lead:        "Savings are estimates on each run's own cost basis. No second is counted twice.",
		HasContents: len(fixes) > 0,
		Sections: []view.Section{
			{
				ID: "rules", Title: "By rule", Empty: noFindings(r),
				Blocks: view.Blocks(view.Table{Rows: r.query("findings/by_rule"), Columns: []view.Column{
					view.Col("rule", "Rule"), view.Col("summary", "What it finds").Prose(),
					view.Col("cohort_count", "Cohorts"), view.Col("run_count", "Runs"),
					view.Col("saving_ms", "Time in the window"), view.Col("saving_usd", "Money in the window").Bar(),
					view.Col("resolved_usd", "Of it, resolved since"),
				}}),
			},
			{
				ID: "fixes", Title: "Fixes, by what they are worth", Note: "The evidence is that of the latest run.",
				Blocks: aboveFloor(r, worthFixing(r), maxCards, func(fixes view.Rows) view.Cards {
					return fixCards(r, fixes, true)
				}),
			},
			savingsSection(r),
			{ID: "cohorts", Title: "By job and rule", Blocks: view.Blocks(all)},
			{
				ID: "muted", Title: "Muted", Note: "embers.yaml keeps these out of every other figure.",
				Blocks: view.Blocks(firstRows(r.query("findings/muted"), "",
					r.cohortColumn(), view.Col("rule", "Rule"), view.Col("run_count", "Runs"),
					view.Col("saving_usd", "In the window"), view.Col("mute_reason", "Reason").Prose(),
					view.Col("muted_until", "Until").In("date"))),
			},
		},
	}
}

// worthFixing leaves out what has been mended, and the notes that promise nothing.
func worthFixing(r *report) view.Rows {
	return r.query("findings/fixes").Keep(func(fix view.Row) bool {
		return fix.Text("severity") != "resolved" && (fix.Text("severity") != "info" || fix.Number("saving_usd") > 0)
	})
}

// aboveFloor shows the first fixes that are worth the config's floor, and folds away the first of the others.
func aboveFloor(r *report, fixes view.Rows, limit int, cardsOf func(view.Rows) view.Cards) []view.Block {
	major, minor := fixes.Where("is_minor", "false"), fixes.Where("is_minor", "true")
	floor := units.USD(r.settings.Floor()) + " a month"
	const rest = "The table by job and rule, under Findings, has the others."
	return view.Blocks(
		view.Text(when(len(major) == 0 && len(minor) > 0, "No fix is worth "+floor+", the floor_usd of embers.yaml.")),
		cardsOf(major.Head(limit)), onlyTheFirst(limit, when(limit > topFixes, len(major)), rest),
		view.Fold{
			Title: "Worth less than " + floor, Note: units.Count(int64(len(minor))),
			Blocks: view.Blocks(cardsOf(minor.Head(limit)), onlyTheFirst(limit, len(minor), rest)),
		},
	)
}

func noFindings(r *report) string {
	if !r.hasEventLogs() {
		return "No run in this window has an event log. Spark event logs would fill this."
	}
	return "No rule found anything to fix in this window's runs."
}

// ruleName formats a rule or a failure cause as words.
func ruleName(name string) string {
	words := strings.NewReplacer(
		"_oom", " out of memory", "gc_", "GC ", "ttl_", "TTL ", "unknown", "cause not recognised", "_", " ")
	return capitalised(words.Replace(name))
}

// fixAnchor names a cohort's fix for a rule, on the cohort's page.
func fixAnchor(fix view.Row) string {
	return "fix-" + pagename.Slug(fix.Text("rule")+placeOf(fix))
}

// placeOf tells a fix from that of a job with the same name in another project.
func placeOf(fix view.Row) string {
	return when(fix.Text("place") != "", " ("+fix.Text("place")+")")
}

// fixCard is the head of a card for a row of sql/findings/fixes.sql.
func fixCard(r *report, fix view.Row) view.Card {
	card := view.Card{
		Title: view.Link{
			Text: ruleName(fix.Text("rule")) + " in " + fix.Text("cohort") + placeOf(fix), Href: r.runLink(fix),
		},
		Badge: fix.Text("severity"), Text: fix.Text("evidence"),
	}
	if page := r.cohortLink(fix); page != "" {
		card.Title.Href = page + "#" + fixAnchor(fix)
	}
	switch {
	case fix.Number("monthly_saving_usd") > 0:
		card.Amount, card.AmountNote = r.format(fix, "monthly_saving_usd"), "a month"
	case fix.Number("saving_usd") > 0:
		card.Amount, card.AmountNote = r.format(fix, "saving_usd"), "in this window"
	case fix.Number("saving_per_run_ms") > 0:
		card.Amount, card.AmountNote = r.format(fix, "saving_per_run_ms"), "a run, no money"
	}
	return card
}

func briefFixCards(r *report, fixes view.Rows) (cards view.Cards) {
	for _, fix := range fixes {
		card := fixCard(r, fix)
		card.Text, card.IsBrief = cmp.Or(fix.Text("fix"), card.Text), true
		cards = append(cards, card)
	}
	return cards
}

// fixCards are of many cohorts, or for the page of one.
func fixCards(r *report, fixes view.Rows, namesCohort bool) (cards view.Cards) {
	for _, fix := range fixes {
		card := fixCard(r, fix)
		if !namesCohort {
			card.ID, card.Title = fixAnchor(fix), view.Link{Text: ruleName(fix.Text("rule")) + placeOf(fix)}
		}
		card.Blocks = remedy(fix)
		if fix.Text("severity") == "resolved" {
			// Its properties were sized for runs that are no longer like today's.
			card.Blocks = nil
			card.Text = fmt.Sprintf("Not seen since %s. Then: %s", r.format(fix, "started_at"), card.Text)
		}
		card.Footnote = fmt.Sprintf("In %s of %s", r.format(fix, "affected_runs"), plural(fix, "job_runs", "run"))
		card.Links = []view.Link{
			{Text: "Latest run with it", Href: r.runLink(fix)},
			{Text: "Its stage " + fix.Text("stage_id"), Href: r.stageLink(fix)},
		}
		cards = append(cards, card)
	}
	return cards
}

// remedy shows a row's fix, and its fix_lines to copy.
func remedy(row view.Row) []view.Block {
	return view.Blocks(view.Fix(row.Text("fix")), view.Code{Text: strings.Join(row.Texts("fix_lines"), "\n")})
}

// findingCard is a finding on its run's page.
func findingCard(r *report, finding view.Row, hasPlan bool) view.Card {
	card := view.Card{
		Title: view.Link{Text: ruleName(finding.Text("rule"))}, Badge: finding.Text("severity"),
		Text: finding.Text("evidence"), Blocks: remedy(finding),
	}
	sooner := when(finding.Number("saving_ms") > 0, r.format(finding, "saving_ms"))
	switch {
	case finding.Number("monthly_saving_usd") > 0 && finding.Number("saving_usd") > 0:
		card.Amount, card.AmountNote = r.format(finding, "monthly_saving_usd"), "a month"
		card.Footnote = "In this run: " + r.format(finding, "saving_usd") + when(sooner != "", " and "+sooner)
	case finding.Number("saving_usd") > 0:
		card.Amount, card.AmountNote = units.USD(finding.Number("saving_usd")), when(sooner != "", "and "+sooner)
	case sooner != "":
		card.Amount, card.AmountNote = sooner, "of time, no money"
	}
	card.Links = []view.Link{
		{Text: "Stage " + finding.Text("stage_id"), Href: when(finding.Has("stage_id"), "#"+stageAnchor(finding))},
		{
			Text: cmp.Or(finding.Text("operator"), "The query") + " in its plan",
			Href: when(hasPlan, "#"+operatorAnchor(finding)),
		},
	}
	return card
}
