package pages

import (
	"maps"
	"strings"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports/internal/view"
)

// minJobRows is how many jobs a line shows at least, where many lines share maxRows.
const minJobRows = 20

// jobsOfLines itemises a statement, and returns where each of its lines leads.
func jobsOfLines(r *report, statement planning.Statement) (all view.Fold, links []string) {
	all.Title, links = "The jobs of each line", make([]string, len(statement.Lines))
	rowsEach := max(maxRows/len(statement.Lines), minJobRows)
	for i, line := range statement.Lines[:min(len(statement.Lines), maxRows)] {
		switch {
		case line.Kind == "unattributed":
			links[i] = "cost.html#unattributed"
			continue
		case line.ChargedTo != nil && statement.By == "cohort":
			links[i] = r.cohortLink(view.Row{"cohort": *line.ChargedTo})
			continue
		}
		name := statement.Month + " " + statement.By + " " + line.Name()
		jobs, anchor := r.rowsOf(line.Jobs), "jobs-"+strings.TrimSuffix(pagename.File(name, name+line.Kind), ".html")
		links[i] = "#" + anchor
		all.Blocks = append(all.Blocks, view.Fold{
			ID: anchor, Title: line.Name(), Note: planning.Dollars(line.AmountUSD) + " in " + monthName(statement),
			Blocks: view.Blocks(view.Table{Rows: jobs.Head(rowsEach), Total: len(jobs), CSV: "chargeback_jobs",
				Columns: []view.Column{
					r.cohortColumn(), view.Col("idle_cluster", "Idle cluster"), view.Col("runs", "Runs"), amount.Bar(),
				},
			}),
		})
	}
	return all, links
}

func writeJobsCSV(r *report, statements []planning.Statement) {
	var rows view.Rows
	for _, statement := range statements {
		for _, line := range statement.Lines {
			of := view.Row{"month": statement.Month, "by": statement.By, "kind": line.Kind, "charged_to": nil}
			if line.ChargedTo != nil {
				of["charged_to"] = *line.ChargedTo
			}
			for _, job := range r.rowsOf(line.Jobs) {
				maps.Copy(job, of)
				rows = append(rows, job)
			}
		}
	}
	r.writeRowsCSV("chargeback_jobs", rows, "month by charged_to kind cohort idle_cluster runs amount_usd")
}
