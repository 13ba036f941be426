package pages

import (
	"github.com/embers/embers/reports/internal/view"
)

func (v runView) logs() view.Section {
	messages := v.rows("messages")
	around := func(which string) view.Fold {
		lines := messages.Where("near", which)
		return view.Fold{
			ID: which + "-error", Title: "Around the " + which + " error", IsOpen: which == "first",
			Note:   "From " + lines.First().Text("origin") + ", at every severity",
			Blocks: view.Blocks(view.Log{Rows: when(lines.Any("mark"), lines)}),
		}
	}
	problems := messages.With("repeats")
	return view.Section{
		ID: "logs", Title: "Logs", More: view.Link{Text: "Search the whole log", Href: v.runPartLink("logs", v.run)},
		Note: "A stack trace counts as an error at any severity. A long one keeps its start and its last cause. " +
			when(messages.Any("is_cut"), "The errors are so many that only their first and last 50,000 lines "+
				"are counted here. ") +
			"For every line in full, use embers logs " + v.run.Text("run_id") + ".",
		Blocks: view.Blocks(around("first"), around("last"), view.Table{
			Title: "Warnings and errors, each at its first time", Rows: problems, Total: problems.Total(),
			Pick: "severity", Shown: topRows,
			Columns: []view.Column{
				view.Col("logged_at", "Time").In("clock"), view.Col("severity", "Severity").Badge(),
				view.Col("origin", "From"), view.Col("repeats", "Times"), view.Col("message", "Message").Code(),
			},
		}),
		Empty: "The lake has no warning or error of this run. " +
			"A Cloud Logging export, or the driver's text log, would fill this.",
	}
}
