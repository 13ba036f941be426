package queries

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/queries/internal/statement"
)

// Every test that keeps results goes through groups, in several segments that get merged.
func init() { fewestGroupedRows, batchUnits, maxThinSegments = 0, 120, 2 }

// ValidateBuiltInSignatures holds them to what the config asks of a user's own.
func ValidateBuiltInSignatures() error {
	all, err := readBuiltInSignatures()
	for _, signature := range all {
		signature.Pattern.Regexp = regexp.MustCompile(signature.pattern())
		if problem := signature.Validate(); problem != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", signature.Name, problem))
		}
	}
	return err
}

// KeptViews lists the views that are kept unit by unit.
func (s *Session) KeptViews() (names []string) {
	for _, name := range s.catalog.Names() {
		if s.catalog[name].Group != "" {
			names = append(names, name)
		}
	}
	return names
}

// Segments counts, for each segment of a group, the units that the session has taken from it.
func (s *Session) Segments(group string) map[string]int {
	used := map[string]int{}
	for _, found := range s.groups[group].segments {
		used[string(found.File)] = found.Used
	}
	return used
}

// SkimmedAndParsed gives the inputs of each built-in relation as they are found, and as DuckDB's parser has them.
func (s *Session) SkimmedAndParsed(ctx context.Context) (map[string][2][]string, error) {
	both := map[string][2][]string{}
	for name, relation := range s.catalog {
		parsed, err := statement.Parse(ctx, s.db, relation.Select(), s.catalog.IsMacro)
		if err != nil {
			return nil, err
		}
		both[name] = [2][]string{s.namedBy(statement.Skim(relation.Select())), s.namedBy(parsed)}
	}
	return both, nil
}

// MarkedViews lists the views that need a line in empty_views.txt.
func MarkedViews() (names []string) {
	for _, file := range sqlfile.MustLoad(sqlFiles, ".") {
		if _, isMarked := file.CutMark(emptyMark); isMarked {
			names = append(names, file.Name)
		}
	}
	return names
}

// TakeNoShortcuts has the session compute every view, also one that is known to be empty.
func (s *Session) TakeNoShortcuts() {
	for name, relation := range s.catalog {
		relation.Shortcut = catalog.Shortcut{}
		s.catalog[name] = relation
	}
}

// Probes has the probe of each view or rule that has a shortcut, which is "" where the lake's files decide.
func (s *Session) Probes() map[string]string {
	probes := map[string]string{}
	for name, relation := range s.catalog {
		if relation.Shortcut.Empty != "" {
			probes[name] = relation.Shortcut.Probe
		}
	}
	return probes
}

// HasMade says whether a relation has been needed so far.
func (s *Session) HasMade(name string) bool { return s.made[name] != "" }
