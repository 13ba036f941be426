package queries_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/queries/internal/statement"
)

func TestShortcutsChangeNoRow(t *testing.T) {
	for name, source := range map[string]string{
		"skew":         laketest.Recorded("skewed-join"),
		"spill":        laketest.Recorded("spilling-sort"),
		"failure":      laketest.Recorded("executor-oom"),
		"cache":        laketest.Testdata("pipelines", "cached-once", "eventlog"),
		"log entries":  laketest.Testdata("fleet", "logging"),
		"bills":        laketest.Testdata("fleet", "billing"),
		"Glue records": laketest.Testdata("fleet", "glue"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lake := laketest.Ingest(t, source)
			quick, err := queries.Open(t.Context(), queries.Options{Lake: lake, IsThrowaway: true})
			if err != nil {
				t.Fatal(err)
			}
			defer quick.Close()
			full := laketest.Open(t, lake, "")
			full.TakeNoShortcuts()
			for _, view := range append(slices.Sorted(maps.Keys(quick.Probes())), "findings", "run_failures") {
				query := "from " + view
				got, want := laketest.Lines(t, quick, query), laketest.Lines(t, full, query)
				if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
					t.Errorf("%s has %q with shortcuts, and %q without", view, got, want)
				}
			}
		})
	}
}

// A broken probe would only cost time, so no other test would notice.
func TestEachProbeRunsAndReadsOnlyInputsOfItsView(t *testing.T) {
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("driver-oom")), "")
	inputs, err := session.SkimmedAndParsed(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for view, probe := range session.Probes() {
		if probe == "" {
			continue
		}
		laketest.Lines(t, session, probe)
		for _, table := range statement.Skim(probe).Tables {
			_, isRelation := inputs[table]
			if isRelation && !slices.Contains(inputs[view][0], table) {
				t.Errorf("%s does not read %s, so it would stay empty when that changes", view, table)
			}
		}
	}
}

func TestFindingsWaitForTheSizingOnlyIfAFixDependsOnIt(t *testing.T) {
	for log, isSized := range map[string]bool{"skewed-join": false, "spilling-sort": true} {
		session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded(log)), "")
		laketest.Expect(t, session, "select count(*) > 0 from findings", "true")
		if session.HasMade("advised_nodes") != isSized || session.HasMade("google_charges") {
			t.Errorf("%s: sized is not %v, or it looked at bills", log, isSized)
		}
	}
}

func TestAViewThatWasEmptyHasRowsInAWiderWindow(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Testdata("fleet", "logging"), laketest.Recorded("driver-oom"))
	session := openSince(t, lake, time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC))
	const query = "select exists (from log_streams), exists (from failure_clues)"
	laketest.Expect(t, session, query, "false|false")
	session.Widen()
	laketest.Expect(t, session, query, "true|true")
}
