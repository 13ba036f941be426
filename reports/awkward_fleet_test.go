package reports_test

import (
	"fmt"
	"strings"
	"time"
)

const longTeam = "customer_lifetime_value_and_retention_modelling_for_the_northern_european_wholesale_business"

// awkwardConfig has a quota that the nightly jobs reach every day.
const awkwardConfig = `
owners: [{label: team}, {name: '^ml-', owner: ml}]
quotas: [{project: p, region: us-central1, vcpus: 8}, {project: p, region: us-east1, vcpus: 5000}]
budgets: [{monthly_usd: 100000}]
floor_usd: 0.001
report: {time_zone: Asia/Tokyo, run_pages: 4, cohort_pages: 1}`

// batch is a Dataproc batch of a team. It failed if it has a message.
type batch struct {
	job, team, message string
	start              time.Time
	hours, usd         float64
}

func (b batch) record(number int) string {
	state, usage := "SUCCEEDED", ""
	if b.message != "" {
		state = "FAILED"
	}
	if b.usd > 0 {
		usage = fmt.Sprintf(`"runtimeInfo":{"approximateUsage":{"milliDcuSeconds":"%.0f"}},`, b.usd/0.06*3600_000)
	}
	return fmt.Sprintf(`{"name":"projects/p/locations/us-central1/batches/%s-%s","labels":{"team":%q},`+
		`"uuid":"%08x-0000-4000-8000-00000000abcd","createTime":%q,"state":%q,"stateMessage":%q,"stateTime":%q,%s`+
		`"stateHistory":[{"state":"RUNNING","stateStartTime":%[5]q}],"pysparkBatch":{}}`+"\n",
		b.job, b.start.Format("20060102-1504"), b.team, 0xf0000000+number, b.start.Format(time.RFC3339), state,
		b.message, b.start.Add(time.Duration(b.hours*float64(time.Hour))).Format(time.RFC3339), usage)
}

// awkwardFleet has, from November 30 to December 20, what a page can easily get wrong.
func awkwardFleet() map[string]string {
	batches := []batch{
		{"marathon", "ml", "No space left on device", day(12, 18).Add(20 * time.Hour), 26, 1},
		{"backfill", "ml", "", day(12, 10), 1, 9},
		{"unpriced", "ml", "", day(12, 11), 1, 0},
		{"old", "ml", "", day(9, 1), 1, 1},
		{"old", "finance", "", day(9, 2), 1, 1},
		{"tiny", longTeam, "", day(12, 12), 1, 0.05},
	}
	for night := range 21 {
		start := day(11, 30+night)
		for _, letter := range "abcdefgh" {
			batches = append(batches, batch{"nightly" + string(letter), "finance", "", start, 1, 0.6})
		}
		handover := batch{"handover", "ml", "", start, 1, 1}
		if night >= 14 {
			handover.team, handover.usd = "finance", 2
		}
		batches = append(batches, handover)
	}
	for try := range 5 {
		start := day(12, 20).Add(time.Duration(try-9) * 10 * time.Minute)
		batches = append(batches,
			batch{"flaky", "finance", "java.lang.OutOfMemoryError: Java heap space", start, 0.1, 0.1})
	}
	for i := range 35 {
		word := "x" + string(rune('g'+i/6)) + string(rune('g'+i%6))
		start := day(12, 5)
		if i < 6 {
			start = day(12, 19).Add(12 * time.Hour)
		}
		batches = append(batches, batch{word, "team-" + word, "ValueError: no column " + word, start, 0.1, 0.2})
		if i < 7 {
			batches = append(batches,
				batch{"shared" + word, "finance", "ValueError: the feed is late", day(12, 6), 0.1, 0.2})
		}
	}
	var records strings.Builder
	for number, batch := range batches {
		records.WriteString(batch.record(number))
	}
	files := map[string]string{
		"batches.json": records.String(),
		"bill.json": `{"service":{"description":"Dataproc"},"sku":{"description":"Data Compute Unit"},` +
			`"usage_start_time":"2026-10-31 01:00:00 UTC","usage_end_time":"2026-10-31 02:00:00 UTC",` +
			`"export_time":"2026-10-31 06:00:00 UTC","project":{"id":"p"},"currency":"USD","cost":0.5}`,
		"sessions.json": "ERROR: (gcloud) Permission denied.",
		"open":          twoStages("ml-open", day(12, 9), 40*time.Second) + "{not json\n",
		"unclocked":     eventLog("ml-open", "app-1970", time.UnixMilli(86_400_000), `"spark.master":"yarn"`),
	}
	for night, longest := range []time.Duration{200 * time.Second, 0, 0, 0} {
		files[fmt.Sprint("mended", night)] = twoStages("mended", day(12, 1+night), longest)
	}
	return files
}

// twoStages is the log of two stages of eight tasks, which run for two seconds and last for three.
// If longest is set, the last task of each gets far more data, spills, and runs for that long.
func twoStages(job string, start time.Time, longest time.Duration) string {
	var log strings.Builder
	event := func(name, members string, args ...any) {
		fmt.Fprintf(&log, `{"Event":"SparkListener`+name+`",`+members+"}\n", args...)
	}
	name, now := job+start.Format("-20060102"), start.UnixMilli()
	event("EnvironmentUpdate", `"Spark Properties":{"spark.master":"yarn","spark.executor.cores":"8"}`)
	event("ApplicationStart", `"App Name":%q,"App ID":"app-%[1]s","Timestamp":%d,"User":"etl"`, name, now)
	event("ExecutorAdded", `"Timestamp":%d,"Executor ID":"0","Executor Info":{"Host":"a","Total Cores":8}`, now)
	for id := range 2 {
		stage := fmt.Sprintf(`{"Stage ID":%d,"Stage Attempt ID":0,"Stage Name":"save","Number of Tasks":8,`+
			`"Submission Time":%d`, id, now)
		event("JobStart", `"Job ID":%d,"Submission Time":%d,"Stage Infos":[%s}],"Stage IDs":[%[1]d]`, id, now, stage)
		event("StageSubmitted", `"Stage Info":%s}`, stage)
		end := now
		for task := range 8 {
			runMS, bytes, spilled := int64(2000), 1<<20, 0
			if task == 7 && longest > 0 {
				runMS, bytes, spilled = longest.Milliseconds()/int64(1+id), 200<<20, 100<<20
			}
			end = now + runMS + 1000
			event("TaskEnd", `"Stage ID":%d,"Stage Attempt ID":0,"Task End Reason":{"Reason":"Success"},`+
				`"Task Metrics":{"Executor Run Time":%d,"Disk Bytes Spilled":%d,"Input Metrics":{"Bytes Read":%d}},`+
				`"Task Info":{"Task ID":%d,"Index":%d,"Attempt":0,"Launch Time":%d,"Finish Time":%d,"Executor ID":"0"}`,
				id, runMS, spilled, bytes, 8*id+task, task, now, end)
		}
		now = end
		event("StageCompleted", `"Stage Info":%s,"Completion Time":%d}`, stage, now)
		event("JobEnd", `"Job ID":%d,"Completion Time":%d,"Job Result":{"Result":"JobSucceeded"}`, id, now)
	}
	event("ApplicationEnd", `"Timestamp":%d`, now)
	return log.String()
}
