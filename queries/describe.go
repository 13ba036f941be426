package queries

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/catalog"
)

// describeAll makes every relation and gives DuckDB its descriptions, for a
// query that lists them.
func (s *Session) describeAll(ctx context.Context) error {
	if err := s.make(ctx, s.catalog.Names()); err != nil {
		return err
	}
	if s.isDescribed {
		return nil
	}
	lists, err := s.listColumns(ctx)
	if err != nil {
		return err
	}
	var statements strings.Builder
	for name, columns := range lists {
		if !s.catalog.IsTable(name) {
			continue
		}
		docs := map[string]string{}
		for _, column := range columns {
			docs[column] = s.columnDoc(name, column, lists)
		}
		statements.WriteString(comments(s.catalog[name], docs))
	}
	_, err = s.db.ExecContext(ctx, statements.String())
	s.isDescribed = err == nil
	return err
}

// allInputs returns some relations and all that they are computed from.
func (s *Session) allInputs(ctx context.Context, names ...string) ([]string, error) {
	ordered, err := inOrder(names, isNever, func(name string) ([]string, error) { return s.inputs(ctx, name) })
	return ordered.names, err
}

// comments writes the statements that describe a relation and some of its columns.
func comments(relation catalog.Relation, columnDocs map[string]string) string {
	name, kind := duck.Identifier(relation.Name), "table"
	if relation.Kind == catalog.Lazy {
		kind = "view"
	}
	statements := fmt.Sprintf("comment on %s %s is %s;\n", kind, name, duck.Quote(relation.Doc))
	for _, column := range slices.Sorted(maps.Keys(columnDocs)) {
		statements += fmt.Sprintf("comment on column %s.%s is %s;\n",
			name, duck.Identifier(column), duck.Quote(columnDocs[column]))
	}
	return statements
}

// columnLists has the columns of each relation that has been made.
type columnLists map[string][]string

func (s *Session) listColumns(ctx context.Context) (columnLists, error) {
	columns, err := duck.Collect[struct{ TableName, ColumnName string }](ctx, s.db,
		"select table_name, column_name from duckdb_columns() where database_name = 'memory' and not internal")
	lists := columnLists{}
	for _, column := range columns {
		lists[column.TableName] = append(lists[column.TableName], column.ColumnName)
	}
	return lists, err
}

// columnDoc describes a column as its relation does. A column that the relation does not describe is
// taken to be passed on, from the first input in its SQL that has a column of that name.
func (s *Session) columnDoc(name, column string, lists columnLists) string {
	if doc := s.catalog[name].ColumnDocs[column]; doc != "" {
		return doc
	}
	for _, input := range s.madeFrom[name] {
		if !s.catalog.IsMacro(input) && !slices.Contains(lists[input], column) {
			continue
		}
		if doc := s.columnDoc(input, column, lists); doc != "" {
			return doc
		}
	}
	return ""
}
