package queries

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/kept"
)

// segment is a kept file with a group's rows for some units. Its name has the group's recipe and the units' days.
type segment struct {
	File kept.File
	// Units counts those that it has, and Used those that this window takes from it.
	Units, Used int
}

// segmentUnits is a segment's table of fingerprints.
const segmentUnits = "segment_units"

// batchUnits bounds the memory that computing takes. A segment has several batches, since a scan takes memory for each
// segment that it reads.
var batchUnits = 4000

const batchesPerSegment = 4

// maxThinSegments is how many segments of under a batch are borne, before the next one takes in their rows.
var maxThinSegments = 6

// days is a span of dates, as text that sorts.
type days struct{ First, Last string }

const daysColumns = "min(strftime(day, '%Y%m%d')) as first, max(strftime(day, '%Y%m%d')) as last"

func daysOf(file kept.File) days {
	parts := append(strings.Split(string(file), "-"), "", "")
	return days{parts[1], parts[2]}
}

func (d days) overlaps(other days) bool { return d.First <= other.Last && other.First <= d.Last }
func (d days) holds(other days) bool    { return d.First <= other.First && other.Last <= d.Last }

// update finds or computes the group's rows for every unit in the table of fingerprints.
func (g *group) update(ctx context.Context, hasInputs bool) error {
	store := g.session.kept
	spans, err := duck.Collect[days](ctx, g.session.db, "select "+daysColumns+" from "+g.name)
	if err != nil {
		return err
	}
	window := spans[0]
	isOutside := func(file kept.File) bool { return !daysOf(file).overlaps(window) }
	if hasInputs {
		store.fetchShared(ctx, g.recipe, isOutside)
	}
	files := store.Attach(ctx, slices.DeleteFunc(store.List(g.recipe), isOutside)...)
	for {
		missing, err := g.assign(ctx, files)
		if err != nil {
			return err
		}
		if missing == 0 && len(files) > 0 {
			store.share(ctx, g.segments)
			return nil
		}
		if !hasInputs {
			return errSegmentGone
		}
		thin := slices.DeleteFunc(slices.Clone(g.segments), func(found segment) bool {
			return found.Used >= batchUnits || !window.holds(daysOf(found.File))
		})
		if len(thin) < maxThinSegments {
			thin = nil
		}
		added, err := g.addSegment(ctx, thin)
		if err != nil {
			return err
		}
		for _, merged := range thin {
			store.discard(ctx, merged.File)
			files = slices.DeleteFunc(files, func(file kept.File) bool { return file == merged.File })
		}
		files = append(files, added)
	}
}

// homes is the table that has, for each unit, the file with its rows or NULL.
func (g *group) homes() string { return g.name + "_homes" }

// assign gives each unit a segment that has its fingerprint, and counts those that are left.
func (g *group) assign(ctx context.Context, files []kept.File) (missing int, _ error) {
	offers := "select null::varchar as file, null::ubigint as fingerprint where false"
	for _, file := range files {
		offers += fmt.Sprintf("\nunion all select %s, fingerprint from %s",
			duck.Quote(string(file)), file.Table(segmentUnits))
	}
	_, err := g.session.db.ExecContext(ctx, fmt.Sprintf(`
		create or replace table %s as
		select unit, day, fingerprint, min(file) as file from %s left join (%s) using (fingerprint) group by all`,
		g.homes(), g.name, offers))
	if err != nil {
		return 0, err
	}
	g.segments, err = duck.Collect[segment](ctx, g.session.db, fmt.Sprintf(`
		select file, count(*) as units, count(unit) as used
		from (%s) left join %s using (file, fingerprint)
		group by file order by file`, offers, g.homes()))
	if err != nil {
		return 0, err
	}
	if len(g.segments) == 0 && len(files) > 0 {
		g.segments = []segment{{File: files[0]}} // with no unit at all, it still gives the columns
	}
	err = g.session.db.QueryRowContext(ctx, "select count(*) from "+g.homes()+" where file is null").Scan(&missing)
	return missing, err
}

// entriesPerUnit is how many log entries take as much room in a batch as a unit does.
const entriesPerUnit = 250

// batch is the number that the units of one batch share.
type batch struct{ Batch int }

// planBatches numbers the batches of the next segment, in a table of its units. With no unit at all,
// an empty batch gives the columns.
func (g *group) planBatches(ctx context.Context, table string) ([]batch, error) {
	weights := "select null::varchar as unit, 0 as weight"
	if g.readsLogs() {
		weights = fmt.Sprintf(
			"select run_id as unit, sum(entry_count) // %d as weight from log_placements group by unit", entriesPerUnit)
	}
	_, err := g.session.db.ExecContext(ctx, fmt.Sprintf(`
		create or replace table %s as
		select unit, day, fingerprint, ((sum(greatest(weight, 1)) over (order by day, unit) - 1) // %d)::bigint as batch
		from %s left join (%s) using (unit)
		where file is null
		order by day, unit limit %d`, table, batchUnits, g.homes(), weights, batchesPerSegment*batchUnits))
	if err != nil {
		return nil, err
	}
	batches, err := duck.Collect[batch](ctx, g.session.db, "select distinct batch from "+table+" order by batch")
	if len(batches) == 0 {
		batches = []batch{{}}
	}
	return batches, err
}

// addSegment computes the next of the missing units, and keeps them with the rows of some segments.
func (g *group) addSegment(ctx context.Context, merged []segment) (kept.File, error) {
	next := g.name + "_next"
	batches, err := g.planBatches(ctx, next)
	if err != nil {
		return "", err
	}
	var names []string
	for _, thin := range merged {
		names = append(names, string(thin.File))
	}
	spans, err := duck.Collect[days](ctx, g.session.db, fmt.Sprintf(
		"select %s from (select day from %s union all select day from %s where file in %s)",
		daysColumns, next, g.homes(), duck.List(names)))
	if err != nil {
		return "", err
	}
	store, file := g.session.kept, kept.Named(g.recipe, spans[0].First, spans[0].Last, rand.Text())
	err = store.Write(ctx, file, func(add kept.Add) error {
		for _, row := range batches {
			units := fmt.Sprintf("from %s where batch = %d", next, row.Batch)
			err := g.computeBatch(ctx, units, func(selects map[string]string) error {
				for name := range selects {
					for _, thin := range merged {
						selects[name] += "\nunion all by name " + g.usedRows(name, thin)
					}
				}
				merged = nil
				return add(selects)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && len(store.Attach(ctx, file)) == 0 {
		err = fmt.Errorf("%s is gone", file)
	}
	return file, err
}

func (g *group) usedRows(table string, found segment) string {
	rows := "from " + found.File.Table(table)
	if found.Used == found.Units {
		return rows
	}
	return fmt.Sprintf("%s where fingerprint in (select fingerprint from %s where file = %s)",
		rows, g.homes(), duck.Quote(string(found.File)))
}

// rowsOf returns a select of all of a member's rows.
func (g *group) rowsOf(member string) string {
	var parts []string
	for i, found := range g.segments {
		if found.Used > 0 || i == 0 {
			parts = append(parts, g.usedRows(member, found))
		}
	}
	return "select * exclude (fingerprint) from (" + strings.Join(parts, "\nunion all ") + ")"
}
