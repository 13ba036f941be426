package pages

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

func init() { register(topic{name: "index", title: "Overview", order: 0, build: overviewPage}) }

const (
	topFixes  = 5
	topRows   = 5
	topCauses = 3
)

func overviewPage(r *report) view.Page {
	lead, outside := coverage(r)
	if r.totals.Number("run_count") == 0 {
		return view.Page{Sections: []view.Section{{Blocks: view.Blocks(outside)}, {Title: "No runs", Empty: r.needsRuns()}}}
	}
	fixes, daily := worthFixing(r), r.query("cost/by_period")
	use := view.Col("dcu_hours", "DCU-hours")
	if !daily.Any(use.Key) && daily.Any("dpu_hours") {
		use = view.Col("dpu_hours", "DPU-hours")
	}
	costliest := cohortTable(r)
	costliest.Rows, costliest.Total = costliest.Rows.With("cost_usd").Head(topRows+2), 0
	return view.Page{Lead: lead, Sections: []view.Section{
		{Blocks: view.Blocks(outside, overviewFigures(r, fixes), whyMoved(r), damageNotice(r), standInNotice(r))},
		{
			ID: "fixes", Title: "Fix these first", IsHalf: true,
			More:   view.Link{Text: "All findings", Href: "findings.html"},
			Empty:  noFindings(r),
			Blocks: aboveFloor(r, fixes, topFixes, func(fixes view.Rows) view.Cards { return briefFixCards(r, fixes) }),
		},
		newsSection(r),
		{
			ID: "days", Title: "Cost by " + r.period, IsHalf: true,
			More:  view.Link{Text: "Cost in full", Href: "cost.html"},
			Empty: needsCosts, Blocks: view.Blocks(r.overTime(daily, "cohort", view.Col("cost_usd", "Cost"))),
		},
		{
			ID: "use", Title: use.Label + " by " + r.period, IsHalf: true,
			Empty: "No run in this window is priced in DCUs or DPUs.", Blocks: view.Blocks(useChart(r, use)),
		},
		{
			ID: "cohorts", Title: "Most expensive cohorts",
			More: view.Link{Text: "All cohorts", Href: "cost.html#cohorts"}, Blocks: view.Blocks(costliest),
		},
		worstSection(r, skew), worstSection(r, spill),
	}}
}

// coverage says how the window and the lake differ. To leave runs out is the way of
// any older lake, so it is a warning only where runs are too sparse for a movement.
func coverage(r *report) (lead string, warning view.Notice) {
	if r.runsOutside == 0 {
		first := r.totals.Time("first_at").In(r.zone)
		return when(r.where == "" && window.Midnight(first).After(r.window.Since),
			"The lake begins on "+first.Format("Jan 2")+", within this window."), ""
	}
	runs, mayBeMore := r.leftOut()
	if runs == 0 {
		return "", ""
	}
	outside := fmt.Sprintf("The window leaves out %s%s %s.",
		when(mayBeMore, "at least "), units.Plural(runs, "run"),
		cmp.Or(when(r.where != "", "matching the condition"), "of the lake"))
	if r.movement != nil {
		return outside, ""
	}
	return "", view.Notice(outside + " " + r.howToWiden())
}

func (r *report) howToWiden() string {
	if r.request != nil {
		return `To take in every run, set Since to "all".`
	}
	return "To take in every run, use --since all."
}

func (r *report) needsRuns() string {
	return "No run is in this window" + when(r.where != "", " and meets the condition") + ". " + r.howToWiden()
}

func overviewFigures(r *report, fixes view.Rows) view.Figures {
	moved := view.Figure{
		Label: "Movement", Value: view.Unknown, Note: "No earlier period to compare with", Href: "cost.html#movement",
	}
	if move := r.movement; move != nil {
		moved.Value, moved.IsBad = units.Signed(move.cohorts.Sum("move_usd"), units.USD), move.share() > 0
		moved.Delta = when(move.cohorts.Sum("before_usd") > 0, units.Signed(move.share(), units.Percent))
		moved.Note = "Against " + move.before.String()
		if move.isHalves {
			moved.Note = fmt.Sprintf("The last %s against the %d before",
				units.Plural(int64(move.after.Days()), "day"), move.after.Days())
		}
	}
	saving := view.Figure{
		Label: "Could be saved", Value: units.USD(fixes.Sum("saving_usd")), Note: "Estimated, in this window",
		Href: "findings.html",
	}
	// A monthly figure would miss most of the money where most jobs ran only once.
	if recurring := fixes.With("monthly_saving_usd"); recurring.Sum("saving_usd") > fixes.Sum("saving_usd")/2 {
		saving.Value, saving.Delta = units.USD(fixes.Sum("monthly_saving_usd")), "a month"
		saving.Note = "Estimated, for the jobs that recur"
	}
	switch {
	case !r.totals.Has("cost_usd"):
		moved.Note, saving.Value, saving.Note = "No run's cost is known", view.Unknown, "No run's cost is known"
	case !r.hasEventLogs() && len(fixes) == 0:
		saving.Value, saving.Note = view.Unknown, "No run has an event log"
	}
	return view.Figures{totalFigure(r, "cost.html#cohorts"), moved, saving, failedFigure(r)}
}

func standInNotice(r *report) view.Notice {
	return view.Notice(when(r.totals.Number("stand_in_share") >= 0.05, r.format(r.totals, "stand_in_share")+
		" of this cost is on platforms with no list prices, and is priced at a default rate. "+
		"Set your own rates in embers.yaml."))
}

// damageNotice tells of the damaged files that bear on the window.
func damageNotice(r *report) view.Notice {
	damage := r.query("overview/damage").First()
	runs, files := damage.Number("run_count") > 0, damage.Number("file_count") > 0
	return view.Notice(sentences(
		when(runs, "The event log is damaged or has gaps for "+plural(damage, "run_count", "run")+"."),
		when(files, plural(damage, "file_count", "file")+" could not be read whole, so runs or bills may be missing."),
		when(runs || files, "Costs and counts here may be too low. The Data page lists the damage.")))
}

// whyMoved names the largest causes of the movement, and the cohorts that moved most.
func whyMoved(r *report) view.Text {
	if r.movement == nil {
		return ""
	}
	largest := func(rows view.Rows, name string) string {
		var parts []string
		for _, row := range largestMoveFirst(rows).Head(topCauses) {
			if move := row.Number("move_usd"); math.Abs(move) >= 0.005 {
				parts = append(parts, fmt.Sprintf("%s (%s)", row.Text(name), units.Signed(move, units.USD)))
			}
		}
		return strings.Join(parts, ", ")
	}
	causes, cohorts := largest(r.movement.causes(), "cause"), largest(r.movement.cohorts, "cohort")
	return view.Text(sentences(
		when(causes != "", "What moved cost most: "+strings.ToLower(causes)+"."),
		when(cohorts != "", "The jobs that moved most: "+cohorts+".")))
}

func worstSection(r *report, problem stageProblem) view.Section {
	stages := problem.stages(r)
	section := view.Section{
		ID: problem.rule, Title: "Worst " + problem.rule, IsHalf: true,
		More:  view.Link{Text: "All " + problem.rule, Href: problem.rule + ".html"},
		Empty: problem.empty(r),
		Blocks: view.Blocks(view.Table{Rows: unresolved(stages).Head(topRows), Columns: []view.Column{
			r.cohortColumn(), view.Col("stage_id", "Stage").Link(r.stageLink), view.Col("affected_runs", "Runs"),
			problem.measures[0], view.Col("explained_by", "Counted under"), view.Col("saving_usd", "At stake").Bar(),
		}}),
	}
	if len(stages) > 0 {
		section.Empty = "All the " + problem.rule + " of this window has been resolved."
	}
	return section
}
