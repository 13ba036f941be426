package queries

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/schema"
)

// TableInfo describes a stored table or a view.
type TableInfo struct {
	Name, Doc string
	IsStored  bool
	// IsPromised says that it and its columns stay in every later release.
	IsPromised bool
}

// ColumnInfo describes a column.
type ColumnInfo struct{ Name, Type, Doc string }

// Tables lists all that a query can read, by name. It computes nothing.
func (s *Session) Tables() []TableInfo {
	var tables []TableInfo
	for _, name := range s.catalog.Names() {
		if relation := s.catalog[name]; relation.Kind != catalog.Macro {
			tables = append(tables, TableInfo{name, relation.Doc, storedTable(name) != nil, relation.IsPromised})
		}
	}
	return tables
}

// Columns describes a table or view, which it computes as a query would.
func (s *Session) Columns(ctx context.Context, table string) ([]ColumnInfo, error) {
	if !s.catalog.IsTable(table) {
		return nil, fmt.Errorf("there is no table or view %q", table)
	}
	query := "select column_name as name, column_type as type from (describe " + duck.Identifier(table) + ")"
	columns, err := duck.Collect[ColumnInfo](ctx, s, query)
	if err != nil {
		return nil, err
	}
	// Its columns are described by its inputs, which a kept view has not needed.
	s.mutex.Lock()
	defer s.mutex.Unlock()
	inputs, err := s.allInputs(ctx, table)
	if err := errors.Join(err, s.make(ctx, inputs)); err != nil {
		return nil, err
	}
	lists, err := s.listColumns(ctx)
	for i, column := range columns {
		columns[i].Doc = s.columnDoc(table, column.Name, lists)
	}
	return columns, err
}

// storedTable returns nil for a view.
func storedTable(name string) *schema.Table {
	for _, table := range schema.Tables() {
		if table.Name == strings.TrimPrefix(name, wholePrefix) {
			return table
		}
	}
	return nil
}
