package reports_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

// eventLog is that of an application that ran for ten minutes. properties are the members of a JSON object.
func eventLog(name, id string, start time.Time, properties string) string {
	return fmt.Sprintf(`{"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{%s}}
{"Event":"SparkListenerApplicationStart","App Name":%q,"App ID":%q,"Timestamp":%d,"User":"etl"}
{"Event":"SparkListenerApplicationEnd","Timestamp":%d}
`, properties, name, id, start.UnixMilli(), start.Add(10*time.Minute).UnixMilli())
}

// batchRecord is that of a Dataproc batch that ran for ten minutes and told of no usage.
func batchRecord(name string, number int, start time.Time, state, properties string) string {
	return fmt.Sprintf(`{"name":"projects/p/locations/us-central1/batches/%s",`+
		`"uuid":"0a1b2c3d-0000-4000-8000-%012d","createTime":%q,"state":%q,"stateTime":%q,`+
		`"stateHistory":[{"state":"RUNNING","stateStartTime":%[3]q}],"runtimeConfig":{"properties":{%[6]s}},`+
		`"pysparkBatch":{}}`+"\n",
		name, number, start.Format(time.RFC3339), state, start.Add(10*time.Minute).Format(time.RFC3339), properties)
}

func day(month time.Month, number int) time.Time {
	return time.Date(2026, month, number, 3, 0, 0, 0, time.UTC)
}

func TestARunIsComparedWithTheOneBeforeIt(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{
		"older": eventLog("close-20261030", "app-1", day(10, 30),
			`"spark.master":"yarn","spark.shop.size":"older"`),
		"previous": eventLog("close-20261101", "app-2", day(11, 1),
			`"spark.master":"yarn","spark.shop.size":"small","spark.shop.withdrawn":"x","spark.shop.kept":"y"`),
		"elsewhere": eventLog("close-20261120", "app-3", day(11, 20),
			`"spark.master":"local[2]","spark.shop.size":"laptop"`),
		"newest": eventLog("close-20261201", "app-4", day(12, 1),
			`"spark.master":"yarn","spark.shop.size":"large","spark.shop.new":"z","spark.shop.kept":"y"`),
		"alone": eventLog("adhoc", "app-5", day(12, 1), `"spark.master":"yarn","spark.shop.size":"small"`),
		"logged": eventLog("load-20261130", "batch-0a1b2c3d-0000-4000-8000-000000000001", day(11, 30),
			`"spark.master":"dataproc","spark.shop.size":"small"`),
		"batches.json": batchRecord("load-20261130", 1, day(11, 30), "SUCCEEDED", `"spark:spark.shop.size":"small"`) +
			batchRecord("load-20261201", 2, day(12, 1), "SUCCEEDED", `"spark:spark.shop.size":"large"`),
	}))
	expectChanges := func(report site, page string, want map[string]int) {
		t.Helper()
		for _, kind := range []string{"changed", "added", "removed"} {
			got := strings.Count(report.files[page], `<span class="badge" data-kind="`+kind+`">`)
			if got != want[kind] {
				t.Errorf("%s has %d properties %s, want %d", page, got, kind, want[kind])
			}
		}
	}
	week, alone := write(t, reports.Options{Lake: lake, Since: "7d"}, ""), write(t,
		reports.Options{Lake: lake, Run: "close-20261201"}, "")
	week.expectLiveLinks(t)
	for page, report := range map[string]site{week.named("runs/close")[0]: week, "index.html": alone} {
		report.expectText(t, page, "differ from the previous run, close-20261101 of 2026-11-01 03:00", ">small<")
		expectChanges(report, page, map[string]int{"changed": 1, "added": 1, "removed": 1})
	}
	week.expectText(t, week.named("runs/adhoc")[0], "no run of this cohort and platform in the 35 days before")
	unlogged := week.named("runs/load-20261201")[0]
	week.expectText(t, unlogged, "Only one of the two has an event log")
	expectChanges(week, unlogged, map[string]int{"changed": 1})
}
