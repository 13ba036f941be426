package pages

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/advice"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

// adviseAll returns each cohort's sections of advice. They are the slowest part of
// a report, and so are worked out side by side.
func adviseAll(r *report, cohorts view.Rows, runs map[string]view.Rows) [][]view.Section {
	sections := make([][]view.Section, len(cohorts))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, cohort := range cohorts {
		group.Go(func() error {
			// Left to itself, tune takes the project where the cohort costs most, which may be another owner's.
			options := advice.TuneOptions{Project: when(r.where != "", cohort.Text("replayed_project"))}
			tuning, err := advice.TuneCohort(r.ctx, r.session, cohort.Text("cohort"), options)
			if err != nil && !errors.Is(err, advice.ErrNoBasis) {
				return err
			}
			sizes, err := whatIfSection(r, cohort.Text("replayed_run_id"), tuning)
			sections[i] = []view.Section{tuningSection(r, tuning, runs[cohort.Text("cohort")]), sizes}
			return err
		})
	}
	r.fail(group.Wait())
	return sections
}

func tuningSection(r *report, tuning advice.Tuning, runs view.Rows) view.Section {
	section := view.Section{
		ID: "tuning", Title: "Settings for the next run", Empty: "A successful run with an event log would fill this.",
	}
	if tuning.BasisRunID == "" {
		return section
	}
	if isLeftOut(r, tuning.BasisRunID, runs) {
		section.Empty = "The advice rests on a run that this report leaves out, such as another owner's. " +
			"embers tune gives it."
		return section
	}
	section.Note = fmt.Sprintf("What embers tune advises for the lowest cost, from %s.",
		units.Plural(int64(tuning.BasisRuns), "run"))
	section.Blocks = tuningBlocks(tuning)
	return section
}

// isLeftOut reports whether the report's condition may keep a run, and so its cost, from the reader.
func isLeftOut(r *report, runID string, cohortRuns view.Rows) bool {
	return r.where != "" && len(cohortRuns.Where("run_id", runID)) == 0
}

func whatIfSection(r *report, runID string, tuning advice.Tuning) (view.Section, error) {
	section := view.Section{
		ID: "what-if", Title: "What if", Empty: "A successful run with tasks in its event log would fill this.",
	}
	if runID == "" {
		return section, nil
	}
	curve, err := curveOf(r, runID, tuning)
	if err != nil {
		return section, when(!errors.Is(err, advice.ErrNoTasks), err)
	}
	section.Note = "The tasks of " + curve.Name + ", the latest successful run, replayed " +
		cmp.Or(when(curve.IsDynamic, "under other caps of dynamic allocation."), "on other numbers of executors.")
	section.Blocks = curveBlocks(curve)
	return section, nil
}

// curveOf saves reading a run's tasks again where the tuning has replayed it.
func curveOf(r *report, runID string, tuning advice.Tuning) (advice.Curve, error) {
	if tuning.Basis != nil && tuning.BasisRunID == runID {
		return tuning.Basis.Curve(nil), nil
	}
	return advice.WhatIf(r.ctx, r.session, runID, nil)
}

func tuningBlocks(tuning advice.Tuning) []view.Block {
	settings := func(title string, settings []advice.Setting) view.Table {
		table := view.Table{Title: title, Columns: []view.Column{
			view.Col("key", "Property").Code(), view.Col("current", "Now"), view.Col("value", "Set to"),
			view.Col("change", "Change").Badge(), view.Col("reason", "Why").Prose(),
		}}
		for _, setting := range settings {
			table.Rows = append(table.Rows, view.Row{
				"key": setting.Key, "current": cmp.Or(setting.Current, "not set"), "value": setting.Value,
				"reason": setting.Reason, "change": known(when(setting.IsChanged, "changed")),
			})
		}
		table.Rows = slices.Concat(table.Rows.Where("change", "changed"), table.Rows.Where("change", ""))
		return table
	}
	var plans view.Rows
	addPlan := func(plan string, durationMS *int64, costUSD *float64) {
		plans = append(plans, view.Row{"plan": plan, "duration_ms": number(durationMS), "cost_usd": number(costUSD)})
	}
	if tuning.PredictedMS != nil {
		addPlan("As it is", tuning.CurrentMS, tuning.CurrentUSD)
		addPlan("With these properties", tuning.PredictedMS, tuning.PredictedUSD)
	}
	code := tuning.WithCode
	if code != nil {
		addPlan("With the code changed too, for "+strings.Join(code.Rules, " and "), &code.DurationMS, code.CostUSD)
	}
	return view.Blocks(
		view.Table{Rows: plans, Columns: []view.Column{
			view.Col("plan", "A run").Prose(), view.Col("duration_ms", "Time"), view.Col("cost_usd", "Cost"),
		}},
		settings("", tuning.Settings), settings("Set by Dataproc's autotuning", tuning.Autotuned),
		view.Code{Title: "For " + tuning.DefaultForm(), Text: strings.TrimSpace(tuning.Form(tuning.DefaultForm()))},
		view.Text(sentences(tuning.Notes...)),
	)
}

func curveBlocks(curve advice.Curve) []view.Block {
	var points view.Rows
	var timeMarks, costMarks []view.Mark
	for _, point := range curve.Points {
		notes := strings.Fields(sentences(
			when(point.IsCurrent, "now"), when(point.IsCheapest, "cheapest"), when(point.IsKnee, "knee"),
		))
		points = append(points, view.Row{
			"executors": point.Executors, "duration_ms": point.DurationMS, "cost_usd": number(point.CostUSD),
			"note": known(strings.Join(notes, ", ")),
		})
		mark := []view.Mark{{At: point.Executors, Label: strings.Join(notes, ", ")}}
		timeMarks = append(timeMarks, when(point.IsCurrent || point.IsKnee, mark)...)
		costMarks = append(costMarks, when(point.IsCurrent || point.IsCheapest, mark)...)
	}
	executors := view.Col("executors", cmp.Or(when(curve.IsDynamic, "Cap on executors"), "Executors"))
	duration, cost := view.Col("duration_ms", "Duration"), view.Col("cost_usd", "Cost")
	chart := func(measure view.Column, marks []view.Mark) view.Chart {
		return view.Chart{
			Title: measure.Label, Style: view.Lines, Rows: points, X: executors, Y: []view.Column{measure},
			Marks: marks,
		}
	}
	doubt := fmt.Sprintf("The replay takes %s where the run took %s, so trust this curve less.",
		units.Milliseconds(curve.ReplayedMS), units.Milliseconds(curve.ActualMS))
	return view.Blocks(
		view.Notice(when(!curve.IsReproduced, doubt)), view.Grid{chart(duration, timeMarks), chart(cost, costMarks)},
		view.Text(sentences(curve.Caveats...)),
		view.Fold{
			Title: "The rows",
			Blocks: view.Blocks(view.Table{
				Rows: points, Columns: []view.Column{executors, duration, cost, view.Col("note", "Note")},
			}),
		},
	)
}

// comparison sets two runs side by side.
func comparison(r *report, beforeID, afterID string) []view.Block {
	if r.err != nil {
		return nil
	}
	compared, err := advice.DiffRuns(r.ctx, r.session, beforeID, afterID)
	r.fail(err)
	var measures, differences view.Rows
	for _, measure := range compared.Measures {
		if *cmp.Or(measure.Before, new(0.0)) != 0 || *cmp.Or(measure.After, new(0.0)) != 0 {
			measures = append(measures, view.Row{
				"measure": measure.Label, "unit": measure.Unit, "before": number(measure.Before),
				"after": number(measure.After), "difference": known(measure.Change()),
			})
		}
	}
	for _, property := range compared.Properties {
		differences = append(differences, view.Row{
			"what": property.Key + when(property.IsAutotuned, " (autotuned)"), "before": setting(property.Before),
			"after": setting(property.After),
		})
	}
	for _, operator := range compared.Operators {
		differences = append(differences, view.Row{
			"what": operator.Name + " operators", "before": fmt.Sprint(operator.Before),
			"after": fmt.Sprint(operator.After),
		})
	}
	before, after := view.Col("before", "Before"), view.Col("after", "After")
	return view.Blocks(view.Grid{
		view.Table{Title: "The runs on either side", Rows: measures, Columns: []view.Column{
			view.Col("measure", "Measure"), before.InUnitOf("unit"), after.InUnitOf("unit"),
			view.Col("difference", "Change"),
		}},
		view.Table{
			Title: "Properties and plan", Rows: differences,
			Columns: []view.Column{view.Col("what", "What").Prose(), before, after},
		},
	})
}

func setting(value *string) string {
	if value == nil {
		return "not set"
	}
	return *value
}

// number and known make a row's NULL of what is missing.
func number[T int64 | float64](value *T) any {
	if value == nil {
		return nil
	}
	return float64(*value)
}

func known(text string) any { return when[any](text != "", text) }
