package pages

import "github.com/embers/embers/reports/internal/view"

// openerPath stands in for every run that has no page. Its script takes the run's id from the address.
const openerPath = "open.html"

func openerPage() view.Page {
	return view.Page{
		Path: openerPath, Title: "This run has no page here", Parent: view.Link{Href: "runs.html"},
		Lead: "A report holds only the runs that matter most, but the lake has them all.",
		Sections: []view.Section{{
			ID: "opener", Title: "Open it from the lake",
			Note: "Run either command where this report was made, or add its --lake and --config. " +
				"With server_url in the config, reports link straight to a running server.",
			Blocks: view.Blocks(
				view.Code{Title: "Write its page as one file", Text: "embers report --run RUN"},
				view.Code{Title: "Or serve the pages of all runs, and search for its id", Text: "embers serve"},
			),
		}},
	}
}
