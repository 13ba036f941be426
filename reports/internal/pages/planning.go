package pages

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/tabular"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/view"
)

// reviews is what the report needs from beyond its window: a forecast wants a
// year, and a statement whole months.
type reviews struct {
	// review is nil for a report that has no runs, or only some of the fleet's.
	review *planning.Review
	// statements has, for each thing that they are by, the months from the oldest on.
	statements [][]planning.Statement
	// keptRuns are the history's runs that pass the user's condition, if there is one.
	keptRuns []string
	// hasAllRuns tells, with such a condition, that the history is the whole lake.
	hasAllRuns bool
}

// leftOut counts the runs that only the window keeps out of the report. A condition is
// tried on the history alone, so there may be more.
func (r *report) leftOut() (runs int64, mayBeMore bool) {
	if r.where == "" || r.runsOutside == 0 {
		return r.runsOutside, false
	}
	past := r.plan()
	return int64(r.query("overview/left_out", past.keptRuns).First().Number("run_count")), !past.hasAllRuns
}

// startPlan begins to read the reviews, beside whatever the report does next.
func (r *report) startPlan() {
	if r.reviews != nil {
		return
	}
	r.reviews = sync.OnceValues(func() (*reviews, error) {
		found := &reviews{}
		return found, found.read(r)
	})
	if !r.isLarge() {
		go r.reviews() //nolint:errcheck // plan gets the error
	}
}

func (r *report) plan() *reviews {
	r.startPlan()
	found, err := r.reviews()
	r.fail(err)
	return found
}

func (p *reviews) read(r *report) error {
	past, err := r.history()
	if err != nil {
		return err
	}
	history := past.session
	if err := p.readStatements(r, history); err != nil || r.where != "" {
		return err
	}
	history.Keep() // a core is free now, and none is when the pages are drawn
	review, err := planning.CapacityOf(r.ctx, planning.CapacitySources{
		Window: r.session, History: history, Until: r.window.Until, Scenarios: r.settings.Scenarios,
	})
	if errors.Is(err, planning.ErrNoRuns) {
		return nil
	}
	p.review = when(err == nil, &review)
	return err
}

func (p *reviews) readStatements(r *report, history *queries.Session) (err error) {
	request := planning.StatementRequest{Newest: r.window.Until}
	if !r.window.EndsAtNewest {
		request.Newest, err = queries.Newest(r.ctx, r.source)
		if err != nil {
			return err
		}
	}
	if r.where != "" {
		kept, err := duck.Collect[struct{ IDs []string }](r.ctx, history,
			"select list(run_id) as ids from runs where (\n"+r.where+"\n)")
		if err != nil {
			return err
		}
		outside, err := history.RunsOutside(r.ctx)
		if err != nil {
			return err
		}
		p.keptRuns, p.hasAllRuns = append([]string{}, kept[0].IDs...), outside == 0
		request.RunIDs = p.keptRuns
	}
	dimensions := r.settings.ChargebackBy
	if len(dimensions) == 0 {
		dimensions = []string{planning.DefaultBy}
	}
	firstMonth, lastMonth := r.firstMonth().Format(planning.MonthLayout), r.lastMonth().Format(planning.MonthLayout)
	isOutside := func(statement planning.Statement) bool {
		return statement.Month < firstMonth || statement.Month > lastMonth
	}
	for _, dimension := range dimensions {
		request.By = dimension
		statements, err := planning.ChargebackOf(r.ctx, history, request)
		if err != nil {
			return err
		}
		statements = slices.DeleteFunc(statements, isOutside)
		if len(statements) > 0 {
			p.statements = append(p.statements, statements)
		}
	}
	return nil
}

// rowsOf turns a list of structs into rows that have the names of their JSON fields.
func (r *report) rowsOf(structs any) (rows view.Rows) {
	text, err := json.Marshal(structs)
	r.fail(errors.Join(err, json.Unmarshal(text, &rows)))
	for _, row := range rows {
		for column := range row {
			at, err := time.Parse(time.RFC3339Nano, row.Text(column))
			if err == nil && strings.HasSuffix(column, "_at") {
				row[column] = at
			}
		}
	}
	return rows
}

// writeRowsCSV makes csv/NAME.csv of rows that no single query gives. columns are separated by spaces.
func (r *report) writeRowsCSV(name string, rows view.Rows, columns string) {
	records := [][]string{strings.Fields(columns)}
	for _, row := range rows {
		record := make([]string, len(records[0]))
		for i, column := range records[0] {
			record[i] = row.Text(column)
			if _, isText := row[column].(string); isText {
				record[i] = tabular.SpreadsheetText(record[i])
			}
		}
		records = append(records, record)
	}
	var file bytes.Buffer
	r.fail(csv.NewWriter(&file).WriteAll(records))
	r.files["csv/"+name+".csv"] = file.Bytes()
}
