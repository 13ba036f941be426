package queries

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/queries/internal/statement"
)

// A view with the mark "empty without: A, B" promises that it has no rows unless A or B has some. Each is a stored
// table, one of the view's inputs or one of its CTEs. If none has rows, the view is not planned, nor is an input that
// the probe does not name.
const emptyMark = "empty without"

// emptyViews has a line for each marked view, with a select of its columns and no rows. A test writes it.
//
//go:embed empty_views.txt
var emptyViews string

// mostSmallRows is the size of a window up to which nearly all the time goes to planning.
const mostSmallRows = 10_000

func (s *Session) isSmall() bool { return s.boundRows() <= mostSmallRows }

// shortcutOf returns the shortcut for one of the project's own selects, given the words of its mark.
func shortcutOf(query string, sources []string, empty string) catalog.Shortcut {
	if sources == nil {
		return catalog.Shortcut{}
	}
	shortcut, with := catalog.Shortcut{Empty: empty}, ""
	var selects []string
	for _, source := range sources {
		if storedTable(source) != nil {
			shortcut.Stored = append(shortcut.Stored, source)
			continue
		}
		if strings.Contains(query, source+" as (") {
			with = withClauseOf(query)
		}
		selects = append(selects, "select 1 from "+source)
	}
	if selects != nil {
		shortcut.Probe = with + strings.Join(selects, " union all ") + " limit 1"
	}
	return shortcut
}

// withClauseOf goes by the empty line after the last CTE. DuckDB plans only those CTEs that are read.
func withClauseOf(query string) string {
	const end = "\n)\n\n"
	return query[:strings.LastIndex(query, end)+len(end)]
}

func emptyFormOf(view string) string {
	_, rest, _ := strings.Cut(emptyViews, "\n"+view+": ")
	query, _, _ := strings.Cut(rest, "\n")
	return query
}

// shortcuts returns those views that may prove empty, each with the relations that it takes to find out.
func (s *Session) shortcuts(names []string) map[string][]string {
	found := map[string][]string{}
	for _, name := range names {
		shortcut := s.catalog[name].Shortcut
		if _, isKept := s.keptFile(name); shortcut.Empty == "" || isKept || s.isGrouped(name) {
			continue
		}
		// In a large window, a probe would cost more than it saves.
		if !slices.ContainsFunc(shortcut.Stored, s.HasRows) && (shortcut.Probe == "" || s.isSmall()) {
			found[name] = s.namedBy(statement.Skim(shortcut.Probe + "\n" + shortcut.Empty))
		}
	}
	return found
}

// createEmpty makes a view with no rows, unless its probe finds one.
func (s *Session) createEmpty(ctx context.Context, name string) (form, error) {
	relation := s.catalog[name]
	if relation.Shortcut.Probe != "" && !s.findsNothing(ctx, relation.Shortcut.Probe) {
		return "", errNoShortcut
	}
	relation.SQL = relation.Shortcut.Empty
	_, err := s.db.ExecContext(ctx, relation.Create())
	return formOf(relation), err
}

// findsNothing is false after an error too, which the view itself then meets.
func (s *Session) findsNothing(ctx context.Context, probe string) bool {
	rows, err := s.db.QueryPlannedOnce(ctx, probe)
	if err != nil {
		return false
	}
	defer rows.Close()
	return !rows.Next() && rows.Err() == nil
}
