package pages

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports/internal/view"
)

func init() {
	register(topic{name: "chargeback", title: "Chargeback", order: 80, build: chargebackPage})
}

// openMonths is how many statements are unfolded at first: the running month's, and the one to bill.
const openMonths = 2

var amount = view.Col("amount_usd", "Amount").In("cents")

func chargebackPage(r *report) view.Page {
	all := r.plan().statements
	var file bytes.Buffer
	r.fail(planning.WriteStatementsCSV(&file, slices.Concat(all...)))
	r.files["csv/chargeback.csv"] = file.Bytes()
	writeJobsCSV(r, slices.Concat(all...))

	page := view.Page{
		HasContents: true,
		Lead: "Statements cover calendar months in UTC, whatever the report's window, and add up to the cent. " +
			"Unlike the Cost page's total, they include idle clusters" +
			when(r.where == "", " and unattributed money") + ".",
	}
	if len(all) == 0 {
		page.Sections = []view.Section{{ID: "statements", Title: "Statements", Empty: needsCosts}}
	} else {
		page.Sections = []view.Section{{Blocks: view.Blocks(chargebackFigures(r, all[0]), zoneNotice(r))}}
	}
	for i, statements := range all {
		page.Sections = append(page.Sections, statementSection(r, statements, i == 0))
	}
	page.Sections = append(page.Sections, queryCostSection(r), tableCostSection(r, "read", "Tables read"),
		tableCostSection(r, "write", "Tables written"))
	return page
}

// zoneNotice explains why Cost and Chargeback differ, if the report's days are not those of UTC.
func zoneNotice(r *report) view.Notice {
	start := r.lastMonth()
	from, until := start.In(r.zone), start.AddDate(0, 1, 0).In(r.zone)
	_, fromOffset := from.Zone()
	_, untilOffset := until.Zone()
	const layout = "Jan 2, 15:04"
	return view.Notice(when(fromOffset != 0 || untilOffset != 0, fmt.Sprintf(
		"Cost goes by days in %s and Chargeback by months in UTC, so they differ by the runs at the turn of a month. "+
			"The statement for %s is of the runs that started from %s until %s in %[1]s.",
		r.zone, start.Month(), from.Format(layout), until.Format(layout))))
}

func monthName(statement planning.Statement) string {
	return statement.Start().Format("January 2006")
}

func chargebackFigures(r *report, statements []planning.Statement) (figures view.Figures) {
	href := "#by-" + statements[0].By
	for _, statement := range slices.Backward(statements[max(len(statements)-openMonths, 0):]) {
		note := "The whole month"
		if !statement.IsWhole {
			note = "Part of the month"
		}
		figures = append(figures, view.Figure{
			Label: monthName(statement), Value: planning.Dollars(statement.TotalUSD), Note: note, Href: href,
		})
	}
	newest := statements[len(statements)-1]
	month := newest.Start().Format("January")
	figures = append(figures, view.Figure{
		Label: "Unassigned in " + month, Value: planning.Dollars(newest.Amount("unassigned")),
		Note: "Runs with no " + newest.By, Href: href,
	})
	if r.where == "" {
		unattributed := view.Figure{
			Label: "Unattributed in " + month, Value: planning.Dollars(newest.Amount("unattributed")),
			Note: "Billed, but to no known run", Href: href,
		}
		if !r.hasBills() && newest.Amount("unattributed") == 0 {
			unattributed.Value, unattributed.Note = view.Unknown, "Needs a billing export"
		}
		figures = append(figures, unattributed)
	}
	return figures
}

func statementSection(r *report, statements []planning.Statement, isFirst bool) view.Section {
	by := statements[0].By
	section := view.Section{
		ID: "by-" + by, Title: "By " + by,
		Note: when(isFirst,
			"A run is charged to the month in which it started. "+
				"For statements by a label, list it under chargeback_by in embers.yaml."),
	}
	var months view.Rows
	for i, statement := range slices.Backward(statements) {
		rows := r.rowsOf(statement.Lines)
		jobs, links := jobsOfLines(r, statement)
		for j, row := range rows {
			row["link"] = links[j]
			row["month"] = statement.Start().Format("Jan 2006")
			row["name"], row["basis"] = statement.Lines[j].Name(), statement.Lines[j].Basis()
		}
		months = slices.Concat(rows, months)
		blocks := view.Blocks(firstRows(rows, "chargeback",
			view.Col("name", capitalised(by)).Link(func(line view.Row) string { return line.Text("link") }),
			amount.Bar(), view.Col("share", "Share"), view.Col("runs", "Runs"),
			view.Col("previous_usd", "Month before").In("cents"), view.Col("basis", "Basis")))
		for _, note := range statement.Notes {
			blocks = append(blocks, view.Text(note))
		}
		section.Blocks = append(section.Blocks, view.Fold{
			Title: monthName(statement), Note: "Total " + planning.Dollars(statement.TotalUSD),
			IsOpen: len(statements)-i <= openMonths, Blocks: append(blocks, jobs),
		})
	}
	if len(statements) > openMonths {
		chart := view.Chart{
			Style: view.Bars, Rows: months, X: view.Col("month", "Month"), SplitBy: "name",
			Y: []view.Column{amount},
		}
		section.Blocks = append(view.Blocks(chart), section.Blocks...)
	}
	return section
}

func queryCostSection(r *report) view.Section {
	return view.Section{
		ID: "queries", Title: "Most expensive queries", Empty: needsCosts,
		Note: "In the report's window. A query pays for the run's driver and executors while it runs, and a nested " +
			"query is part of the one around it. Outside SQL is start-up, idle time, other work, and runs with " +
			"no event log.",
		Blocks: view.Blocks(firstRows(r.query("chargeback/queries"), "query_costs",
			view.Col("description", "Query").Prose(), r.cohortColumn(), view.Col("cost_usd", "Cost").Bar(),
			view.Col("cost_share", "Share"), view.Col("run_count", "Runs"), view.Col("mean_usd", "Per run"),
			view.Col("read_tables", "Reads"), view.Col("written_tables", "Writes"))),
	}
}

func tableCostSection(r *report, access, title string) view.Section {
	return view.Section{
		ID: access, Title: title, IsHalf: true,
		Note:  "Each query's cost is shared among the tables that it " + access + "s.",
		Empty: "No plan in this window names a table that it " + access + "s.",
		Blocks: view.Blocks(firstRows(r.query("chargeback/tables").Where("access", access), "table_costs",
			view.Col("table_name", "Table").Code(), view.Col("cost_usd", "Cost").Bar(), view.Col("run_count", "Runs"),
			view.Col("size_bytes", "Size"))),
	}
}
