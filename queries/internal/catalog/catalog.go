// Package catalog holds every table, view and macro by name.
package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
)

// Kind says how a relation comes to be.
type Kind int

const (
	// Computed is a select whose rows are worked out once per command.
	Computed Kind = iota
	// Lazy is a select that runs with each query, for results too large to keep.
	Lazy
	// Macro is a whole "create macro" statement.
	Macro
)

// Relation is anything that SQL can name.
type Relation struct {
	Name string
	Kind Kind
	// Doc says what one row is.
	Doc string
	// ColumnDocs describe its columns by name. One that it passes on from an input needs none.
	ColumnDocs map[string]string
	SQL        string
	// IsPromised says that docs/tables.md lists it, and so that its columns stay.
	IsPromised bool
	// IsSource says that it reads no other relation, so that its SQL need not be parsed.
	IsSource bool
	// IsDefined says that a caller added it to one session. No built-in relation reads it.
	IsDefined bool
	// IsCustom says that a user wrote it, or may have written a part.
	IsCustom bool
	// Unit is run, app or file if the rows for one of those depend on no other's. Views of one Group are kept
	// together, unit by unit. One with a Unit and no Group is a step of any group that reads it, and is not kept.
	Unit, Group string
	// Shortcut, if set, can spare the planning of a view that has no rows.
	Shortcut Shortcut
}

// Shortcut tells when a view is empty: if some stored tables are, and a probe finds no row.
type Shortcut struct {
	Stored []string
	// Probe is empty where the stored tables are enough.
	Probe string
	// Empty is a select with the view's columns and no rows.
	Empty string
}

// Promised returns the relation marked as [Relation.IsPromised].
func (r Relation) Promised() Relation {
	r.IsPromised = true
	return r
}

var macroHead = regexp.MustCompile(`(?is)^create macro .*?\)\s*as\b\s*(table\b)?`)

// CutUnit takes a mark such as "per run: claims" out of a file's header.
func CutUnit(file *sqlfile.File) (unit, group string) {
	for _, unit := range []string{"run", "app", "file"} {
		if words, isFound := file.CutMark("per " + unit); isFound {
			return unit, strings.Join(words, "_")
		}
	}
	return "", ""
}

// FromFile makes a view or macro of a file. The header of a view may have the marks "lazy", "promised" and
// those of [CutUnit].
func FromFile(file sqlfile.File) Relation {
	relation := Relation{Name: file.Name, SQL: file.SQL}
	_, relation.IsPromised = file.CutMark("promised")
	relation.Unit, relation.Group = CutUnit(&file)
	if _, isLazy := file.CutMark("lazy"); isLazy {
		relation.Kind = Lazy
	}
	if macroHead.MatchString(file.SQL) {
		relation.Kind = Macro
	}
	relation.Doc, relation.ColumnDocs = file.Describe()
	return relation
}

// Select returns a select that reads and calls all that the relation does.
func (r Relation) Select() string {
	if r.Kind != Macro {
		return r.SQL
	}
	head := macroHead.FindStringSubmatch(r.SQL)
	body := r.SQL[len(head[0]):]
	if head[1] == "" {
		return "select " + body
	}
	return body
}

// Create returns the statement that makes the relation.
func (r Relation) Create() string {
	switch r.Kind {
	case Macro:
		return "create or replace" + r.SQL[len("create"):] + "\n"
	case Lazy:
		return fmt.Sprintf("create or replace view %s as\n%s\n", duck.Identifier(r.Name), r.SQL)
	default:
		return fmt.Sprintf("create or replace table %s as\n%s\n", duck.Identifier(r.Name), r.SQL)
	}
}

// CreateQuickly is [Relation.Create] with a table's select as an argument. DuckDB then plans it once, and not both
// when the statement is prepared and when it is run.
func (r Relation) CreateQuickly() (statement string, args []any) {
	if r.Kind != Computed {
		return r.Create(), nil
	}
	return "create or replace table " + duck.Identifier(r.Name) + " as from query(?)", []any{r.SQL}
}

// Catalog is a set of relations, by name.
type Catalog map[string]Relation

// Add puts relations into the catalog.
func (c Catalog) Add(relations ...Relation) {
	for _, relation := range relations {
		c[relation.Name] = relation
	}
}

// Names returns every name, sorted.
func (c Catalog) Names() []string { return slices.Sorted(maps.Keys(c)) }

// IsMacro says whether a name is that of a macro.
func (c Catalog) IsMacro(name string) bool { return c[name].Kind == Macro }

// IsTable says whether a name is that of a table or view.
func (c Catalog) IsTable(name string) bool { return c[name].Name != "" && !c.IsMacro(name) }
