package queries

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/schema"
)

// storedRelation describes a stored table. Its SQL, which has no rows, gives way
// to that of bind.
func storedRelation(table *schema.Table) catalog.Relation {
	relation := catalog.Relation{
		Name: table.Name, Kind: catalog.Lazy, Doc: table.Doc, ColumnDocs: map[string]string{},
		IsPromised: true, IsSource: true,
	}
	nulls := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		relation.ColumnDocs[column.Name] = column.Doc
		nulls[i] = fmt.Sprintf("null::%s as %s", column.Type, duck.Identifier(column.Name))
	}
	relation.SQL = "select " + strings.Join(nulls, ", ") + " where false"
	return relation
}

// wholePrefix marks the name of a stored table that is read whole, whatever the window.
const wholePrefix = "all_"

func wholeRelations() (relations []catalog.Relation) {
	for _, table := range []*schema.Table{schema.Apps, schema.PlatformRuns} {
		relation := storedRelation(table)
		relation.Name, relation.IsPromised = wholePrefix+table.Name, false
		relation.Doc = "One row per row of " + table.Name + " in all the lake, whatever the window."
		relations = append(relations, relation)
	}
	return relations
}

func isStored(name string) bool { return storedTable(name) != nil || hashedTables[name] != nil }

// bind returns a select of a stored relation's rows, in those files that it needs and that are wanted.
func (s *Session) bind(ctx context.Context, name string, isWanted func(lake.File) bool) (string, error) {
	scans := map[*schema.Table]string{}
	for _, table := range tablesOf(name) {
		files := slices.DeleteFunc(s.filesOf(name, table), func(file lake.File) bool { return !isWanted(file) })
		paths, err := s.snapshot.LocalPaths(ctx, files)
		if err != nil {
			return "", err
		}
		if len(files) > 0 {
			scans[table] = duck.ReadParquet(paths)
		}
	}
	return s.selectStored(name, scans), nil
}

// filesOf returns the files of a table that a stored relation needs in this window.
func (s *Session) filesOf(name string, table *schema.Table) []lake.File {
	isWhole := name == schema.Sources.Name || strings.HasPrefix(name, wholePrefix)
	return slices.DeleteFunc(s.snapshot.FilesOf(table), func(file lake.File) bool { return !isWhole && !s.needs(file) })
}

func anyFile(lake.File) bool { return true }

// tablesOf returns the tables that a stored relation shows.
func tablesOf(name string) []*schema.Table {
	if table := storedTable(name); table != nil {
		return []*schema.Table{table}
	}
	return hashedTables[name]
}

// selectStored returns a select of a stored relation's rows, given a scan of each table that has files.
func (s *Session) selectStored(name string, scans map[*schema.Table]string) string {
	// The union with the empty table supplies the columns that are newer than every file.
	rowsOf := func(table *schema.Table, columns string) string {
		if scans[table] == "" {
			return s.catalog[table.Name].SQL
		}
		return s.catalog[table.Name].SQL + "\nunion all by name\nselect " + columns + " from " + scans[table]
	}
	if table := storedTable(name); table != nil {
		return rowsOf(table, "*")
	}
	columns := "*"
	if name == hashedAppRows {
		columns = "app_key, file_name"
	}
	var selects []string
	for _, table := range hashedTables[name] {
		selects = append(selects, fmt.Sprintf(
			"select %s, hash('%s', *columns(* exclude (file_name))) as row_hash\n"+
				"from (select '' as file_name where false union all by name %s)",
			columns, table.Name, rowsOf(table, "*, parse_filename(filename) as file_name")))
	}
	return strings.Join(selects, "\nunion all\n")
}

// These relations have stored rows with their file's name and their hash, for the views that are kept file by file.
const (
	hashedAppRows    = "hashed_app_rows"
	hashedLogEntries = "hashed_log_entries"
	hashedPlanNodes  = wholePrefix + "hashed_plan_nodes"
)

var hashedTables = map[string][]*schema.Table{
	hashedLogEntries: {schema.LogEntries},
	hashedPlanNodes:  {schema.PlanNodes},
	// No view that is kept reads the tasks.
	hashedAppRows: slices.DeleteFunc(slices.Clone(schema.Tables()), func(table *schema.Table) bool {
		return !table.PartOfApp && table != schema.Apps || table == schema.Tasks
	}),
}

func hashedRelations() (relations []catalog.Relation) {
	for name, tables := range hashedTables {
		relation := storedRelation(tables[0])
		relation.Name, relation.IsPromised = name, false
		if name == hashedAppRows {
			relation.Doc = "One row per stored row of an application, but for its tasks."
		}
		relation.ColumnDocs["file_name"], relation.ColumnDocs["row_hash"] = "The row's file.", "The row's hash."
		relations = append(relations, relation)
	}
	return relations
}

// fileUnits lists the files that some stored relations are bound to.
func (s *Session) fileUnits(name string, relations ...string) catalog.Relation {
	type unit struct {
		Unit     string    `column:"unit" doc:"The file."`
		At       time.Time `column:"unit_at" doc:"The newest time in it."`
		FileName string    `column:"file_name" doc:"The file's name."`
	}
	var units []unit
	for _, relation := range relations {
		for _, table := range tablesOf(relation) {
			for _, file := range s.filesOf(relation, table) {
				units = append(units, unit{file.Name, file.MaxAt, file.Name})
			}
		}
	}
	return catalog.Values(name, "One row per file of "+strings.Join(relations, " or ")+".", units)
}
