package queries_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

var midnight = time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)

type object = map[string]any

func jsonLines(objects ...object) string {
	var text strings.Builder
	for _, object := range objects {
		_ = json.NewEncoder(&text).Encode(object)
	}
	return text.String()
}

func uuidOf(number int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", number) }

func iso(offset time.Duration) string { return midnight.Add(offset).Format(time.RFC3339Nano) }

// A sketch is an application whose executors, of four cores, last as long as it does.
type sketch struct {
	id, name, attempt string
	start, span       time.Duration
	executors         int
	properties        map[string]string
	events            []object
	isOpen            bool
}

func (s sketch) log() string {
	at, properties := midnight.Add(s.start).UnixMilli(), map[string]string{"spark.master": "spark://host:7077"}
	maps.Copy(properties, s.properties)
	events := []object{
		{"Event": "SparkListenerEnvironmentUpdate", "Spark Properties": properties},
		{"Event": "SparkListenerApplicationStart", "App ID": cmp.Or(s.id, "app-1"), "App Attempt ID": s.attempt,
			"App Name": s.name, "Timestamp": at},
	}
	for i := range s.executors {
		events = append(events, object{"Event": "SparkListenerExecutorAdded", "Executor ID": fmt.Sprint(i),
			"Timestamp": at, "Executor Info": object{"Total Cores": 4}})
	}
	if events = append(events, s.events...); !s.isOpen {
		events = append(events, object{"Event": "SparkListenerApplicationEnd", "Timestamp": at + s.span.Milliseconds()})
	}
	return jsonLines(events...)
}

func onBatch(number int, more ...string) map[string]string {
	properties := map[string]string{"spark.master": "spark://gdpic-srvls-batch-" + uuidOf(number) + "-m:7077"}
	for i := 0; i < len(more); i += 2 {
		properties[more[i]] = more[i+1]
	}
	return properties
}

// batch is the record of a batch that ran for a span and used ten DCU-hours and 730 GB-hours.
func batch(number int, name string, start, span time.Duration, more object) string {
	record := object{
		"name": "projects/p/locations/us-central1/batches/" + name, "uuid": uuidOf(number), "createTime": iso(start),
		"state":     "SUCCEEDED",
		"stateTime": iso(start + span), "stateHistory": []object{{"state": "RUNNING", "stateStartTime": iso(start)}},
		"runtimeInfo": object{"approximateUsage": object{"milliDcuSeconds": "36000000",
			"shuffleStorageGbSeconds": "2628000"}},
	}
	maps.Copy(record, more)
	return jsonLines(record)
}

func logEntry(id, name string, at time.Duration, more object) object {
	entry := object{"insertId": id, "timestamp": iso(at), "logName": "projects/p/logs/dataproc.googleapis.com%2Foutput",
		"resource": object{"type": "cloud_dataproc_batch",
			"labels": object{"project_id": "p", "location": "us-central1", "batch_id": name}}}
	maps.Copy(entry, more)
	return entry
}

func auditEntry(id, name string, at time.Duration) object {
	return logEntry(id, name, at, object{"logName": "projects/p/logs/cloudaudit.googleapis.com%2Factivity",
		"protoPayload": object{
			"methodName":         "google.cloud.dataproc.v1.BatchController.CreateBatch",
			"resourceName":       "projects/p/locations/us-central1/batches/" + name,
			"authenticationInfo": object{"principalEmail": "etl@p.example"}, "request": object{"batchId": name}}})
}

func lakeOf(t *testing.T, files map[string]string) string {
	t.Helper()
	return laketest.Ingest(t, laketest.Folder(t, files))
}

func TestEachBilledThingIsOneRun(t *testing.T) {
	const hour = time.Hour
	text := func(message string) object { return object{"textPayload": message} }
	glueRun := map[string]string{"spark.master": "jes", "spark.glue.JOB_NAME": "export", "spark.glue.JOB_RUN_ID": "jr_1"}
	yarn := map[string]string{"spark.master": "yarn"}
	session := laketest.Open(t, lakeOf(t, map[string]string{
		"monday.json": batch(1, "reused", 0, hour, nil), "tuesday.json": batch(2, "reused", 24*hour, hour, nil),
		"refused.json": batch(3, "refused", 0, time.Second,
			object{"state": "FAILED", "stateHistory": nil, "runtimeInfo": nil}),
		"entries.json": jsonLines(logEntry("a", "reused", hour/2, text("monday")),
			logEntry("b", "reused", 24*hour+hour/2, text("tuesday")),
			auditEntry("c", "reused", 0), auditEntry("d", "audited", hour),
			auditEntry("e", "audited-and-logged", hour), logEntry("f", "only-logged", hour, text("x"))),
		"by-name": sketch{name: "projects/p/locations/us-central1/batches/reused", start: 24*hour + time.Minute,
			span: hour / 2}.log(),
		"by-audit": sketch{name: "projects/p/locations/us-central1/batches/audited-and-logged", start: hour +
			time.Minute, span: hour, properties: onBatch(4)}.log(),
		"twin-1":      sketch{name: "twin", span: hour, properties: onBatch(5)}.log(),
		"twin-2":      sketch{name: "twin", span: hour, properties: onBatch(6)}.log(),
		"glue-legacy": sketch{id: "spark-application-1", span: hour, properties: glueRun}.log(),
		"glue-new":    sketch{id: "jr_1", span: hour, properties: glueRun}.log(),
		"attempt-1":   sketch{id: "application_1_1", name: "retried", attempt: "1", properties: yarn, isOpen: true}.log(),
		"attempt-2": sketch{id: "application_1_1", name: "retried", attempt: "2", start: hour, span: hour,
			properties: yarn}.log(),
	}), "")
	laketest.Expect(t, session, `
		select name, platform, status, status_basis, (select count(*) from run_apps
			where run_id = run_facts.run_id), cost_basis, duration_ms // 60000, creator
		from run_facts order by name, started_at`,
		"audited|dataproc_batch|unknown|NULL|0|NULL|NULL|etl@p.example",
		"audited-and-logged|dataproc_batch|succeeded|events|1|estimated|60|etl@p.example",
		"export|glue|succeeded|events|1|estimated|60|NULL",
		"only-logged|dataproc_batch|unknown|NULL|0|NULL|NULL|NULL",
		"refused|dataproc_batch|failed|platform|0|NULL|NULL|NULL",
		"retried|yarn|succeeded|events|2|estimated|120|NULL",
		"reused|dataproc_batch|succeeded|platform|0|reported|60|NULL",
		"reused|dataproc_batch|succeeded|platform|1|reported|60|NULL",
		"twin|dataproc_batch|succeeded|events|1|estimated|60|NULL",
		"twin|dataproc_batch|succeeded|events|1|estimated|60|NULL")
	laketest.Expect(t, session, "select right(run_id, 1), message from run_logs where message like '%day' order by 1",
		"1|monday", "2|tuesday")
}

func TestStatusFromEventsAlone(t *testing.T) {
	job := func(id, second int, failure string) []object {
		at, result := midnight.UnixMilli()+int64(second)*1000, object{"Result": "JobSucceeded"}
		if failure != "" {
			result = object{"Result": "JobFailed", "Exception": object{"Message": failure}}
		}
		return []object{{"Event": "SparkListenerJobStart", "Job ID": id, "Submission Time": at},
			{"Event": "SparkListenerJobEnd", "Job ID": id, "Completion Time": at + 5000, "Job Result": result}}
	}
	const streaming = "org.apache.spark.sql.streaming.StreamingQueryListener$"
	progress := object{"Event": streaming + "QueryProgressEvent",
		"progress": object{"id": "q", "batchId": 0, "timestamp": iso(0)}}
	streamEnd := func(exception any) object {
		return object{"Event": streaming + "QueryTerminatedEvent", "id": "q", "exception": exception}
	}
	files := map[string]string{"killed": sketch{name: "killed", isOpen: true, start: -24 * 365 * time.Hour}.log()}
	for name, events := range map[string][]object{
		"failed last":      append(job(0, 0, ""), job(1, 10, "Job aborted")...),
		"went on":          append(job(0, 0, "Job aborted"), job(1, 10, "")...),
		"failed beside":    append(job(0, 0, "Job aborted"), job(1, 1, "")...),
		"dropped a branch": append(job(0, 0, ""), job(1, 1, "Job 1 cancelled because it is no longer needed")...),
		"stopped":          job(0, 0, "Job 0 cancelled because SparkContext was shut down"),
		"stopped by hand":  job(0, 0, "Job 0 cancelled because Stage 0 was cancelled"),
		"stopped all":      job(0, 0, "Job 0 cancelled as part of cancellation of all jobs"),
		"failed asleep": job(0, 0,
			"Job aborted due to stage failure: Task 0 failed 4 times: java.lang.InterruptedException"),
		"job with no end":  append(job(0, 0, ""), job(1, 10, "")[0]),
		"stream died":      {progress, streamEnd("java.lang.OutOfMemoryError: Java heap space")},
		"stream restarted": {streamEnd("java.io.IOException"), progress},
		"stream stopped":   append(job(0, 0, "Job 0 cancelled because SparkContext was shut down"), progress, streamEnd(nil)),
	} {
		files[name] = sketch{id: name, name: name, span: time.Minute, events: events}.log()
	}
	session := laketest.Open(t, lakeOf(t, files), "")
	laketest.Expect(t, session, "select name, status from run_facts order by 1",
		"dropped a branch|succeeded", "failed asleep|failed", "failed beside|failed", "failed last|failed",
		"job with no end|unknown", "killed|unknown",
		"stopped|cancelled", "stopped all|cancelled", "stopped by hand|cancelled",
		"stream died|failed", "stream restarted|succeeded", "stream stopped|succeeded", "went on|succeeded")
	laketest.Expect(t, session, "select failure_cause from runs where name = 'stream died'", "driver_oom")
}

func TestOwnersAndCohorts(t *testing.T) {
	lake := lakeOf(t, map[string]string{"batches.json": batch(1, "a-20261201-1f2e3d", 0, time.Hour,
		object{"labels": object{"team": "ml"}}) +
		batch(2, "fin-close-7", 0, time.Hour, object{"creator": "books@p.example",
			"runtimeConfig": object{"cohort": "close"}}) +
		batch(3, "x1", 0, time.Hour, object{"creator": "ops@p.example",
			"labels": object{"airflow-dag-id": "dag", "airflow-task-id": "load"}}) +
		batch(4, "0a1b2c3d4e5f", 0, time.Hour, object{"pysparkBatch": object{"mainPythonFileUri": "gs://b/rollup.py"},
			"runtimeInfo": object{"cohortInfo": object{"cohort": uuidOf(4)}}})})
	const query = "select cohort, owner from run_facts order by run_id"
	session := laketest.Open(t, lake, "")
	laketest.Expect(t, session, query, "a|ml", "close|unassigned", "dag.load|unassigned", "rollup.py|unassigned")
	laketest.Expect(t, laketest.Open(t, lake, `
owners: [{name: ^fin-, owner: finance}, {label: team}, {creator: '^(\w+)@'}]
cohorts: [{label: airflow-dag-id}, {name: '^(a)-', cohort: first}]`), query, "first|ml", "close|finance", "dag|ops",
		"rollup.py|unassigned")

	for name, want := range map[string]string{
		"orders-enrich-20261201-1234ab": "orders-enrich", "orders-20261201-abcdef": "orders",
		"Load_2026-12-01T02:00:00Z": "Load",
		"daily 2026/12/01 rollup":   "daily rollup", "etl20261201": "etl", "sync-1796090000123-eu": "sync-eu", "job-" +
			uuidOf(1): "job",
		"scoring-x7k2p": "scoring", "rollup #12": "rollup", "s3-to-ga4-v2": "s3-to-ga4-v2",
		"top-100-products": "top-100-products", "20261201": "NULL",
		"sync-db2s3": "sync-db2s3", "sync-a2k7p": "sync", "etl 01/12/2026": "etl", "etl(2026-12-01,2026-12-02)": "etl",
	} {
		laketest.Expect(t, session, "select stable_name('"+name+"')", want)
	}
}

func TestWindowsAndLookups(t *testing.T) {
	const day = 24 * time.Hour
	options := queries.Options{Lake: lakeOf(t, map[string]string{
		"old.json":  batch(1, "etl-old", -90*day, time.Hour, nil),
		"old":       sketch{start: -90 * day, span: time.Hour, properties: onBatch(1)}.log(),
		"near.json": batch(2, "etl-near", -time.Hour, time.Minute, nil), "new.json": batch(3, "etl", day, time.Hour, nil),
		"plain": sketch{id: "local-77", start: -200 * day, span: time.Hour}.log(),
	})}
	if newest, err := queries.Newest(t.Context(), options); err != nil || newest.Sub(midnight) != day+time.Millisecond {
		t.Errorf("the newest run is at %v: %v", newest, err)
	}
	for name, want := range map[string]string{"etl": uuidOf(3), "etl-o": uuidOf(1), uuidOf(2): uuidOf(2),
		"local-7": "local-77-", "etl-": "fits 2 runs", "nope": "no run is called"} {
		session, got, err := queries.OpenRun(t.Context(), options, name, 0)
		if err != nil {
			got = err.Error()
		} else {
			_ = session.Close()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", name, got, want)
		}
	}
	options.Since = midnight
	session, err := queries.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	laketest.Expect(t, session, "select name, (select count(*) from apps) from run_facts", "etl|0")
	if outside, err := session.RunsOutside(t.Context()); outside != 3 || err != nil {
		t.Errorf("%d runs are outside: %v", outside, err)
	}
}

func TestARecentRunOpensInTheReportsWindowThoughItsOwnIsTheWholeLake(t *testing.T) {
	const day = 24 * time.Hour
	options := queries.Options{Lake: lakeOf(t, map[string]string{
		"first.json":  batch(1, "etl-1", -30*day, time.Hour, nil),
		"second.json": batch(2, "etl-2", -day, time.Hour, nil),
		"third.json":  batch(3, "etl-3", time.Hour, time.Hour, nil),
	})}
	session, _, err := queries.OpenRun(t.Context(), options, uuidOf(3), 35*day)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	laketest.Expect(t, session, "select since_at::date::varchar from scope", midnight.Add(-27*day).Format(time.DateOnly))
}

func TestAnOldRunWithAnUnfinishedLogIsLeftOutOnce(t *testing.T) {
	const day, name = 24 * time.Hour, "projects/p/locations/us-central1/batches/killed"
	session, err := queries.Open(t.Context(), queries.Options{Since: midnight, Lake: lakeOf(t, map[string]string{
		"old.json": batch(1, "killed", -90*day, time.Hour, nil),
		"old":      sketch{name: name, start: -90 * day, isOpen: true}.log(),
		"reused":   sketch{id: "app-2", name: name, start: -time.Hour, span: time.Minute}.log(),
		"new":      sketch{id: "local-77", start: day, span: time.Hour}.log(),
	})})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if outside, err := session.RunsOutside(t.Context()); outside != 2 || err != nil {
		t.Errorf("%d runs are outside: %v", outside, err)
	}
}

func TestAWholeNameBeatsOneThatItOnlyBegins(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	k := newKeeper(t, lakeOf(t, map[string]string{
		"old.json":      batch(1, "old", -90*day, time.Hour, nil),
		"labelled.json": batch(2, "x1", -9*day, time.Hour, object{"labels": object{"job": "sales"}}),
		"begun.json":    batch(3, "sales-backfill", 0, time.Hour, nil) + batch(4, "load-all", 0, time.Hour, nil),
		"log.json":      driverOutput(5, "load", -12*day, "started"),
	}))
	k.configure("cohorts: [{label: job}]")
	for name, want := range map[string]string{"sales": uuidOf(2), "sales-b": uuidOf(3), "load": uuidOf(5), "ol": uuidOf(1)} {
		session, got, err := queries.OpenRun(t.Context(), k.Options, name, 0)
		k.must(err)
		k.must(session.Close())
		if got != want {
			t.Errorf("%s gave %s, want %s", name, got, want)
		}
	}
}
