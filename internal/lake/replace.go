package lake

import (
	"context"
	"fmt"
	"slices"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/schema"
)

// storedLane is the lane of the files that are in the lake already.
const storedLane = -1

// A replacement works out the change that adds staged files to a snapshot so
// that each key keeps one row: the one that its table says wins.
type replacement struct {
	*rewriter
	change
	stored, staged []stagedFile
	repeats        map[*schema.Table]*repeatFilter
}

// planReplacement starts DuckDB only if some row may have to go.
func (w *Writer) planReplacement(ctx context.Context, snapshot *Snapshot) (_ change, err error) {
	r := replacement{staged: w.staged, repeats: w.repeats}
	for _, file := range snapshot.Files {
		r.stored = append(r.stored, stagedFile{file, storedLane})
	}
	for _, file := range w.staged {
		r.added = append(r.added, file.File)
	}
	contested := slices.DeleteFunc(schema.Tables(), func(table *schema.Table) bool {
		return table.PartOfApp || len(r.rivals(table)) == 0
	})
	if len(contested)+len(snapshot.latest.PrunedBefore) == 0 {
		return r.change, nil
	}
	r.rewriter, err = w.lake.newRewriter(ctx)
	if err != nil {
		return r.change, err
	}
	defer r.close()
	if err := r.dropPruned(ctx, snapshot.latest.PrunedBefore); err != nil {
		return r.change, err
	}
	for _, table := range contested {
		if err := r.dropLosers(ctx, table); err != nil {
			return r.change, fmt.Errorf("replace rows of %s: %w", table.Name, err)
		}
	}
	return r.change, nil
}

// rivals returns a table's files that may share keys with others, the stored ones first.
func (r *replacement) rivals(table *schema.Table) []stagedFile {
	isOfOtherTable := func(file stagedFile) bool { return file.Table != table.Name }
	sharesNoKeysWith := func(others []stagedFile) func(stagedFile) bool {
		return func(file stagedFile) bool {
			mayShareKeys := func(other stagedFile) bool { return file.mayShareKeys(other.File, table) }
			return isOfOtherTable(file) || !slices.ContainsFunc(others, mayShareKeys)
		}
	}
	staged := slices.DeleteFunc(slices.Clone(r.staged), isOfOtherTable)
	stored := slices.DeleteFunc(slices.Clone(r.stored), sharesNoKeysWith(staged))
	hasCopies := slices.ContainsFunc(staged, func(file stagedFile) bool { return file.lane > 0 })
	if !hasCopies && !r.repeats[table].mayRepeat {
		staged = slices.DeleteFunc(staged, sharesNoKeysWith(stored))
	}
	return append(stored, staged...)
}

func (r *replacement) dropLosers(ctx context.Context, table *schema.Table) error {
	rivals := r.rivals(table)
	if len(rivals) == 0 {
		return nil
	}
	if err := r.findLosers(ctx, table, rivals); err != nil {
		return err
	}
	hits, err := duck.Collect[struct{ FileIndex int }](ctx, r.db, "select distinct file_index from losers order by 1")
	if err != nil {
		return err
	}
	for _, hit := range hits {
		lost := fmt.Sprintf("file_row_number in (select row_index from losers where file_index = %d)", hit.FileIndex)
		if err := r.dropRows(ctx, rivals[hit.FileIndex], lost); err != nil {
			return err
		}
	}
	if table == schema.Apps && len(hits) > 0 {
		return r.dropPartsOfLosers(ctx, rivals)
	}
	return nil
}

// findLosers fills the table losers. Staged files come after the stored ones, and win ties.
func (r *replacement) findLosers(ctx context.Context, table *schema.Table, rivals []stagedFile) error {
	files := make([]File, len(rivals))
	for i, rival := range rivals {
		files[i] = rival.File
	}
	scan, err := r.scan(ctx, files...)
	if err != nil {
		return err
	}
	// Stored files of tables with random keys overlap every new file, but few of their rows do.
	firstKey, isContested := duck.Identifier(table.Key[0]), "true"
	if stored := slices.IndexFunc(rivals, func(rival stagedFile) bool { return rival.lane != storedLane }); stored > 0 {
		staged, err := r.scan(ctx, files[stored:]...)
		if err != nil {
			return err
		}
		isContested = fmt.Sprintf("%[1]s is null or %[1]s in (select %[1]s from %s)", firstKey, staged)
	}
	order := "file_index desc, file_row_number"
	if len(table.Wins) > 0 {
		order = columnList(table.Wins, " desc nulls last") + ", " + order
	}
	_, err = r.db.ExecContext(ctx, fmt.Sprintf(`
		create or replace table losers as
		select file_index, file_row_number as row_index, %s as first_key
		from %s
		where %s
		qualify row_number() over (partition by %s order by %s) > 1`,
		firstKey, scan, isContested, columnList(table.Key, ""), order))
	return err
}

// dropPartsOfLosers drops the other tables' rows of the applications that lost.
func (r *replacement) dropPartsOfLosers(ctx context.Context, rivals []stagedFile) error {
	losers, err := duck.Collect[struct {
		FileIndex int
		FirstKey  string
	}](ctx, r.db, "select file_index, first_key from losers")
	if err != nil {
		return err
	}
	for _, table := range schema.Tables() {
		for _, file := range slices.Concat(r.stored, r.staged) {
			if !table.PartOfApp || file.Table != table.Name {
				continue
			}
			var lost []string
			for _, loser := range losers {
				of := rivals[loser.FileIndex]
				if of.lane == file.lane && of.IsOpen == file.IsOpen && file.MayHold(loser.FirstKey) {
					lost = append(lost, loser.FirstKey)
				}
			}
			if len(lost) == 0 {
				continue
			}
			if err := r.dropRows(ctx, file, isAmong("app_key", lost)); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropRows exchanges a file for one without the rows that meet the condition.
func (r *replacement) dropRows(ctx context.Context, file stagedFile, condition string) error {
	dropped, err := r.count(ctx, file.File, condition)
	if dropped == 0 {
		return err
	}
	if file.lane == storedLane {
		r.removed = append(r.removed, file.File)
	} else {
		r.added = without(r.added, []File{file.File})
	}
	if dropped == file.Rows {
		return nil
	}
	return r.addRewritten(ctx, file.File, "*", "("+condition+") is not true")
}

func (r *replacement) addRewritten(ctx context.Context, file File, columns, condition string) error {
	rewritten, err := r.rewrite(ctx, []File{file}, columns, condition)
	if err == nil {
		r.added, r.drafts = append(r.added, rewritten), append(r.drafts, rewritten)
	}
	return err
}
