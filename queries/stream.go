package queries

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqltext"
	"github.com/embers/embers/queries/internal/statement"
)

// pageRows is how many rows the driver holds at a time.
const pageRows = 32768

// Result is the rows of a query, read as sql.Rows are.
//
// The driver holds a whole result in memory, beyond DuckDB's limit. So the rows
// go to a temporary table, which can spill, and come out a page at a time.
type Result struct {
	ctx        context.Context
	connection *sql.Conn
	columns    []*sql.ColumnType
	page       *sql.Rows
	// total rows are in the table, of which the pages so far have covered fetched.
	total, fetched int64
	isPlan         bool
	err            error
}

// Stream is [Session.QueryContext] for SQL that a person wrote: its result may
// be larger than memory, and a misspelt table gets a suggestion.
func (s *Session) Stream(ctx context.Context, query string, args ...any) (*Result, error) {
	query = sqltext.Trim(query)
	connection, err := s.db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	result := &Result{ctx: ctx, connection: connection, isPlan: statement.IsExplain(query)}
	run := func() error { return result.run(query, args) }
	if err := s.reading(ctx, query, run); err != nil {
		return nil, errors.Join(s.withSuggestion(ctx, connection, err, run), result.Close())
	}
	return result, nil
}

func (r *Result) run(query string, args []any) (err error) {
	if !r.isPlan {
		create := "create or replace temp table embers_result as from (\n" + query + "\n)"
		if _, err := r.connection.ExecContext(r.ctx, create, args...); err != nil {
			return aboutInnerQuery(err)
		}
		if err := r.connection.QueryRowContext(r.ctx, "select count(*) from embers_result").Scan(&r.total); err != nil {
			return err
		}
		query, args = "from embers_result limit 0", nil
	}
	r.page, err = r.connection.QueryContext(r.ctx, query, args...)
	if err != nil {
		return err
	}
	r.columns, err = r.page.ColumnTypes()
	return err
}

// ColumnTypes describes the columns. A name that repeats has been given a suffix.
func (r *Result) ColumnTypes() ([]*sql.ColumnType, error) { return r.columns, nil }

// Next moves to the next row, and says whether there is one.
func (r *Result) Next() bool {
	for r.err == nil && !r.page.Next() {
		r.err = r.page.Err()
		if r.err != nil || r.fetched >= r.total {
			return false
		}
		r.err = r.fetchPage()
	}
	return r.err == nil
}

func (r *Result) fetchPage() error {
	// Other names keep a column called rowid from hiding DuckDB's own.
	aliases := make([]string, len(r.columns))
	for i := range aliases {
		aliases[i] = fmt.Sprint("column", i)
	}
	query := fmt.Sprintf("from embers_result as page (%s) where rowid >= %d and rowid < %d",
		strings.Join(aliases, ", "), r.fetched, r.fetched+pageRows)
	page, err := r.connection.QueryContext(r.ctx, query)
	if err == nil {
		r.page, r.fetched = page, r.fetched+pageRows
	}
	return err
}

// Scan copies the current row's values.
func (r *Result) Scan(targets ...any) error { return r.page.Scan(targets...) }

// Err returns the error that ended the rows, if any.
func (r *Result) Err() error { return r.err }

// portableTypes stand in for those that Parquet's readers would get wrong. Every
// sum of integers is a HUGEINT, which DuckDB would write as a double.
var portableTypes = map[string]string{
	"HUGEINT": "decimal(38)", "UHUGEINT": "decimal(38)", "INTERVAL": "varchar", "JSON": "varchar",
}

// WriteParquet writes all rows to a local file, in place of reading them.
func (r *Result) WriteParquet(path string) error {
	if r.isPlan {
		return errors.New("a plan can be printed only as a table, CSV or JSON")
	}
	columns := make([]string, len(r.columns))
	for i, column := range r.columns {
		columns[i] = duck.Identifier(column.Name())
		if portable, ok := portableTypes[column.DatabaseTypeName()]; ok {
			columns[i] = fmt.Sprintf("%s::%s as %[1]s", columns[i], portable)
		}
	}
	path, err := filepath.Abs(path)
	if err := errors.Join(err, r.page.Close()); err != nil {
		return err
	}
	write := fmt.Sprintf("copy (select %s from embers_result) to %s (format parquet, compression zstd)",
		strings.Join(columns, ", "), duck.Quote(path))
	_, err = r.connection.ExecContext(r.ctx, write)
	return err
}

// Close releases the rows.
func (r *Result) Close() error {
	if r.page != nil {
		_ = r.page.Close() // Err has reported what went wrong with it
	}
	_, err := r.connection.ExecContext(context.WithoutCancel(r.ctx), "drop table if exists temp.embers_result")
	return errors.Join(err, r.connection.Close())
}
