package chargeback

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/embers/embers/internal/tabular"
	"github.com/embers/embers/internal/terminal"
	"github.com/embers/embers/internal/units"
)

// Basis says where a line's money comes from, such as "40% billed, 60% reported".
func (l Line) Basis() string {
	var parts []string
	for i, share := range []*float64{l.BilledShare, l.ReportedShare, l.EstimatedShare} {
		switch name := []string{"billed", "reported", "estimated"}[i]; {
		case share == nil || *share < 0.005:
		case *share >= 0.995:
			return name
		default:
			parts = append(parts, units.Percent(*share)+" "+name)
		}
	}
	return strings.Join(parts, ", ")
}

// Print lays statements out for a terminal.
func Print(out io.Writer, statements []Statement) error {
	var s terminal.Screen
	for i, statement := range statements {
		if i > 0 {
			s.Line("")
		}
		s.Line("Statement for %s (UTC), by %s", statement.Month, statement.By)
		rows, runs := [][]string{{statement.By, "runs", "amount", "share", "month before", "basis"}}, int64(0)
		for _, line := range statement.Lines {
			share, before := "-", "-"
			if line.Share != nil {
				share = fmt.Sprintf("%.1f%%", 100**line.Share)
			}
			if line.PreviousUSD != nil {
				before = units.Cents(*line.PreviousUSD)
			}
			name := terminal.Clip(line.Name(), 50)
			rows = append(rows, []string{
				name, units.Count(line.Runs), units.Cents(line.AmountUSD), share, before, line.Basis(),
			})
			runs += line.Runs
		}
		s.Table("lrrrrl", append(rows, []string{"Total", units.Count(runs), units.Cents(statement.TotalUSD)}))
		s.Notes(statement.Notes)
	}
	return s.Print(out)
}

// WriteCSV writes a row for each line, and no totals, so that a column can be summed.
func WriteCSV(out io.Writer, statements []Statement) error {
	number := func(value *float64, decimals int) string {
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(*value, 'f', decimals, 64)
	}
	rows := [][]string{{
		"month", "is_whole_month", "by", "charged_to", "kind", "runs", "unpriced_runs", "amount_usd", "previous_usd",
		"share", "billed_share", "reported_share", "estimated_share",
	}}
	for _, statement := range statements {
		for _, line := range statement.Lines {
			chargedTo := ""
			if line.ChargedTo != nil {
				chargedTo = tabular.SpreadsheetText(*line.ChargedTo)
			}
			rows = append(rows, []string{
				statement.Month, strconv.FormatBool(statement.IsWhole), tabular.SpreadsheetText(statement.By),
				chargedTo, line.Kind, strconv.FormatInt(line.Runs, 10), strconv.FormatInt(line.UnpricedRuns, 10),
				number(&line.AmountUSD, 2), number(line.PreviousUSD, 2), number(line.Share, 4),
				number(line.BilledShare, 4), number(line.ReportedShare, 4), number(line.EstimatedShare, 4),
			})
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}
