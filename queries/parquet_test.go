package queries_test

import (
	"fmt"
	"testing"
	"time"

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
