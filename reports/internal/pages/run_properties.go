package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/embers/embers/reports/internal/view"
)

// pair is the run's row of sql/previous/in_window.sql.
func (v runView) pair() view.Row { return v.previous.pairs[v.run.Text("run_id")].First() }

func (v runView) properties() view.Section {
	pair := v.pair()
	own, earlier := v.previous.properties[v.run.Text("run_id")], v.previous.properties[pair.Text("previous_run_id")]
	previous := fmt.Sprintf("the previous run, %s of %s",
		pair.Text("previous_name"), v.format(pair, "previous_started_at"))
	var note string
	switch {
	case !pair.Has("previous_run_id"):
		note = fmt.Sprintf("The lake has no run of this cohort and platform in the %.0f days before to compare with.",
			LookBack.Hours()/24)
	case len(earlier) == 0:
		note = "The lake has no properties of " + previous + "."
	case len(own) > 0:
		// A record lists fewer properties than an event log does, which is no change.
		isAlike := v.run.Is("has_event_log") == pair.Is("previous_has_event_log")
		own = markChanges(own, earlier, isAlike)
		note = sentences(
			cmp.Or(when(own.Any("change"), "Those that differ from "+previous+", come first."),
				"None differs from "+previous+"."),
			when(!isAlike,
				"Only one of the two has an event log, so only the properties that both state are compared."))
	}
	return view.Section{
		ID: "properties", Title: "Properties",
		Empty: "An event log or the platform's record of this run would fill this.",
		Note:  sentences(note, "Ids, hosts and ports, which differ on every run, are left out."),
		Blocks: view.Blocks(view.Table{Rows: own, Columns: []view.Column{
			view.Col("key", "Property").Code(), view.Col("value", "Value").Code(),
			view.Col("change", "Since the previous run").Badge(), view.Col("previous_value", "Was").Code(),
			view.Col("set_by", "Set by"),
		}}),
	}
}

// markChanges puts the properties that differ first. Unless both lists are whole, a missing one is no difference.
func markChanges(own, earlier view.Rows, areWhole bool) view.Rows {
	var changed, same view.Rows
	unmatched := earlier.By("key")
	for _, property := range own {
		was, wasSet := unmatched[property.Text("key")]
		delete(unmatched, property.Text("key"))
		if !wasSet && !areWhole || wasSet && was.First().Text("digest") == property.Text("digest") {
			same = append(same, property)
			continue
		}
		marked := maps.Clone(property)
		marked["change"] = cmp.Or(when(wasSet, "changed"), "added")
		marked["previous_value"] = was.First().Value("value")
		changed = append(changed, marked)
	}
	for _, was := range when(areWhole, unmatched) {
		removed := maps.Clone(own.First())
		maps.Copy(removed, view.Row{
			"key": was.First().Value("key"), "value": nil, "set_by": nil,
			"change": "removed", "previous_value": was.First().Value("value"),
		})
		changed = append(changed, removed)
	}
	slices.SortFunc(changed, func(a, b view.Row) int { return cmp.Compare(a.Text("key"), b.Text("key")) })
	return append(changed, same...)
}
