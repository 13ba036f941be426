package planning

import (
	"context"
	"io"
	"time"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning/internal/chargeback"
	"github.com/embers/embers/queries"
)

type (
	// Statement is one month's charges, by owner or by a label.
	Statement = chargeback.Statement
	// StatementRequest says how to divide the charges, and which to keep.
	StatementRequest = chargeback.Request
	// Months is a span of whole months.
	Months = chargeback.Months
)

const (
	// DefaultBy is how a statement is divided unless the user says otherwise.
	DefaultBy = chargeback.DefaultBy
	// MonthLayout is the time layout of a Statement's month.
	MonthLayout = chargeback.MonthLayout
)

// ParseMonths reads a month such as 2026-11, or last, this or all.
func ParseMonths(text string, now time.Time) (Months, error) {
	return chargeback.ParseMonths(text, now)
}

// Chargeback opens a lake and makes the statements of some months. With orNewest, the
// month of the lake's newest run stands in for months that have no charges.
func Chargeback(
	ctx context.Context, lake queries.Options, months Months, by string, orNewest bool,
) ([]Statement, error) {
	return chargeback.OfLake(ctx, lake, months, by, orNewest)
}

// ChargebackOf makes a statement for each month of an open session.
func ChargebackOf(ctx context.Context, session *queries.Session, request StatementRequest) ([]Statement, error) {
	return chargeback.Make(ctx, session, request)
}

// PrintStatements writes statements for a terminal.
func PrintStatements(out io.Writer, statements []Statement) error {
	return chargeback.Print(out, statements)
}

// WriteStatementsCSV writes statements for a spreadsheet.
func WriteStatementsCSV(out io.Writer, statements []Statement) error {
	return chargeback.WriteCSV(out, statements)
}

// Dollars formats an amount to the cent.
func Dollars(usd float64) string { return units.Cents(usd) }
