package queries

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/schema"
)

const scriptHead = `-- The tables, views and prices of embers, for stock DuckDB: duckdb -init FILE
-- Most views are computed when this script runs, so run it again after an ingest.
set TimeZone = 'UTC';
set Calendar = 'gregorian';
`

// WriteScript writes SQL that makes the named views and all that they need, or
// else every view, in stock DuckDB. It reads the lake's files by a glob below
// root, which is the lake's own location if empty.
func (s *Session) WriteScript(out io.Writer, root string, names ...string) error {
	for _, name := range names {
		if _, isKnown := s.catalog[name]; !isKnown {
			return fmt.Errorf("there is no table or view %q", name)
		}
	}
	if len(names) == 0 {
		names = s.catalog.Names()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	ordered, err := s.allInputs(context.Background(), names...)
	if err != nil {
		return err
	}
	root = cmp.Or(root, s.lake.Location())
	scans := map[*schema.Table]string{}
	for _, table := range schema.Tables() {
		if len(s.snapshot.FilesOf(table)) > 0 {
			scans[table] = readByGlob(root, table)
		}
	}
	script := bufio.NewWriter(out)
	fmt.Fprint(script, scriptHead)
	for _, name := range ordered {
		relation := s.catalog[name]
		if isStored(name) {
			relation.SQL = s.selectStored(name, scans)
		}
		fmt.Fprint(script, "\n"+scriptStatements(relation))
	}
	return script.Flush()
}

func readByGlob(root string, table *schema.Table) string {
	const stars = "\x00" // keeps them from being escaped with the root's own
	scan := duck.ReadParquet([]string{strings.TrimSuffix(root, "/") + "/" + table.Name + stars})
	return strings.Replace(scan, stars, "/*/*.parquet", 1)
}

func scriptStatements(relation catalog.Relation) string {
	statements := relation.Create() + ";\n"
	if relation.Kind == catalog.Macro {
		return statements
	}
	if storedTable(relation.Name) != nil {
		return statements + comments(relation, relation.ColumnDocs)
	}
	return statements + comments(relation, nil)
}
