package reports_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

func batchEntry(batch string, at time.Time, severity, text string) string {
	return fmt.Sprintf(`{"insertId":"%[1]s-%[2]d","timestamp":%[3]q,"severity":%q,"textPayload":%q,`+
		`"logName":"projects/p/logs/dataproc.googleapis.com%%2Foutput","resource":{"type":"cloud_dataproc_batch",`+
		`"labels":{"project_id":"p","location":"us-central1","batch_id":%[1]q}}}`+"\n",
		batch, at.UnixMilli(), at.Format(time.RFC3339Nano), severity, text)
}

func TestKeptMessagesFollowLateEntriesAndNewRuns(t *testing.T) {
	t.Parallel()
	const enoughToKeep = 200_000
	start := time.Date(2026, 11, 2, 0, 0, 0, 0, time.UTC)
	var first strings.Builder
	for line := range enoughToKeep {
		first.WriteString(batchEntry("talkative", start.Add(time.Duration(line)*time.Millisecond), "INFO", "working"))
	}
	first.WriteString(batchEntry("quiet", start, "WARNING", "the disk is slow"))
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{"first.json": first.String()}))
	options, settings := reports.Options{Lake: lake, KeepsResults: true}, fmt.Sprintf("cache_dir: %q", t.TempDir())
	write(t, options, settings)

	next := laketest.Folder(t, map[string]string{
		"late.json": batchEntry("talkative", start.Add(4*time.Minute), "ERROR", "the table is gone"),
		"new.json":  batchEntry("newcomer", start.AddDate(0, 0, 1), "WARNING", "the schema has changed"),
	})
	if _, err := ingest.Run(t.Context(), ingest.Options{Sources: []string{next}, Lake: lake}); err != nil {
		t.Fatal(err)
	}
	kept, fresh := write(t, options, settings), write(t, reports.Options{Lake: lake}, "")
	for run, message := range map[string]string{
		"talkative": "the table is gone", "quiet": "the disk is slow", "newcomer": "the schema has changed",
	} {
		page := kept.named("runs/" + run)[0]
		kept.expectText(t, page, message)
		if kept.files[page] != fresh.files[page] {
			t.Errorf("%s differs from the page that is made with no cache", page)
		}
	}
}

func TestAFloodOfErrorsKeepsItsEndsAndSaysSo(t *testing.T) {
	t.Parallel()
	const notice = "only their first and last 50,000 lines"
	start := time.Date(2026, 11, 2, 0, 0, 0, 0, time.UTC)
	var entries strings.Builder
	for line := range 100_100 {
		message := cmp.Or(map[int]string{0: "it begins", 50_050: "midway", 100_099: "it ends"}[line], "reset")
		entries.WriteString(batchEntry("flood", start.Add(time.Duration(line)*time.Millisecond), "ERROR", message))
	}
	for line := range 100_100 { // as many lines, but few errors
		severity := cmp.Or(map[int]string{0: "ERROR"}[line%20], "INFO")
		entries.WriteString(batchEntry("quiet", start.Add(time.Duration(line)*time.Millisecond), severity, "a row"))
	}
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{"log.json": entries.String()}))
	report := write(t, reports.Options{Lake: lake}, "")
	flood, quiet := report.named("runs/flood")[0], report.named("runs/quiet")[0]
	report.expectText(t, flood, "it begins", "it ends", notice)
	report.expectText(t, quiet, "5,005")
	if strings.Contains(report.files[flood], "midway") || strings.Contains(report.files[quiet], notice) {
		t.Error("the flood is whole, or the quiet run is said to be cut")
	}
}
