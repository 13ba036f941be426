package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/reports/internal/view"
)

const needsEventLog = "This run has no event log in the lake. " +
	"Set spark.eventLog.enabled, and ingest spark.eventLog.dir."

// runView is one run's share of the queries below sql/run, each of which is
// asked once for all runs that have a page.
type runView struct {
	*report
	run view.Row
	// byRun holds each query's rows by run_id, and is shared among runs.
	byRun map[string]map[string]view.Rows
}

func (v runView) rows(query string) view.Rows {
	if v.byRun[query] == nil {
		v.byRun[query] = v.query("run/" + query).By("run_id")
	}
	return v.byRun[query][v.run.Text("run_id")]
}

// table shows a query's rows, of which its column row_count may say there are more.
func (v runView) table(query string, columns ...view.Column) view.Table {
	rows := v.rows(query)
	return view.Table{Rows: rows, Total: rows.Total(), Columns: columns}
}

// facts are the known columns of a row, for the details of a box in a graph.
func (v runView) facts(row view.Row, columns ...view.Column) (facts []view.Fact) {
	for _, column := range columns {
		if row.Text(column.Key) != "" {
			facts = append(facts, view.Fact{column.Label, v.format(row, column.Key)})
		}
	}
	return facts
}

// unlessLogged says why a section from the event log is empty.
func (v runView) unlessLogged(reason string) string {
	return cmp.Or(when(!v.run.Is("has_event_log"), needsEventLog), reason)
}

func runPages(r *report) (pages []view.Page) {
	byRun := map[string]map[string]view.Rows{}
	for _, run := range r.query("run/facts") {
		v := runView{r, run, byRun}
		sections := []view.Section{{Blocks: view.Blocks(v.figures())}, v.diagnosis(), v.details()}
		if run.Is("has_event_log") {
			sections = append(sections, v.overTime(), v.timeline(), v.stages(), v.plans(), v.jobs(), v.streams(),
				v.executors())
		} else {
			sections = append(sections, v.overTime(), view.Section{ID: "stages", Title: "Stages", Empty: needsEventLog})
		}
		previous := view.Row{"run_id": v.pair().Value("previous_run_id")}
		pages = append(pages, view.Page{
			Path: r.runLink(run), Title: cmp.Or(run.Text("name"), run.Text("run_id")), Badge: run.Text("status"),
			Parent: view.Link{Href: "runs.html"}, HasContents: true,
			Links: slices.Concat(
				[]view.Link{
					{Text: "Cohort " + run.Text("cohort"), Href: r.cohortLink(run)},
					{Text: "Previous run", Href: r.runLink(previous)},
				},
				consoleLinks(run)),
			Sections: append(sections, v.logs(), v.properties(), v.profiles()),
		})
	}
	return pages
}

func (v runView) figures() view.Figures {
	run := v.run
	use := view.Figure{Label: "Core-hours", Value: v.format(run, "core_hours"), Note: "Busy or not", Href: "#details"}
	for _, unit := range []view.Column{view.Col("dcu_hours", "DCU-hours"), view.Col("dpu_hours", "DPU-hours")} {
		if run.Has(unit.Key) {
			use.Label, use.Value = unit.Label, v.format(run, unit.Key)
			use.Note = when(run.Has("core_hours"), v.format(run, "core_hours")+" core-hours")
		}
	}
	figures := view.Figures{
		{
			Label: "Cost", Value: v.format(run, "cost_usd"),
			Note: cmp.Or(capitalised(run.Text("cost_basis")), "Not known"), Href: "#details",
		},
		{
			Label: "Duration", Value: v.format(run, "duration_ms"), Note: "From " + v.format(run, "started_at"),
			Href: "#details",
		},
		use,
	}
	if run.Has("busy_share") {
		figures = append(figures, view.Figure{
			Label: "Cores busy", Value: v.format(run, "busy_share"), Note: "Of the executors' core time",
			Href: "#over-time",
		})
	}
	return figures
}

func (v runView) diagnosis() view.Section {
	var cards, symptoms view.Cards
	for _, failure := range v.rows("failures") {
		card := failureCard(failure)
		card.Badge = v.run.Text("status")
		if v.rows("messages").Any("near") {
			card.Links = append(card.Links, view.Link{Text: "The log around the first error", Href: "#first-error"})
		}
		cards = append(cards, card)
	}
	plans := v.rows("queries")
	for _, finding := range v.rows("findings") {
		hasPlan := slices.ContainsFunc(plans, func(query view.Row) bool {
			return query.Is("has_plan") && queryAnchor(query) == queryAnchor(finding)
		})
		card := findingCard(v.report, finding, hasPlan)
		card.ID = findingAnchor(finding)
		if finding.Has("explained_by") {
			symptoms = append(symptoms, card)
		} else {
			cards = append(cards, card)
		}
	}
	skipped := v.table("skipped_checks",
		view.Col("rule", "Rule"), view.Col("reason", "Why").Prose(),
		view.Col("enable_lines", "What would allow it").Code())
	return view.Section{ID: "diagnosis", Title: "Diagnosis", Blocks: view.Blocks(
		cards, view.Text(when(len(cards) == 0, v.unlessLogged("No rule found anything to fix in this run."))),
		view.Fold{Title: "What follows from these", Note: fmt.Sprint(len(symptoms)), Blocks: view.Blocks(symptoms)},
		view.Fold{
			Title: "Checks that could not be made", Note: fmt.Sprint(len(skipped.Rows)), Blocks: view.Blocks(skipped),
		},
	)}
}

// findingAnchor names a finding's card. A run has one for each rule.
func findingAnchor(finding view.Row) string { return "finding-" + pagename.Slug(finding.Text("rule")) }

func (v runView) details() view.Section {
	return view.Section{ID: "details", Title: "Details", Blocks: view.Blocks(
		view.Facts{Row: v.run, Columns: []view.Column{
			view.Col("run_id", "Run id"), view.Col("app_ids", "Application"), view.Col("platform", "Platform"),
			view.Col("owner", "Owner"), view.Col("creator", "Creator"), view.Col("project", "Project"),
			view.Col("region", "Region"), view.Col("tier", "Tier"), view.Col("runtime_version", "Runtime"),
			view.Col("spark_version", "Spark"), view.Col("status_basis", "Status is from"),
			view.Col("ended_at", "Ended"), view.Col("driver_shape", "Driver"),
			view.Col("executor_shape", "Each executor"), view.Col("input_bytes", "Input"),
			view.Col("input_records", "Input records"), view.Col("output_bytes", "Output"),
			view.Col("shuffle_write_bytes", "Shuffled"), view.Col("disk_spill_bytes", "Spilled to disk"),
			view.Col("billed_usd", "Billed"), view.Col("reported_usd", "From reported usage"),
			view.Col("estimated_usd", "Estimated from the event log"), view.Col("compute_usd", "Cost of compute"),
			view.Col("shuffle_usd", "Cost of shuffle storage"), view.Col("main_file", "Main file"),
			view.Col("label_lines", "Labels"),
		}},
		view.Notice(when(v.run.Is("is_priced_at_default"),
			"This platform has no list prices, so the run is priced at a default rate. "+
				"Set your own rates in embers.yaml.")),
		view.Notice(when(v.run.Is("has_gaps"),
			"Events are missing from this run's log, so its totals are lower bounds.")),
		view.Code{Title: "Arguments", Text: strings.Join(v.run.Texts("arguments"), " ")},
		view.Code{Title: "The platform's message", Text: v.run.Text("platform_message")},
	)}
}

func (v runView) profiles() view.Section {
	stacks := v.rows("stacks")
	var folds []view.Block
	for _, profile := range stacks.Distinct("profile") {
		flame := view.Flame{}
		for _, stack := range stacks.Where("profile", profile) {
			flame.Unit = stack.Text("unit")
			flame.Stacks = append(flame.Stacks, view.Stack{
				Frames: stack.Texts("frames"), Value: stack.Number("amount"),
			})
		}
		folds = append(folds, view.Fold{Title: profile, IsOpen: len(folds) == 0, Blocks: view.Blocks(flame, view.Table{
			Title: "Hottest functions", Rows: v.rows("functions").Where("profile", profile),
			Columns: []view.Column{
				view.Col("function", "Function").Code(), view.Col("own_amount", "In itself").In(flame.Unit),
				view.Col("own_share", "Share").Bar(),
			},
		})})
	}
	return view.Section{
		ID: "profiles", Title: "Profiles", Note: "Callers are above what they call. Choose a frame to widen it.",
		Blocks: folds,
		Empty:  "A Cloud Profiler export would fill this. On Dataproc, set dataproc.profiling.enabled=true.",
	}
}

// consoleLinks lead to the run on its platform's own site.
func consoleLinks(run view.Row) (links []view.Link) {
	for i, text := range run.Texts("link_texts") {
		links = append(links, view.Link{Text: text, Href: run.Texts("link_urls")[i]})
	}
	return links
}
