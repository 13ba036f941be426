package lake

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

// AppWriter gathers the rows of one application attempt, which enter the commit
// together or not at all. A small application waits in memory and then shares
// files with others; a large one spills to files of its own.
type AppWriter struct {
	writer  *Writer
	month   string
	waiting map[*schema.Table]buffer
	// spilling writes one file at a time, beside the reading of the log.
	spilling errgroup.Group
	spilled  []File
}

// NewApp starts on the application with the given key. Follow it with Finish or Discard.
func (w *Writer) NewApp(appKey string) *AppWriter {
	return &AppWriter{writer: w, month: startOfApp(appKey).Format(monthLayout), waiting: map[*schema.Table]buffer{}}
}

// Add copies a slice of rows, such as []schema.Task, but not their maps and lists.
func (a *AppWriter) Add(ctx context.Context, slice any) error {
	table, rows, err := encode.Rows(slice)
	if err != nil || len(rows) == 0 {
		return err
	}
	if !isOfApp(table) {
		return fmt.Errorf("rows of %s are no part of an application", table.Name)
	}
	waiting := a.waiting[table]
	waiting.add(bufferOf(table, rows))
	a.waiting[table] = waiting
	if waiting.bytes < fileBudget {
		return nil
	}
	delete(a.waiting, table)
	if err := a.spilling.Wait(); err != nil {
		return err
	}
	a.spilling.Go(func() error {
		file, err := a.writer.lake.stageRows(ctx, newFile(table, a.month, false), table, waiting)
		if err == nil {
			a.spilled = append(a.spilled, file)
		}
		return err
	})
	return nil
}

// Finish hands the application to the commit. After an error, abort the commit.
func (a *AppWriter) Finish(ctx context.Context, app schema.App) error {
	if err := cmp.Or(a.Add(ctx, []schema.App{app}), a.spilling.Wait()); err != nil {
		a.Discard(ctx)
		return err
	}
	w := a.writer
	w.stagedMutex.Lock()
	lane := w.copies[app.AppKey]
	w.copies[app.AppKey]++
	for _, file := range a.spilled {
		file.IsOpen = !app.IsComplete
		w.staged = append(w.staged, stagedFile{file, lane})
	}
	w.stagedMutex.Unlock()
	a.spilled = nil
	for table, waiting := range a.waiting {
		if err := w.enqueue(ctx, partition{table, a.month, !app.IsComplete, lane}, waiting); err != nil {
			return err
		}
	}
	return nil
}

// Discard drops the rows of an application that was not finished.
func (a *AppWriter) Discard(ctx context.Context) {
	_ = a.spilling.Wait() // a file that failed has been removed
	a.writer.lake.discard(ctx, a.spilled)
}

func isOfApp(table *schema.Table) bool { return table.PartOfApp || table == schema.Apps }
