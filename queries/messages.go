package queries

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/catalog"
)

var lineNumber = regexp.MustCompile(`(?m)^LINE (\d+):`)

// aboutInnerQuery rewords an error of "create table as", whose query begins on its second line.
func aboutInnerQuery(err error) error {
	if failure, ok := errors.AsType[*duckdb.Error](err); ok {
		failure.Msg = strings.Replace(failure.Msg, "A table cannot be created from an unnamed struct",
			"name the members of a struct in the result, as in {x: 1, y: 2}", 1)
		failure.Msg = lineNumber.ReplaceAllStringFunc(failure.Msg, func(match string) string {
			digits := lineNumber.FindStringSubmatch(match)[1]
			line, _ := strconv.Atoi(digits)
			return fmt.Sprintf("LINE %*d:", len(digits), line-1) // as wide, to keep the pointer in place
		})
	}
	return err
}

// withSuggestion fails again with a stand-in for each view that is not made yet,
// since DuckDB suggests only the names that it knows.
func (s *Session) withSuggestion(ctx context.Context, connection *sql.Conn, err error, try func() error) error {
	if !duck.HasType(err, duckdb.ErrorTypeCatalog) {
		return err
	}
	var standIns strings.Builder
	s.mutex.Lock()
	for name, relation := range s.catalog {
		if s.made[name] == "" && relation.Kind != catalog.Macro {
			message := duck.Quote("name " + name + " in full")
			fmt.Fprintf(&standIns, "create temp view %s as select error(%s);", duck.Identifier(name), message)
		}
	}
	s.mutex.Unlock()
	defer func() { _, _ = connection.ExecContext(context.WithoutCancel(ctx), "rollback") }()
	if _, failed := connection.ExecContext(ctx, "begin;"+standIns.String()); failed != nil {
		return err
	}
	if again := try(); duck.HasType(again, duckdb.ErrorTypeCatalog) {
		return again
	}
	return err
}
