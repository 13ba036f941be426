package chargeback

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

// dimensions are what the macro chargeback_by knows besides labels.
var dimensions = []string{
	"owner", "cohort", "project", "region", "platform", "creator", "cluster", "pipeline", "task",
}

// Months is the months from From up to, and without, Until. Its zero value is all months.
type Months struct{ From, Until time.Time }

// ParseMonths reads a month such as 2026-11, or last, this or all.
func ParseMonths(text string, now time.Time) (Months, error) {
	if strings.EqualFold(text, "all") {
		return Months{}, nil
	}
	start, err := units.ParseMonth(text, now.UTC())
	return monthOf(start), err
}

func monthOf(at time.Time) Months {
	year, month, _ := at.UTC().Date()
	start := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	return Months{start, start.AddDate(0, 1, 0)}
}

// OfLake opens a lake and makes the statements of some months. With orNewest, the
// month of the lake's newest run stands in for months that have no charges.
func OfLake(
	ctx context.Context, options queries.Options, months Months, by string, orNewest bool,
) ([]Statement, error) {
	newest, err := queries.Newest(ctx, options)
	if err != nil {
		return nil, err
	}
	if !months.From.IsZero() {
		options.Since, options.Until = months.From.AddDate(0, -1, 0), months.Until
	}
	session, err := queries.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	statements, err := Make(ctx, session, Request{By: by, Newest: newest})
	if err != nil {
		return nil, err
	}
	statements = slices.DeleteFunc(statements, func(s Statement) bool {
		return s.Month < months.From.Format(MonthLayout)
	})
	switch {
	case len(statements) > 0:
		return statements, checkLabel(ctx, session, by)
	case orNewest:
		return OfLake(ctx, options, monthOf(newest), by, false)
	default:
		return nil, fmt.Errorf(
			"the lake has no charges for that month; its newest run is of %s, and --month all shows every month",
			newest.Format(time.DateOnly))
	}
}

// checkLabel tells a misspelt label from a statement in which all is unassigned.
func checkLabel(ctx context.Context, session duck.Querier, by string) error {
	if slices.Contains(dimensions, by) {
		return nil
	}
	rows, err := duck.Collect[struct{ Labels []string }](ctx, session,
		"select list_sort(list_distinct(flatten(list(map_keys(labels))))) as labels from charges")
	isWanted := func(label string) bool { return strings.EqualFold(label, strings.TrimPrefix(by, "label:")) }
	if err != nil || slices.ContainsFunc(rows[0].Labels, isWanted) {
		return err
	}
	return fmt.Errorf("no run of that time has the label %q; --by takes %s",
		by, units.Printable(strings.Join(slices.Concat(dimensions, rows[0].Labels), ", ")))
}
