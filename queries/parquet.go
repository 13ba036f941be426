package queries

import (
	"context"
	"embed"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/embers/embers/internal/bucket"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/outfile"
	"github.com/embers/embers/internal/scratch"
	"github.com/embers/embers/internal/sqlfile"
)

//go:embed exports
var exportFiles embed.FS

// Exported says what [Session.ExportParquet] wrote.
type Exported struct {
	Days  int `json:"days"`
	Files int `json:"files"`
}

// ExportParquet writes runs, findings and charges to a folder or bucket, as VIEW/day=YYYY-MM-DD/data.parquet.
// It replaces the days that the window has whole, and leaves the others, so that history adds up.
func (s *Session) ExportParquet(ctx context.Context, target string) (done Exported, _ error) {
	put, err := s.exportTo(ctx, target)
	if err != nil {
		return done, err
	}
	defer put.Close()
	draft, err := scratch.Folder(s.settings.SpillDir, "export")
	if err != nil {
		return done, err
	}
	defer draft.Close()
	days, err := duck.Collect[struct{ Day time.Time }](ctx, s, lookups.SQL("whole_days"))
	if err != nil {
		return done, err
	}
	for _, view := range sqlfile.MustLoad(exportFiles, "exports") {
		for _, row := range days {
			day, local := row.Day.Format(time.DateOnly), filepath.Join(draft.Path, "data.parquet")
			rows, err := s.Stream(ctx, "select * exclude (day) from (\n"+view.SQL+"\n) where day = "+duck.Quote(day))
			if err != nil {
				return done, err
			}
			if err := errors.Join(rows.WriteParquet(local), rows.Close()); err != nil {
				return done, err
			}
			if err := put.Upload(ctx, path.Join(view.Name, "day="+day, "data.parquet"), local); err != nil {
				return done, err
			}
			done.Files++
		}
	}
	done.Days = len(days)
	return done, nil
}

// uploader is a folder or a bucket.
type uploader interface {
	Upload(ctx context.Context, name, localPath string) error
	io.Closer
}

func (s *Session) exportTo(ctx context.Context, target string) (uploader, error) {
	if err := outfile.CheckOutside(target, s.lake.Location()); err != nil {
		return nil, err
	}
	if bucket.IsURL(target) {
		return bucket.Open(ctx, target)
	}
	return folder(target), nil
}

type folder string

func (f folder) Upload(_ context.Context, name, localPath string) error {
	target := filepath.Join(string(f), name)
	source, err := os.Open(localPath)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return outfile.Write(target, "", func(out io.Writer) error {
		_, err := io.Copy(out, source)
		return err
	})
}

func (folder) Close() error { return nil }
