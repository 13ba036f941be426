package queries_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/bucket"
	"github.com/embers/embers/internal/bucket/buckettest"
	"github.com/embers/embers/internal/laketest"
)

func TestAnExportReplacesItsWindowsDaysAndLeavesTheOthers(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	lake, target := lakeOf(t, map[string]string{"0": batch(0, "first", time.Hour, time.Hour, nil)}), t.TempDir()
	export := func(since time.Time) {
		if done, err := openSince(t, lake, since).ExportParquet(t.Context(), target); err != nil || done.Files != 3 {
			t.Fatalf("wrote %+v: %v", done, err)
		}
	}
	export(time.Time{})
	// The window holds only a part of the first day, so it must leave that day's files alone.
	ingestNight(t, lake, map[string]string{
		"1": batch(1, "late", 20*time.Hour, time.Hour, nil), "2": batch(2, "second", day+time.Hour, time.Hour, nil),
	})
	export(midnight.Add(12 * time.Hour))

	session := laketest.Open(t, lake, "")
	got := laketest.Lines(t, session, fmt.Sprintf(`
		select name, runs.day - min(runs.day) over (), runs.day = charges.day,
			runs.cost_usd is not distinct from charges.cost_usd
		from '%[1]s/runs/*/*.parquet' as runs
		inner join '%[1]s/charges/*/*.parquet' as charges using (run_id)
		left join '%[1]s/findings/*/*.parquet' using (run_id)
		order by name`, target))
	if want := "[first|0|true|true second|1|true|true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnExportStaysOutOfTheLake(t *testing.T) {
	t.Parallel()
	lake := lakeOf(t, map[string]string{"0": batch(0, "first", time.Hour, time.Hour, nil)})
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(lake, link); err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{lake, link, filepath.Join(link, "new", "folder")} {
		_, err := openSince(t, lake, time.Time{}).ExportParquet(t.Context(), target)
		if !strings.Contains(fmt.Sprint(err), "is inside the lake") {
			t.Errorf("an export to %s: %v", target, err)
		}
	}
}

func TestAnExportReachesABucket(t *testing.T) {
	lake := lakeOf(t, map[string]string{"0": batch(0, "first", time.Hour, time.Hour, nil)})
	target := buckettest.Start(t, "gs").Upload(t, t.TempDir(), "results")
	if _, err := openSince(t, lake, time.Time{}).ExportParquet(t.Context(), target); err != nil {
		t.Fatal(err)
	}
	opened, err := bucket.Open(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	file, err := opened.Read(t.Context(), "runs/day="+midnight.Format(time.DateOnly)+"/data.parquet")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if content, err := io.ReadAll(file); err != nil || !bytes.HasSuffix(content, []byte("PAR1")) {
		t.Errorf("the day's runs are %d bytes, and no Parquet: %v", len(content), err)
	}
}
