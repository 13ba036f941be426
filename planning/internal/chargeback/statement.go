// Package chargeback makes monthly statements, whose lines add up to the month's
// total to the cent.
package chargeback

import (
	"context"
	"embed"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
)

//go:embed *.sql
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, ".")

const (
	// DefaultBy is what statements are by, unless told otherwise.
	DefaultBy = "owner"
	// MonthLayout is the time layout of a month.
	MonthLayout = "2006-01"
)

// Statement is one calendar month, in UTC.
type Statement struct {
	Month    string  `json:"month"`
	By       string  `json:"by"`
	TotalUSD float64 `json:"total_usd"`
	// IsWhole tells that the lake has runs from the month's start to after its end, with no gap of over a week.
	IsWhole bool     `json:"is_whole"`
	Lines   []Line   `json:"lines"`
	Notes   []string `json:"notes"`
}

// Line is a row of the macro chargeback_by.
type Line struct {
	Month          string   `json:"-"`
	ChargedTo      *string  `json:"charged_to"`
	Kind           string   `json:"kind"`
	Runs           int64    `json:"runs"`
	UnpricedRuns   int64    `json:"unpriced_runs"`
	AmountUSD      float64  `json:"amount_usd"`
	Share          *float64 `json:"share"`
	BilledShare    *float64 `json:"billed_share"`
	ReportedShare  *float64 `json:"reported_share"`
	EstimatedShare *float64 `json:"estimated_share"`
	// PreviousUSD is the same line's amount in the month before, if it had one.
	PreviousUSD *float64 `json:"previous_usd"`
	// Jobs add up to the line to the cent, the dearest first. Unattributed money has none.
	Jobs []Job `json:"jobs"`
}

// Name is who is charged, or else the line's kind in brackets.
func (l Line) Name() string {
	if l.ChargedTo == nil {
		return "(" + l.Kind + ")"
	}
	return *l.ChargedTo
}

type month struct {
	Month                                     string
	FirstDate, LastDate, GapFrom, GapTo       time.Time
	OtherServicesUSD                          float64
	UnconvertedRows, RunningRuns, StandInRuns int64
}

// Request says which statements to make of a session's months.
type Request struct {
	// By is owner, cohort, project, region, platform, creator, cluster, pipeline, task or a label.
	By string
	// RunIDs, unless nil, keep the statements to these runs.
	RunIDs []string
	// Newest is the start of the lake's newest run.
	Newest time.Time
}

// Make returns a statement for each month in which the session has charges, oldest first.
func Make(ctx context.Context, session duck.Querier, request Request) ([]Statement, error) {
	var runIDs any
	if request.RunIDs != nil {
		runIDs = request.RunIDs
	}
	lines, err := duck.Collect[Line](ctx, session, sqlFiles.SQL("lines"), request.By, runIDs)
	if err != nil {
		return nil, err
	}
	jobs, err := duck.Collect[Job](ctx, session, sqlFiles.SQL("jobs"), request.By, runIDs)
	if err != nil {
		return nil, err
	}
	itemise(lines, jobs)
	months, err := duck.Collect[month](ctx, session, sqlFiles.SQL("months"), request.Newest.UTC(), runIDs)
	if err != nil {
		return nil, err
	}
	byMonth, amounts := map[string][]Line{}, map[lineKey]float64{}
	for _, line := range lines {
		byMonth[line.Month] = append(byMonth[line.Month], line)
		amounts[line.key()] = line.AmountUSD
	}
	var statements []Statement
	for i, of := range months {
		start := of.FirstDate.AddDate(0, 0, 1-of.FirstDate.Day())
		before := start.AddDate(0, -1, 0).Format(MonthLayout)
		statement := Statement{Month: of.Month, By: request.By, Lines: byMonth[of.Month], Notes: []string{}}
		for j, line := range statement.Lines {
			if amount, had := amounts[lineKey{before, line.Kind, line.Name()}]; had {
				statement.Lines[j].PreviousUSD = &amount
			}
			statement.TotalUSD = math.Round((statement.TotalUSD+line.AmountUSD)*100) / 100
		}
		isOver := !request.Newest.Before(start.AddDate(0, 1, 0))
		statement.IsWhole = isOver && of.GapFrom.IsZero()
		isFirst := i == 0 && of.GapTo.AddDate(0, 0, 1).Equal(of.FirstDate)
		statement.note(isFirst, "The lake's charges begin on %s, so the month may be incomplete.",
			of.FirstDate.Format(time.DateOnly))
		statement.note(!isFirst && !of.GapFrom.IsZero(),
			"The lake has no run from %s to %s, so the month may be incomplete.",
			of.GapFrom.Format(time.DateOnly), of.GapTo.Format(time.DateOnly))
		statement.note(!isOver, "The month is not over in the lake, whose charges end on %s.",
			of.LastDate.Format(time.DateOnly))
		statement.noteRuns(of)
		if request.RunIDs == nil {
			statement.noteBills(of)
		}
		if len(statement.Lines) > 0 {
			statements = append(statements, statement)
		}
	}
	return statements, nil
}

func (s *Statement) noteRuns(of month) {
	var unpriced int64
	for _, line := range s.Lines {
		unpriced += line.UnpricedRuns
	}
	s.note(unpriced > 0, "Of unknown cost, and so not in the total: %s.", units.Plural(unpriced, "run"))
	s.note(of.RunningRuns > 0, "Still running, and charged as far as is known: %s.",
		units.Plural(of.RunningRuns, "run"))
	s.note(of.StandInRuns > 0, "Priced at the default rate, as the config has no rates for the platform: %s.",
		units.Plural(of.StandInRuns, "run"))
}

func (s *Statement) noteBills(of month) {
	s.note(of.UnconvertedRows > 0, "Not in the total, for lack of a price or an exchange rate: %s.",
		units.Plural(of.UnconvertedRows, "billing row"))
	s.note(of.OtherServicesUSD != 0,
		"Not in the total: %s that the billing export has for services that do not run Spark.",
		units.Cents(of.OtherServicesUSD))
}

func (s *Statement) note(applies bool, format string, args ...any) {
	if applies {
		s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
	}
}

// Start returns the month's first day.
func (s *Statement) Start() time.Time {
	start, _ := time.Parse(MonthLayout, s.Month)
	return start
}

// Amount returns the money that is unassigned, idle or unattributed.
func (s *Statement) Amount(kind string) float64 {
	if at := slices.IndexFunc(s.Lines, func(line Line) bool { return line.Kind == kind }); at >= 0 {
		return s.Lines[at].AmountUSD
	}
	return 0
}
