// Package laketest gives tests real lakes, made by ingest and read by DuckDB.
package laketest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/schema"
)

// Testdata returns the absolute path of something in the project's testdata.
func Testdata(path ...string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", "testdata", filepath.Join(path...))
}

// Recorded returns the event log folder of a recorded run, such as skewed-join.
func Recorded(name string) string { return Testdata("recorded", name, "eventlog") }

// Folder writes files, given by their relative paths, into a new folder.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Ingest reads the sources into a new lake and returns its folder.
func Ingest(t testing.TB, sources ...string) string {
	t.Helper()
	lake := filepath.Join(t.TempDir(), "lake")
	if _, err := ingest.Run(t.Context(), ingest.Options{Sources: sources, Lake: lake}); err != nil {
		t.Fatal(err)
	}
	return lake
}

// Crowd adds so many runs at one time that the lake counts as large. A test stays quick if it prices none of them.
func Crowd(ctx context.Context, location string, at time.Time) error {
	records := make([]schema.PlatformRun, 50_001)
	for i := range records {
		id := fmt.Sprint("crowd-", i)
		records[i] = schema.PlatformRun{
			RecordID: id, PlatformRunID: id, Origin: "record", Platform: "glue", Name: "crowd", CreatedAt: at,
		}
	}
	store, err := lake.Open(ctx, location, config.Engine{})
	if err != nil {
		return err
	}
	writer := store.NewWriter()
	return errors.Join(writer.Add(ctx, records), writer.Commit(ctx), store.Close())
}

// Open opens a lake until the test ends. configYAML is the text of embers.yaml, if any.
func Open(t testing.TB, lake, configYAML string) *queries.Session {
	t.Helper()
	config := filepath.Join(Folder(t, map[string]string{"embers.yaml": configYAML}), "embers.yaml")
	session, err := queries.Open(t.Context(), queries.Options{Lake: lake, Config: config})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// Rows runs a query and returns its rows as [duck.Collect] does.
func Rows[Row any](t testing.TB, session *queries.Session, query string, args ...any) []Row {
	t.Helper()
	rows, err := duck.Collect[Row](t.Context(), session, query, args...)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return rows
}
