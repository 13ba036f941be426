package queries_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

func scanning(table string, files int64) operator {
	return operator{
		name: "Scan parquet", arguments: "[id#1] Location: InMemoryFileIndex(1 paths)[" + table + "]",
		metrics: map[string]int64{
			"number of output rows": 2e6, "number of files read": files, "size of files read": 100 * mib,
		},
	}
}

func writing(table string, input operator) operator {
	return operator{
		name: "Execute InsertIntoHadoopFsRelationCommand", arguments: table + ", false", inputs: []operator{input},
	}
}

func openSince(t *testing.T, lake string, since time.Time) *queries.Session {
	t.Helper()
	session, err := queries.Open(t.Context(), queries.Options{Lake: lake, Since: since})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestWasteAcrossJobs(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	add := func(name string, start time.Duration, plan operator, failure string) {
		id := fmt.Sprint("app-", len(files))
		stage := work{tasks: times(16, effort{ms: 10_000}), plan: &plan, failure: failure}
		files[id] = workload{stages: []work{stage}, start: start}.log(id, name)
	}
	totals := func(key string) operator {
		aggregate := emitting("HashAggregate", 10, scanning("gs://b/orders", 1))
		aggregate.arguments = "keys=[" + key + "], functions=[]"
		return aggregate
	}
	for _, start := range []time.Duration{0, day} {
		add("north", start, writing("gs://b/north", totals("shop#3")), "")
		add("south", start, writing("gs://b/south/day=1", totals("shop#77")), "")
		add("crumbs", start, writing("gs://b/crumbs", scanning("gs://b/south", 1)), "")
		add("nibbler", start, scanning("gs://b/crumbs", 5000), "")
		add("archive", start, writing("gs://b/yearly", scanning("gs://b/other", 1)), "")
	}
	add("audit", -200*day, scanning("gs://b/yearly/2025", 1), "")
	for try := range time.Duration(3) {
		add("typo", try*time.Hour, operator{name: "Sort"},
			"org.apache.spark.sql.AnalysisException: [UNRESOLVED_COLUMN.WITH_SUGGESTION] No column x.")
		add("flaky", try*time.Hour, operator{name: "Sort"}, "java.net.SocketTimeoutException: Read timed out")
	}
	session := openSince(t, lakeOf(t, files), midnight)
	// Each figure is one run's cost a day, for a month.
	const inRuns = "round(monthly_usd / (select max(cost_usd) from runs where name = 'north'))"
	laketest.Expect(t, session, "select kind, table_names, cohorts, days, "+inRuns+" from shared_work",
		"subplan|['gs://b/orders']|[north, south]|2|30.0")
	laketest.Expect(t, session, "select table_name, cohort, "+inRuns+" from unread_tables", "gs://b/north|north|30.0")
	laketest.Expect(t, session, "select table_name, rule, readers, writers, monthly_usd > 0 from costly_tables",
		"gs://b/crumbs|small_files|[nibbler]|[crumbs]|true")
	laketest.Expect(t, session, "select cohort, failure_cause, retries, "+inRuns+" from futile_retries",
		"typo|bad_query|2|30.0")
}

func TestAMaskedFolderDoesNotStandForItsParent(t *testing.T) {
	t.Parallel()
	plan := writing("gs://b/north", scanning("gs://b/*********(redacted)/orders", 1))
	log := workload{stages: []work{{tasks: times(2, effort{ms: 10_000}), plan: &plan}}}.log("app-1", "north")
	session := openSince(t, lakeOf(t, map[string]string{"app-1": log}), midnight)
	laketest.Expect(t, session, "select table_name from plan_tables where access = 'read'", "gs://b/(redacted)/orders")
	laketest.Expect(t, session, "select table_name from unread_tables", "gs://b/north")
}

func TestAScanOfSeveralPathsReadsThemAll(t *testing.T) {
	t.Parallel()
	var stages []work
	add := func(plan operator) { stages = append(stages, work{tasks: times(2, effort{ms: 10_000}), plan: &plan}) }
	for _, paths := range []string{
		"gs://b/eu, gs://b/us",
		"gs://b/in/a/eu, gs://b/in/b/eu, gs://b/in/a/us, ...",
		"gs://b/drop/a.csv, gs://b/drop/b.csv",
		"gs://b/clicks/dt=1, gs://b/clicks/dt=2",
		"gs://b/one, gs://c/two, ...",
		"gs://b/days/2026/12/01, gs://b/days/2026/12/02, ...",
	} {
		add(scanning(paths, 1))
	}
	for _, table := range []string{"gs://b/us, Append, `shop`.`us`", "gs://b/in/z/eu", "gs://c/two", "gs://b/asia"} {
		add(writing(table, operator{name: "Range"}))
	}
	session := openSince(t, lakeOf(t, map[string]string{"app-1": workload{stages: stages}.log("app-1", "job")}), midnight)
	laketest.Expect(t, session, "select table_name from table_costs where access = 'read' order by execution_id",
		"gs://b/eu, gs://b/us", "gs://b/in", "gs://b/drop", "gs://b/clicks", "gs://b/one, gs://c/two",
		"gs://b/days")
	laketest.Expect(t, session, "select table_name from unread_tables", "gs://b/asia")
}

func TestAPathLosesOnlyThePartitionsAtItsEnd(t *testing.T) {
	t.Parallel()
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("driver-oom")), "")
	for path, want := range map[string]string{
		"gs://b/orders/dt=2026-12-01/hour=3/":          "gs://b/orders",
		"gs://b/orders/dt=2026-12-01/03/batch_7/x.csv": "gs://b/orders",
		"gs://b/orders/*/*/part-0001":                  "gs://b/orders",
		"gs://b/env=prod/orders_v2/dt=2026-12-01":      "gs://b/env=*/orders_v2",
		"gs://b/env=prod/users/_delta_log/1.json":      "gs://b/env=*/users",
		"gs://b/*/clicks/*.json":                       "gs://b/*/clicks",
		"gs://b/env=prod/cut_sho...":                   "gs://b",
	} {
		laketest.Expect(t, session, "select stable_table_name('"+path+"')", want)
	}
}

func TestSavings(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	// S is a skewed run, e an even one, and d an even one on twice the data.
	for job, days := range map[string]string{
		"mended": "SSSSeeee", "grown": "SSSSdddd", "recent": "SSSSSSSe", "relapsed": "SSSeeeSS", "flickering": "SeSeSeSS",
	} {
		for number, kind := range days {
			run := workload{stages: oneStage(times(15, effort{ms: 10_000, records: 1e5}, effort{ms: 100_000, records: 17e5}))}
			task := effort{ms: 10_000, records: 2e5}
			if kind != 'S' {
				run = workload{stages: oneStage(times(16, task)), properties: properties{"spark.mended": "yes"}}
			}
			if kind == 'd' {
				run.stages = oneStage(times(32, task))
			}
			run.start = time.Duration(number) * day
			id := fmt.Sprint(job, number)
			files[id] = run.log(id, job)
		}
	}
	session := laketest.Open(t, lakeOf(t, files), "")
	laketest.Expect(t, session, `select cohort, rule, status, day(fixed_at), changed_properties, input_ratio,
		sign(measured_monthly_usd), saved_usd > 0 from savings order by 1`,
		"grown|skew|measured|5|[spark.mended]|2.0|1|true", "mended|skew|measured|5|[spark.mended]|1.0|1|true",
		"recent|skew|too_few_runs|8|[spark.mended]|1.0|NULL|NULL", "relapsed|skew|came_back|4|[spark.mended]|1.0|0|true")
	laketest.Expect(t, session, `select round(measured_monthly_usd / (
		select (max(cost_usd) - min(cost_usd)) * 365.25 / 12 from runs where cohort = 'mended'
	), 3) from savings where cohort = 'mended'`, "1.0")
}

func TestAStreamThatNeverEnds(t *testing.T) {
	t.Parallel()
	var events []object
	for batch := range 91 {
		at := time.Duration(batch-90) * day
		events = append(events, object{
			"Event": "org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent",
			"progress": object{
				"id": "q", "runId": "r", "batchId": batch, "timestamp": iso(at), "batchDuration": 1000,
				"stateOperators": []object{{"numRowsTotal": batch * 1e4, "numRowsRemoved": 0}},
				"sources": []object{{
					"numInputRows": 1e4, "metrics": object{"maxOffsetsBehindLatest": fmt.Sprint(batch * 1e4)},
				}},
			},
		})
	}
	lake := lakeOf(t, map[string]string{
		"stream": sketch{name: "clicks", start: -90 * day, executors: 1, events: events, isOpen: true}.log(),
	})
	newest, err := queries.Newest(t.Context(), queries.Options{Lake: lake})
	if err != nil || !newest.Truncate(time.Second).Equal(midnight) {
		t.Errorf("the newest time is %v, %v", newest, err)
	}
	session := openSince(t, lake, midnight.Add(-7*day))
	laketest.Expect(t, session, `select count(*), count(distinct round(cost_usd, 6)),
		round((select cost_usd from runs) / max(cost_usd)) from charges`, "7|1|90.0")
	laketest.Expect(t, session, "select rule from findings where severity = 'warning' and rule like 'st%' order by 1",
		"state_growth", "stream_lag")
}

func TestTimesThatCannotBeTrue(t *testing.T) {
	t.Parallel()
	const year = 365 * day
	files := map[string]string{"record.json": batch(1, "backwards-batch", 0, -day, nil)}
	for name, app := range map[string]sketch{
		"sound": {span: time.Hour}, "future": {start: 70 * year, span: time.Hour}, "endless": {span: 30 * year},
		"backwards": {span: -year}, "jumped": {start: -4 * year, span: 3 * year}, "unset": {start: -56 * year, span: 1e9},
	} {
		app.id, app.name, app.executors = name, name, 1
		files[name] = app.log()
	}
	lake := lakeOf(t, files)
	session := laketest.Open(t, lake, "")
	laketest.Expect(t, session,
		"select name from runs where duration_ms is not null or estimated_usd is not null", "sound")
	laketest.Expect(t, session, "select parse_filename(path) from clock_faults order by 1",
		"The record of backwards-batch", "backwards", "endless", "future", "jumped", "unset")
	newest, err := queries.Newest(t.Context(), queries.Options{Lake: lake})
	if err != nil || newest.Sub(midnight).Abs() > time.Second {
		t.Errorf("the newest time is %v, %v", newest, err)
	}
}

func TestAJobThatItsQueryLeftBehind(t *testing.T) {
	t.Parallel()
	const sqlEvent = "org.apache.spark.sql.execution.ui.SparkListenerSQLExecution"
	at := midnight.UnixMilli()
	stage := object{"Stage ID": 0, "Stage Attempt ID": 0, "Submission Time": at, "Completion Time": at + 10}
	begun := []object{
		{"Event": sqlEvent + "Start", "executionId": 0, "time": at},
		{"Event": "SparkListenerJobStart", "Job ID": 0, "Submission Time": at, "Stage IDs": []int{0},
			"Stage Infos": []object{stage}, "Properties": object{"spark.sql.execution.id": "0"}},
	}
	queryEnd := object{"Event": sqlEvent + "End", "executionId": 0, "time": at + 20, "errorMessage": ""}
	cancelled := object{"Event": "SparkListenerJobEnd", "Job ID": 0, "Completion Time": at + 30, "Job Result": object{
		"Result": "JobFailed", "Exception": object{"Message": "Job 0 cancelled because SparkContext was shut down"},
	}}
	files := map[string]string{}
	for name, rest := range map[string][]object{
		"left behind": {queryEnd, cancelled}, "stopped": {cancelled},
		"stopped in a query": {cancelled, {"Event": sqlEvent + "End", "executionId": 0, "time": at + 40}},
		"lost its end":       {{"Event": "SparkListenerStageCompleted", "Stage Info": stage}, queryEnd},
	} {
		files[name] = sketch{id: name, name: name, span: time.Minute, events: append(begun[:2:2], rest...)}.log()
	}
	laketest.Expect(t, laketest.Open(t, lakeOf(t, files), ""), "select name, status, has_gaps from runs order by 1",
		"left behind|succeeded|false", "lost its end|succeeded|true", "stopped|cancelled|false",
		"stopped in a query|cancelled|false")
}
