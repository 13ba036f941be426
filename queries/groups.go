package queries

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/schema"
)

// A view with the mark "per run: NAME" promises that a run's rows depend only on that run's rows of its inputs. The
// views of one NAME are a group. Each run gets a fingerprint of its rows in all that the group reads, and the group
// is computed only for the runs whose fingerprint no kept segment has. The other units are the app and the file.
type group struct {
	session *Session
	// name is that of its table of fingerprints.
	name string
	// units is the view that lists each unit, with the keys by which a row belongs to it.
	unit, units string
	// members are its views, and the steps on the way to them.
	members steps
	// inputs are the tables that the members read.
	inputs []string
	// recipe begins the names of its segments.
	recipe   string
	segments []segment
}

// fewestGroupedRows is the size of a window below which planning takes most of the time, so groups save none.
var fewestGroupedRows int64 = 200_000

var (
	// errKeeping marks a failure that computing without the cache either avoids, or meets again.
	errKeeping = errors.New("keep results")
	// errSegmentGone says that the window's kept results count on a segment that has been deleted since.
	errSegmentGone = errors.New("a segment is gone")
)

// readsGroup reads the plans of all the lake, however small the window.
const readsGroup = "reads"

func (s *Session) isGrouped(name string) bool {
	group := s.catalog[name].Group
	if s.kept == nil || group == "" {
		return false
	}
	if group == readsGroup && s.rowsSince(s.snapshot.FilesOf(schema.PlanNodes), time.Time{}) >= fewestGroupedRows {
		return true
	}
	return s.boundRows() >= fewestGroupedRows
}

func groupName(member catalog.Relation) string { return member.Group + "_per_" + member.Unit }

// groupOf returns the name of a view's group.
func (s *Session) groupOf(view catalog.Relation) string {
	g := &group{session: s, name: groupName(view), unit: view.Unit, units: view.Unit + "_units"}
	if ownUnits := view.Group + "_units"; s.catalog.IsTable(ownUnits) {
		g.units = ownUnits
	}
	if s.groups[g.name] == nil {
		g.recipe = s.recipe(slices.DeleteFunc(s.catalog.Names(), func(name string) bool {
			return !g.mayHave(name) && !s.catalog.IsMacro(name)
		}))
		s.groups[g.name] = g
	}
	return g.name
}

func (g *group) mayHave(name string) bool {
	relation := g.session.catalog[name]
	return relation.Unit == g.unit && (relation.Group == "" || groupName(relation) == g.name)
}

// prerequisites finds out what the group has and reads, and returns what must be made before it.
func (g *group) prerequisites(ctx context.Context) ([]string, error) {
	s := g.session
	isOutside := func(name string) bool { return groupName(s.catalog[name]) != g.name }
	all, err := inOrder(slices.DeleteFunc(s.catalog.Names(), isOutside), isNever, func(name string) ([]string, error) {
		if g.mayHave(name) || s.catalog.IsMacro(name) {
			return s.inputs(ctx, name)
		}
		return nil, nil
	})
	g.members, g.inputs = steps{inputs: all.inputs}, nil
	needed := []string{g.units}
	for _, name := range all.names {
		switch {
		case g.mayHave(name):
			g.members.names = append(g.members.names, name)
		case s.catalog.IsMacro(name):
			needed = append(needed, name)
		default:
			g.inputs = append(g.inputs, name)
		}
	}
	needed = append(needed, slices.DeleteFunc(slices.Clone(g.inputs), isReadByFile)...)
	if g.readsLogs() {
		needed = append(needed, "log_streams")
	}
	return slices.Concat(needed, g.fingerprinted()), err
}

// readsLogs says that log entries are an input. They come only through run_logs, so log_placements is then one too.
func (g *group) readsLogs() bool { return slices.Contains(g.inputs, schema.LogEntries.Name) }

// isReadByFile says that a batch binds only its own files of an input, so that a bucket's others are not fetched.
func isReadByFile(input string) bool {
	return input == schema.LogEntries.Name || hashedTables[input] != nil
}

// fingerprinted returns the inputs, with digests in place of those that would take long to read.
func (g *group) fingerprinted() (names []string) {
	for _, name := range g.inputs {
		switch {
		case isReadByFile(name): // a file never changes, and log_placements has the digests of log entries
		case slices.Contains(hashedTables[hashedAppRows], storedTable(name)):
			names = append(names, "app_digests")
		default:
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// fingerprints returns a select of each unit's fingerprint. An input with no key counts whole for every unit.
func (g *group) fingerprints(ctx context.Context) (string, error) {
	digests := []string{"select distinct unit, '' as input, 0 as digest from " + g.units}
	for _, input := range g.fingerprinted() {
		key, err := g.keyOf(ctx, input)
		if err != nil {
			return "", err
		}
		digests = append(digests, fmt.Sprintf(`
			select unit, '%[1]s', sum(digest)
			from (select distinct unit, %[2]s as key from %[3]s)
			inner join (select %[2]s as key, sum(hash(entry)) as digest from %[1]s as entry group by all) using (key)
			group by unit`, input, key, g.units))
	}
	return fmt.Sprintf(`
		select unit, day, hash(unit, sum(hash(input, digest))) as fingerprint
		from (%s)
		inner join (select unit, coalesce(min(unit_at), 'epoch')::date as day from %s group by unit) using (unit)
		group by unit, day`, strings.Join(digests, "\nunion all"), g.units), nil
}

const noKey = "true"

// keyOf returns the first column of the units that a table has too, or noKey.
func (g *group) keyOf(ctx context.Context, table string) (string, error) {
	keys, err := g.session.db.Columns(ctx, g.units)
	if err != nil {
		return "", err
	}
	columns, err := g.session.db.Columns(ctx, table)
	for _, key := range keys {
		if slices.Contains(columns, key) {
			return key, nil
		}
	}
	return noKey, err
}

// computeBatch makes the members for some units, in a schema whose tables have only those units' rows.
// It gives use a select of each member's rows, with their fingerprints.
func (g *group) computeBatch(ctx context.Context, units string, use func(selects map[string]string) error) error {
	db, schema := g.session.db, g.name+"_batch"
	defer func() { _, _ = db.ExecContext(context.WithoutCancel(ctx), "drop schema if exists "+schema+" cascade") }()
	chosen := schema + ".chosen_units"
	_, err := db.ExecContext(ctx, fmt.Sprintf(
		"create schema %s; create table %s as from %s inner join (%s) using (unit)", schema, chosen, g.units, units))
	if err != nil {
		return err
	}
	names := slices.Concat(g.inputs, g.members.names)
	all := steps{names: names, inputs: g.members.inputs, goals: names}
	err = all.run(stepsAtOnce(0), func(name string, _ bool) (err error) {
		relation := g.session.catalog[name]
		if slices.Contains(g.inputs, name) {
			relation, err = g.narrowed(ctx, name, chosen)
		}
		if err != nil {
			return err
		}
		statement, args := relation.CreateQuickly()
		return db.ExecIn(ctx, schema, statement, args...)
	})
	if err != nil {
		return err
	}
	selects := map[string]string{segmentUnits: "select distinct fingerprint from " + chosen}
	for _, name := range g.members.names {
		if g.session.catalog[name].Group == "" {
			continue
		}
		key, err := g.keyOf(ctx, schema+"."+name)
		if err != nil {
			return err
		}
		selects[name] = fmt.Sprintf("from %s.%s inner join (select distinct %s, fingerprint from %s) using (%[3]s)",
			schema, name, key, chosen)
	}
	return use(selects)
}

// narrowed returns an input as it is for the units in a table.
func (g *group) narrowed(ctx context.Context, input, chosen string) (narrow catalog.Relation, err error) {
	narrow = catalog.Relation{Name: input, Kind: catalog.Lazy, SQL: "from main." + input}
	if isReadByFile(input) {
		ownFiles := "select unit from query_table($1)"
		if input == schema.LogEntries.Name {
			ownFiles = lookups.SQL("log_files")
		}
		files, err := duck.Collect[struct{ Unit string }](ctx, g.session.db, ownFiles, chosen)
		if err != nil {
			return narrow, err
		}
		narrow.SQL, err = g.session.bind(ctx, input, func(file lake.File) bool {
			return slices.Contains(files, struct{ Unit string }{file.Name})
		})
		return narrow, err
	}
	key, err := g.keyOf(ctx, input)
	if key != noKey {
		narrow.Kind, narrow.SQL = catalog.Computed, fmt.Sprintf("%s semi join %s using (%s)", narrow.SQL, chosen, key)
	}
	return narrow, err
}
