package lake

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

const (
	// fileBudget is the memory that the rows of one new file may fill. A file is
	// sorted in memory and written at once; compaction makes larger ones.
	fileBudget = 24 << 20
	// writerBudget bounds the rows that wait for all files together.
	writerBudget = 96 << 20
)

// Writer gathers rows for one commit. It is safe for concurrent use.
type Writer struct {
	// MaskingID names the secret patterns that the rows are masked with.
	MaskingID string

	lake    *Lake
	repeats map[*schema.Table]*repeatFilter
	// flushing has a place for each file that may be written while rows are added.
	flushing chan struct{}

	waitingMutex sync.Mutex
	waiting      map[partition]*buffer
	waitingBytes int64

	stagedMutex sync.Mutex
	staged      []stagedFile
	// copies counts how often each application has been added.
	copies map[string]int
}

// A partition is the rows that may share a file.
type partition struct {
	table  *schema.Table
	month  string
	isOpen bool
	// lane is n for the n-th copy of an application in this commit. Copies never
	// share a file, so the lane and the key tell whose rows to drop.
	lane int
}

type buffer struct {
	batches [][]encode.Row
	blocks  encode.Blocks
	bytes   int64
}

// bufferOf copies the rows.
func bufferOf(table *schema.Table, rows []encode.Row) buffer {
	blocks := encode.Keep(table, rows)
	return buffer{[][]encode.Row{rows}, blocks, encode.Size(table, rows)}
}

func (b *buffer) add(more buffer) {
	*b = buffer{append(b.batches, more.batches...), append(b.blocks, more.blocks...), b.bytes + more.bytes}
}

type stagedFile struct {
	File
	lane int
}

// NewWriter starts a commit. Follow it with Commit or Abort.
func (l *Lake) NewWriter() *Writer {
	repeats := map[*schema.Table]*repeatFilter{}
	for _, table := range knownTables {
		repeats[table] = newRepeatFilter()
	}
	return &Writer{
		lake: l, repeats: repeats, flushing: make(chan struct{}, runtime.GOMAXPROCS(0)),
		waiting: map[partition]*buffer{}, copies: map[string]int{},
	}
}

// Add copies a slice of rows, such as []schema.Source, but not their maps and lists.
// The rows of an application go through [Writer.NewApp] instead.
func (w *Writer) Add(ctx context.Context, slice any) error {
	table, rows, err := encode.Rows(slice)
	if err != nil {
		return err
	}
	timeColumn, ok := table.Column(table.Time)
	if !ok {
		return fmt.Errorf("rows of %s need their application", table.Name)
	}
	for month, rows := range byMonth(w.repeats[table].pass(table, rows), &timeColumn) {
		if err := w.enqueue(ctx, partition{table: table, month: month}, bufferOf(table, rows)); err != nil {
			return err
		}
	}
	return nil
}

func byMonth(rows []encode.Row, timeColumn *schema.Column) map[string][]encode.Row {
	months := map[string][]encode.Row{}
	for len(rows) > 0 {
		at := rows[0].Time(timeColumn).UTC()
		start := time.Date(at.Year(), at.Month(), 1, 0, 0, 0, 0, time.UTC)
		month, end, count := start.Format(monthLayout), start.AddDate(0, 1, 0), 1
		for ; count < len(rows); count++ {
			if at := rows[count].Time(timeColumn); at.Before(start) || !at.Before(end) {
				break
			}
		}
		months[month], rows = append(months[month], rows[:count]...), rows[count:]
	}
	return months
}

// enqueue adds rows to their partition, and writes a file if a budget is spent.
func (w *Writer) enqueue(ctx context.Context, target partition, more buffer) error {
	w.waitingMutex.Lock()
	if w.waiting[target] == nil {
		w.waiting[target] = &buffer{}
	}
	full := w.waiting[target]
	full.add(more)
	w.waitingBytes += more.bytes
	if full.bytes < fileBudget && w.waitingBytes < writerBudget {
		w.waitingMutex.Unlock()
		return nil
	}
	for other, waiting := range w.waiting {
		if waiting.bytes > full.bytes {
			target, full = other, waiting
		}
	}
	delete(w.waiting, target)
	w.waitingBytes -= full.bytes
	// Under the lock, so that no more rows pile up while files wait for their turn.
	w.flushing <- struct{}{}
	defer func() { <-w.flushing }()
	w.waitingMutex.Unlock()
	return w.flush(ctx, target, *full)
}

func (w *Writer) flush(ctx context.Context, target partition, rows buffer) error {
	file, err := w.lake.stageRows(ctx, newFile(target.table, target.month, target.isOpen), target.table, rows)
	if err != nil {
		return err
	}
	w.stagedMutex.Lock()
	defer w.stagedMutex.Unlock()
	w.staged = append(w.staged, stagedFile{file, target.lane})
	return nil
}

// Commit adds the rows to the lake at once, replacing those that they win over.
// No other call may be under way.
func (w *Writer) Commit(ctx context.Context) error {
	defer w.Abort(ctx)
	if len(w.waiting)+len(w.staged) == 0 {
		return nil
	}
	if err := w.flushAll(ctx); err != nil {
		return err
	}
	committed, err := w.lake.commit(ctx, func(snapshot *Snapshot) (change, error) {
		planned, err := w.planReplacement(ctx, snapshot)
		switch {
		case snapshot.Commits == 0:
			planned.amend = func(next *manifest) { next.MaskingID = w.MaskingID }
		case snapshot.latest.MaskingID != w.MaskingID:
			planned.amend = func(next *manifest) { next.MaskingID = "" }
		}
		return planned, err
	})
	w.staged = slices.DeleteFunc(w.staged, func(file stagedFile) bool {
		return slices.Contains(committed.added, file.File)
	})
	if err != nil {
		return fmt.Errorf("commit to the lake %s: %w", w.lake.location, err)
	}
	return nil
}

func (w *Writer) flushAll(ctx context.Context) error {
	largestFirst := slices.SortedFunc(maps.Keys(w.waiting), func(a, b partition) int {
		return int(w.waiting[b].bytes - w.waiting[a].bytes)
	})
	var group errgroup.Group
	// More than the cores, since each file ends in a wait for the disk.
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, target := range largestFirst {
		rows := *w.waiting[target]
		group.Go(func() error { return w.flush(ctx, target, rows) })
	}
	clear(w.waiting)
	return group.Wait()
}

// Abort removes what was staged and not committed.
func (w *Writer) Abort(ctx context.Context) {
	for _, file := range w.staged {
		w.lake.discard(ctx, []File{file.File})
	}
	w.staged = nil
}
