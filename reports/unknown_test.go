package reports_test

import (
	"html"
	"regexp"
	"testing"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

var figurePattern = regexp.MustCompile(`<span class="label">([^<]*)</span>\s*<span class="value">([^<]*?)\s*<`)

// expectFigures checks a page's headline figures, by their labels.
func (s site) expectFigures(t *testing.T, page string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, match := range figurePattern.FindAllStringSubmatch(s.files[page], -1) {
		got[match[1]] = html.UnescapeString(match[2])
	}
	for label, value := range want {
		if got[label] != value {
			t.Errorf("%s: %s is %q, want %q", page, label, got[label], value)
		}
	}
}

func TestWhatIsUnknownIsNeverZero(t *testing.T) {
	t.Run("with log entries alone", func(t *testing.T) {
		report := write(t, reports.Options{Lake: laketest.Ingest(t, laketest.Testdata("fleet", "logging"))},
			"report: {run_pages: 1, cohort_pages: 1}")
		report.expectLiveLinks(t)
		report.expectFigures(t, "index.html", map[string]string{
			"Cost": "unknown", "Movement": "unknown", "Could be saved": "unknown", "Spent on failed runs": "unknown",
		})
		report.expectNoText(t, "index.html", "$0.00", "Most expensive cohorts")
		report.expectText(t, report.named("cohorts/")[0], "No run of this cohort has an event log")
		if report.RunsWithoutCost != report.Runs {
			t.Errorf("%d of %d runs have no cost", report.RunsWithoutCost, report.Runs)
		}
	})

	t.Run("with records alone", func(t *testing.T) {
		report := write(t, reports.Options{Lake: laketest.Ingest(t, laketest.Testdata("fleet", "dataproc"))},
			"report: {run_pages: 1, cohort_pages: 1}")
		report.expectFigures(t, "index.html", map[string]string{"Could be saved": "unknown"})
		report.expectFigures(t, "chargeback.html", map[string]string{"Unattributed in December": "unknown"})
		report.expectFigures(t, "capacity.html", map[string]string{"Refused or capped": "1"})
	})

	t.Run("with a few event logs, months apart", func(t *testing.T) {
		report := write(t, reports.Options{Since: "all", Lake: laketest.Ingest(t, laketest.Folder(t, map[string]string{
			"cluster": eventLog("close", "app-1", day(9, 10), `"spark.master":"yarn"`),
			"laptop":  eventLog("close", "app-2", day(12, 10), `"spark.master":"local[2]"`),
		}))}, "quotas: [{vcpus: 100}]\nbudgets: [{monthly_usd: 100}]")
		report.expectText(t, "capacity.html", "It is not known whether a later start",
			"<td>unknown</td><td>unknown</td>")
		report.expectNoText(t, "cost.html", "Chargeback by months in UTC")
		report.expectFigures(t, "index.html", map[string]string{"Spent on failed runs": "$0.00"})
		report.expectFigures(t, "capacity.html", map[string]string{"Refused or capped": "unknown"})
		report.expectText(t, "cost.html", "bill would fill this")
		report.expectText(t, "chargeback.html", "charges begin on 2026-09-10",
			"no run from 2026-12-01 to 2026-12-09")
		report.expectText(t, report.named("cohorts/")[0], "A cohort on local, yarn.",
			`{"name":"yarn","values":[600000,null]}`)
	})

	t.Run("with a cost for only some runs", func(t *testing.T) {
		report := write(t, reports.Options{Lake: laketest.Ingest(t, laketest.Folder(t, map[string]string{
			"logged":     eventLog("load", "app-1", day(12, 10), `"spark.master":"yarn"`),
			"batch.json": batchRecord("load-20261204", 1, day(12, 4), "SUCCEEDED", ""),
		}))}, "")
		report.expectFigures(t, "index.html", map[string]string{"Movement": "unknown"})
		report.expectText(t, "index.html", "leaves out 1 run of unknown cost")
	})
}
