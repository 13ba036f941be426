package lake

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/embers/embers/schema"
)

const (
	// A merged file stays within both, so that it sorts in memory and is quick to fetch.
	mergedBytes = 64 << 20
	mergedRows  = 1_000_000
	// crowdedAt small files in one month of a table make an ingest compact.
	crowdedAt = 16
	// In passing, an ingest merges passingTimes the rows that it added, or else passingRows.
	passingTimes, passingRows = 2, 250_000
	// bytesPerCommit bounds the work that an interrupted compaction loses.
	bytesPerCommit = 1 << 30
)

// Compaction counts what was done.
type Compaction struct {
	// MergedFiles were replaced by WrittenFiles.
	MergedFiles  int64 `json:"merged_files"`
	WrittenFiles int64 `json:"written_files"`
	// ClearedFiles are old trash, staged files and manifests.
	ClearedFiles int64 `json:"cleared_files"`
}

// A merge makes one file of several.
type merge struct {
	inputs      []File
	bytes, rows int64
	output      File
}

// Compact merges small files, and clears away what no command can need any more.
func (l *Lake) Compact(ctx context.Context) (Compaction, error) {
	return l.compact(ctx, func(snapshot *Snapshot) []merge { return planMerges(snapshot.Files) })
}

// CompactSome is Compact with its work in proportion to what was added since an earlier version, so that a small
// night does not pay for a large one. The work goes to the newest files of the fullest merges.
func (l *Lake) CompactSome(ctx context.Context, earlier *Snapshot) (Compaction, error) {
	return l.compact(ctx, func(snapshot *Snapshot) (chosen []merge) {
		spare := max(passingTimes*(countRows(snapshot.Files)-countRows(earlier.Files)), passingRows)
		for _, next := range planMerges(snapshot.Files) {
			for next.rows > spare {
				oldest := next.inputs[0]
				next = merge{inputs: next.inputs[1:], bytes: next.bytes - oldest.Bytes, rows: next.rows - oldest.Rows}
			}
			if len(next.inputs) > 1 {
				chosen, spare = append(chosen, next), spare-next.rows
			}
		}
		return chosen
	})
}

func countRows(files []File) (rows int64) {
	for _, file := range files {
		rows += file.Rows
	}
	return rows
}

// IsCrowded reports whether some month of a table has many small files.
func (s *Snapshot) IsCrowded() bool {
	merges := planMerges(s.Files)
	return len(merges) > 0 && len(merges[0].inputs) >= crowdedAt
}

func (l *Lake) compact(ctx context.Context, plan func(*Snapshot) []merge) (done Compaction, _ error) {
	snapshot, err := l.filledSnapshot(ctx)
	if err != nil {
		return done, err
	}
	for merges := plan(snapshot); len(merges) > 0; {
		var count int
		for left := int64(bytesPerCommit); count < len(merges) && left > 0; count++ {
			left -= merges[count].bytes
		}
		if err := l.commitMerges(ctx, merges[:count], &done); err != nil {
			return done, fmt.Errorf("compact the lake %s: %w", l.location, err)
		}
		merges = merges[count:]
	}
	done.ClearedFiles, err = l.sweep(ctx, time.Now().Add(-keepFor))
	if err != nil {
		return done, fmt.Errorf("clear old files from the lake %s: %w", l.location, err)
	}
	return done, nil
}

// planMerges packs neighbouring small files together, and returns the merges with the most files first.
func planMerges(files []File) []merge {
	small := map[string][]File{}
	for _, file := range files {
		if tableNamed(file.Table) != nil && file.Bytes < mergedBytes/2 && file.Rows < mergedRows/2 {
			group := fmt.Sprint(file.Table, "/", file.Month, "/", file.IsOpen)
			small[group] = append(small[group], file)
		}
	}
	var merges []merge
	for _, group := range slices.Sorted(maps.Keys(small)) {
		slices.SortStableFunc(small[group], func(a, b File) int { return a.MinAt.Compare(b.MinAt) })
		var next merge
		for _, file := range small[group] {
			if next.bytes+file.Bytes > mergedBytes || next.rows+file.Rows > mergedRows {
				merges, next = append(merges, next), merge{}
			}
			next = merge{inputs: append(next.inputs, file), bytes: next.bytes + file.Bytes, rows: next.rows + file.Rows}
		}
		merges = append(merges, next)
	}
	slices.SortStableFunc(merges, func(a, b merge) int { return cmp.Compare(len(b.inputs), len(a.inputs)) })
	return slices.DeleteFunc(merges, func(m merge) bool { return len(m.inputs) < 2 })
}

// commitMerges writes before it plans, so that a lost race costs only the merges
// whose files the winner replaced.
func (l *Lake) commitMerges(ctx context.Context, merges []merge, done *Compaction) error {
	rewriter, err := l.newRewriter(ctx)
	if err != nil {
		return err
	}
	defer rewriter.close()
	var staged []File
	defer func() { l.discard(ctx, staged) }()
	for i := range merges {
		merges[i].output, err = rewriter.merge(ctx, merges[i].inputs)
		if merges[i].output.Name != "" {
			staged = append(staged, merges[i].output)
		}
		if err != nil {
			return err
		}
	}
	committed, err := l.commit(ctx, func(snapshot *Snapshot) (planned change, _ error) {
		live := namesOf(snapshot.Files)
		isGone := func(input File) bool { return !live[input.Name] }
		for _, m := range merges {
			if !slices.ContainsFunc(m.inputs, isGone) {
				planned.added, planned.removed = append(planned.added, m.output), append(planned.removed, m.inputs...)
			}
		}
		return planned, nil
	})
	staged = without(staged, committed.added)
	done.MergedFiles += int64(len(committed.removed))
	done.WrittenFiles += int64(len(committed.added))
	return err
}

func (r *rewriter) merge(ctx context.Context, inputs []File) (File, error) {
	ctx, release := context.WithCancel(ctx) // lets a bucket's cache drop the inputs
	defer release()
	// A commit may move an input to the trash while it is read, so try again there.
	for triesLeft := 2; ; triesLeft-- {
		output, err := r.rewrite(ctx, inputs, "*", "true")
		if err == nil {
			return output, r.lake.awaitPublished([]File{output}) // the upload ends with ctx
		}
		if triesLeft == 0 || ctx.Err() != nil {
			return File{}, err
		}
	}
}

// tableNamed returns nil for a table that only a later embers knows.
func tableNamed(name string) *schema.Table {
	for _, table := range knownTables {
		if table.Name == name {
			return table
		}
	}
	return nil
}

var knownTables = schema.Tables()
