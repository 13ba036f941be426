package lake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

// stage makes a file in staging. write fills the local path and sets the
// entry's rows and bounds.
func (l *Lake) stage(ctx context.Context, file File, write func(localPath string, entry *File) error) (File, error) {
	localPath, err := l.store.draftPath(file.stagedPath())
	if err == nil {
		err = write(localPath, &file)
	}
	if err == nil {
		err = file.measure(localPath)
	}
	if err == nil {
		err = l.store.publish(ctx, file.stagedPath())
	}
	if err != nil {
		l.discard(ctx, []File{file})
		return File{}, fmt.Errorf("write to the lake %s: %w", l.location, err)
	}
	return file, nil
}

// stageRows sorts the rows, stages them as one file, and releases them.
func (l *Lake) stageRows(ctx context.Context, file File, table *schema.Table, waiting buffer) (File, error) {
	defer waiting.blocks.Release()
	rows := slices.Concat(waiting.batches...)
	encode.Sort(table, rows)
	return l.stage(ctx, file, func(localPath string, entry *File) error {
		entry.describe(table, rows)
		out, err := os.Create(localPath)
		if err != nil {
			return err
		}
		return errors.Join(encode.Write(out, table, rows), out.Close())
	})
}

// describe sets the entry's row count and bounds from its sorted rows.
func (f *File) describe(table *schema.Table, rows []encode.Row) {
	f.Rows = int64(len(rows))
	if key, _ := table.Column(table.Key[0]); key.Type == schema.Text {
		// As the encoder stores them, and so that the manifest stays valid JSON.
		f.MinKey = strings.ToValidUTF8(rows[0].Text(&key), "\uFFFD")
		f.MaxKey = strings.ToValidUTF8(rows[len(rows)-1].Text(&key), "\uFFFD")
	}
	if table.PartOfApp {
		f.boundByAppKeys()
		return
	}
	timeColumn, _ := table.Column(table.Time)
	if table.Key[0] == table.Time {
		rows = []encode.Row{rows[0], rows[len(rows)-1]}
	}
	for i, row := range rows {
		at := row.Time(&timeColumn).UTC().Truncate(storedPrecision)
		if i == 0 || at.Before(f.MinAt) {
			f.MinAt = at
		}
		if i == 0 || at.After(f.MaxAt) {
			f.MaxAt = at
		}
	}
}

func (l *Lake) awaitPublished(files []File) error {
	return sideBySide(files, func(_ int, file File) error {
		return l.store.awaitPublished(file.stagedPath())
	})
}
