package queries

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/queries/internal/kept"
	"github.com/embers/embers/queries/internal/statement"
	"github.com/embers/embers/schema"
)

// form is what a relation is in DuckDB.
type form string

const (
	asTable form = "table"
	asView  form = "view"
	asMacro form = "macro"
)

// Define adds a view for this session's queries to read, or changes one that it added. What was
// computed from the old one is computed again. Like any query, the view may only read.
func (s *Session) Define(name, query string) {
	s.define(catalog.Relation{Name: name, Kind: catalog.Lazy, SQL: query, IsDefined: true, IsCustom: true})
}

// DefineFile is [Session.Define] for one of the program's own files, which is not checked for writes. With a mark
// "computed once" its rows are worked out once. With "per run: GROUP" they are kept too, for the runs in a view
// GROUP_units that the caller defines.
func (s *Session) DefineFile(file sqlfile.File) {
	relation := catalog.Relation{Name: file.Name, SQL: file.SQL, IsDefined: true}
	relation.Unit, relation.Group = catalog.CutUnit(&file)
	if _, isComputed := file.CutMark("computed once"); !isComputed {
		relation.Kind = catalog.Lazy
	}
	s.define(relation)
}

func (s *Session) define(relation catalog.Relation) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.catalog[relation.Name].SQL != relation.SQL {
		if !relation.IsDefined {
			s.saveKept()
			s.releaseKept()
		}
		s.forget(relation.Name)
		s.catalog.Add(relation)
	}
}

// forget has a relation, and all that read it, made anew when they are next needed.
func (s *Session) forget(name string) {
	form, isMade := s.made[name]
	if !isMade {
		return
	}
	delete(s.made, name)
	s.drop(name, form)
	for reader := range s.made {
		if slices.Contains(s.madeFrom[reader], name) {
			s.forget(reader)
		}
	}
}

// drop lets a relation come back in another form. If it cannot be dropped, that will report the reason.
func (s *Session) drop(name string, form form) {
	_, _ = s.db.ExecContext(context.Background(), fmt.Sprintf("drop %s if exists %s", form, duck.Identifier(name)))
}

// reading makes what a query reads and then runs it. It refuses a query that would do more than read.
func (s *Session) reading(ctx context.Context, query string, run func() error) error {
	const maxTries = 5
	s.takeMemory(ctx)
	s.working.RLock()
	defer s.working.RUnlock()
	for tries := 1; ; tries++ {
		hadStopped := s.hasStoppedKeeping.Load()
		err := s.prepare(ctx, query)
		if err == nil {
			err = run()
		}
		if err != nil && !hadStopped && s.hasStoppedKeeping.Load() {
			continue
		}
		if ctx.Err() != nil || tries >= maxTries || !duck.HasType(err, duckdb.ErrorTypeIO) && !errors.Is(err, errKeeping) {
			return duck.AboutLimits(err)
		}
		s.mend(ctx, err, tries)
	}
}

// mend follows the files that a commit has moved to the trash, where they can still be read. If that
// has not helped, a kept file is at fault.
func (s *Session) mend(ctx context.Context, err error, tries int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for name := range s.made {
		if isStored(name) {
			_, _ = s.create(ctx, name) // the next try meets the same error
		}
	}
	switch isUnreadable := duck.HasType(err, duckdb.ErrorTypeIO); {
	case errors.Is(err, errSegmentGone):
		for name := range s.groups {
			if s.made[name] == "" && s.kept != nil {
				delete(s.kept.isThere, kept.Named(s.kept.key, name))
				s.drop(name, asView)
			}
		}
	case tries > 1 || !isUnreadable:
		s.stopKeeping(ctx, isUnreadable)
	}
}

func (s *Session) prepare(ctx context.Context, query string) (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	parsed, isExpected := s.expected[query]
	if !isExpected {
		parsed, err = statement.Parse(ctx, s.db, query, s.catalog.IsMacro)
	}
	if err != nil {
		return err
	}
	if parsed.ListsTables {
		s.stopKeeping(ctx, false) // or the kept files' tables would be listed too
		return s.describeAll(ctx)
	}
	err = s.make(ctx, s.namedBy(parsed))
	s.noteAsked(s.namedBy(parsed))
	return err
}

// Expect makes all that some queries read in one go, which keeps more cores busy than they would by turns.
// They must be the program's own, since they are not checked for writes. An error is left for the query that meets it.
func (s *Session) Expect(ctx context.Context, files sqlfile.Folder) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var names []string
	for _, file := range files {
		s.expected[file.SQL] = statement.Skim(file.SQL)
		names = append(names, s.namedBy(s.expected[file.SQL])...)
	}
	_ = s.make(ctx, names)
}

// namedBy returns the relations that a statement reads or calls.
func (s *Session) namedBy(parsed statement.Statement) []string {
	var names []string
	for _, table := range parsed.Tables {
		if s.catalog.IsTable(table) {
			names = append(names, table)
		}
	}
	for _, function := range parsed.Functions {
		if s.catalog.IsMacro(function) {
			names = append(names, function)
		}
	}
	return names
}

// inputs returns the relations that one relation's SQL reads or calls.
func (s *Session) inputs(ctx context.Context, name string) ([]string, error) {
	relation := s.catalog[name]
	if relation.IsSource {
		return nil, nil
	}
	if !relation.IsCustom {
		return s.namedBy(statement.Skim(relation.Select())), nil
	}
	parsed, err := statement.Parse(ctx, s.db, relation.Select(), s.catalog.IsMacro)
	if err != nil {
		return nil, fmt.Errorf("compute %s: %w", name, err)
	}
	return s.namedBy(parsed), nil
}

// prerequisites returns what must be made before a relation, which is less than its inputs if it was kept.
func (s *Session) prerequisites(ctx context.Context, name string) ([]string, error) {
	switch _, isKept := s.keptFile(name); {
	case isKept:
		return nil, nil
	case s.groups[name] != nil:
		return s.groups[name].prerequisites(ctx)
	case s.isGrouped(name):
		return []string{s.groupOf(s.catalog[name])}, nil
	}
	return s.inputs(ctx, name)
}

func (s *Session) make(ctx context.Context, names []string) error {
	isMade := func(name string) bool { return s.made[name] != "" }
	ordered, err := inOrder(names, isMade, func(name string) ([]string, error) { return s.prerequisites(ctx, name) })
	if err != nil {
		return err
	}
	ordered.shortcuts, ordered.wide = s.shortcuts(ordered.names), slices.Collect(maps.Keys(s.groups))
	s.announce(ordered)
	var noting sync.Mutex
	return ordered.run(stepsAtOnce(s.boundRows()), func(name string, isShortcut bool) error {
		create := s.create
		if isShortcut {
			create = s.createEmpty
		}
		form, err := create(ctx, name)
		if err == nil {
			noting.Lock()
			defer noting.Unlock()
			s.made[name], s.madeFrom[name] = form, ordered.inputs[name]
		}
		return err
	})
}

// create runs beside other calls of itself, so it changes nothing in the session.
func (s *Session) create(ctx context.Context, name string) (_ form, err error) {
	relation, group := s.catalog[name], s.groups[name]
	relation.Name = name
	file, isKept := s.keptFile(name)
	switch {
	case isKept && len(s.kept.Attach(ctx, file)) == 0:
		return "", fmt.Errorf("%w: %s cannot be opened", errKeeping, file)
	case isKept:
		relation.Kind, relation.SQL = catalog.Lazy, "from "+file.Table(name)
	case group != nil:
		relation.SQL, err = group.fingerprints(ctx)
	case s.isGrouped(name):
		relation.Kind, relation.SQL = catalog.Lazy, s.groups[groupName(relation)].rowsOf(name)
	case isStored(name):
		relation.SQL, err = s.bind(ctx, name, anyFile)
		if table := storedTable(name); s.isBrief() && table != nil && table != schema.Tasks && s.HasRows(name) {
			relation.Kind = catalog.Computed // so that its files are opened once, and not by each reader
		}
	}
	if err == nil {
		statement, args := relation.CreateQuickly()
		_, err = s.db.ExecContext(ctx, statement, args...)
	}
	if err == nil && group != nil {
		if err = group.update(ctx, !isKept); err != nil {
			err = fmt.Errorf("%w: %w", errKeeping, err)
		}
	}
	return formOf(relation), err
}

func formOf(relation catalog.Relation) form {
	return map[catalog.Kind]form{catalog.Computed: asTable, catalog.Lazy: asView, catalog.Macro: asMacro}[relation.Kind]
}
