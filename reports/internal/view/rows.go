package view

import (
	"database/sql"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// Row is a row of a query by column name. Numbers are float64, and NULL is nil.
type Row map[string]any

// Rows are the result of a query, in its order.
type Rows []Row

// Scan reads all of a result.
func Scan(result *sql.Rows) (Rows, error) {
	columns, err := result.Columns()
	if err != nil {
		return nil, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	var rows Rows
	for result.Next() {
		if err := result.Scan(targets...); err != nil {
			return nil, err
		}
		row := make(Row, len(columns))
		for i, column := range columns {
			row[column] = plain(values[i])
		}
		rows = append(rows, row)
	}
	return rows, result.Err()
}

// plain narrows the driver's many types to the few that pages deal with.
func plain(value any) any {
	switch value := value.(type) {
	case int:
		return float64(value)
	case int32:
		return float64(value)
	case int64:
		return float64(value)
	case *big.Int:
		number, _ := value.Float64()
		return number
	case duckdb.Decimal:
		return value.Float64()
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		return steady(value)
	case []any:
		for i, item := range value {
			value[i] = plain(item)
		}
	}
	return value
}

// steady drops the last digits of a fraction, which vary with the order in which
// threads add up a sum.
func steady(number float64) float64 {
	const scale = 1e6
	if number == math.Trunc(number) {
		return number
	}
	// The nudge keeps a sum of round prices from landing on a tie. Adding zero mends -0.
	return math.Round(number*scale+0.003)/scale + 0
}

// Value returns a column. To name one that the row does not have is a mistake in the page, and panics,
// so that it cannot pass for zero or unknown. Only the empty row, which stands for no row, has them all.
func (r Row) Value(column string) any {
	value, exists := r[column]
	if !exists && len(r) > 0 {
		panic(fmt.Sprintf("a page reads the column %q of a row that has %v", column, slices.Sorted(maps.Keys(r))))
	}
	return value
}

// Has reports whether the column is known.
func (r Row) Has(column string) bool { return r.Value(column) != nil }

// Number returns a numeric column, or 0.
func (r Row) Number(column string) float64 {
	number, _ := plain(r.Value(column)).(float64)
	return number
}

// Is reports whether a boolean column is true.
func (r Row) Is(column string) bool { return r.Value(column) == true }

// Time returns a timestamp column, or the zero time.
func (r Row) Time(column string) time.Time {
	at, _ := r.Value(column).(time.Time)
	return at
}

// Text returns any column as machines format it, or "".
func (r Row) Text(column string) string { return raw(r.Value(column)) }

// Texts returns the items of a list column.
func (r Row) Texts(column string) []string {
	items, _ := r.Value(column).([]any)
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = raw(item)
	}
	return texts
}

func raw(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		if whole := int64(value); float64(whole) == value {
			return strconv.FormatInt(whole, 10)
		}
		return strconv.FormatFloat(steady(value), 'f', -1, 64)
	case time.Time:
		return value.UTC().Format("2006-01-02T15:04:05.000Z")
	case []any:
		return strings.Join(Row{"": value}.Texts(""), ", ")
	default:
		return fmt.Sprint(value)
	}
}

// First returns the first row, or a row that knows nothing.
func (rows Rows) First() Row {
	if len(rows) == 0 {
		return Row{}
	}
	return rows[0]
}

// Total returns how many rows there are in all: the column row_count, where a query gives only the first.
func (rows Rows) Total() int {
	count, _ := rows.First()["row_count"].(float64)
	return max(len(rows), int(count))
}

// Head returns at most the first count rows.
func (rows Rows) Head(count int) Rows { return rows[:min(count, len(rows))] }

// Where returns the rows in which a column has this text.
func (rows Rows) Where(column, text string) Rows {
	return rows.Keep(func(row Row) bool { return row.Text(column) == text })
}

// With returns the rows that know a column.
func (rows Rows) With(column string) Rows {
	return rows.Keep(func(row Row) bool { return row.Has(column) })
}

// Keep returns the rows that pass a test.
func (rows Rows) Keep(passes func(Row) bool) Rows {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !passes(row) })
}

// By groups the rows by a column's text.
func (rows Rows) By(column string) map[string]Rows {
	groups := map[string]Rows{}
	for _, row := range rows {
		key := row.Text(column)
		groups[key] = append(groups[key], row)
	}
	return groups
}

// Distinct returns a column's texts in the order in which they first appear.
func (rows Rows) Distinct(column string) []string {
	var texts []string
	isSeen := map[string]bool{}
	for _, row := range rows {
		if text := row.Text(column); !isSeen[text] {
			isSeen[text], texts = true, append(texts, text)
		}
	}
	return texts
}

// Sum adds up a column.
func (rows Rows) Sum(column string) (sum float64) {
	for _, row := range rows {
		sum += row.Number(column)
	}
	return steady(sum)
}

// Any reports whether some row knows the column.
func (rows Rows) Any(column string) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return row.Has(column) })
}
