package queries_test

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

const (
	lostTask = "Job aborted due to stage failure: Task 1 in stage 2.0 failed 4 times, most recent failure: " +
		"Lost task 1.3 in stage 2.0 (TID 9) (w-1 executor 1): "
	traceback = "Traceback (most recent call last):\n  File \"/jobs/main.py\", line 7, in <module>\n    run()\n" +
		"  File \"/usr/lib/spark/python/pyspark/sql/utils.py\", line 190, in deco\n    raise converted\n"
	uncaught = `Exception in thread "main" `
)

//go:embed testdata/signature_cases.yaml
var signatureCases string

func failedBatch(number int, name, message string) string {
	return batch(number, name, 0, time.Hour, object{"state": "FAILED", "stateMessage": message})
}

// driverOutput is a text as Cloud Logging delivers it: a line to an entry, all at INFO.
func driverOutput(number int, name string, at time.Duration, text string) string {
	labels := object{"dataproc.googleapis.com/resource_name": "gdpic-srvls-batch-" + uuidOf(number) + "-m"}
	var entries []object
	for i, line := range strings.Split(text, "\n") {
		fields := object{"severity": "INFO", "textPayload": line, "labels": labels}
		entries = append(entries, logEntry(fmt.Sprintf("%s-%03d", name, i), name, at, fields))
	}
	return jsonLines(entries...)
}

func TestEachSignatureMatchesAndNearlyDoes(t *testing.T) {
	t.Parallel()
	var cases []struct {
		Signature, Fires, Nearly string
		FixHas                   string `yaml:"fix_has"`
	}
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(signatureCases, `"TASK: `, `"`+lostTask)), &cases); err != nil {
		t.Fatal(err)
	}
	var records strings.Builder
	for i, c := range cases {
		records.WriteString(failedBatch(2*i, "fires", c.Fires) + failedBatch(2*i+1, "nearly", c.Nearly))
	}
	session := laketest.Open(t, lakeOf(t, map[string]string{"batches.json": records.String()}), "")
	type failure struct{ Signature, Fix string }
	got := laketest.Rows[failure](t, session, "select signature, fix from run_failures order by run_id")
	if len(got) != 2*len(cases) {
		t.Fatalf("%d failures", len(got))
	}
	var tested []string
	for i, c := range cases {
		tested = append(tested, c.Signature)
		fired, nearly := got[2*i], got[2*i+1]
		hasFix := strings.Contains(fired.Fix, c.FixHas) && !strings.Contains(fired.Fix, "{")
		if fired.Signature != c.Signature || !hasFix {
			t.Errorf("%q: got %+v, want %s with %q", c.Fires, fired, c.Signature, c.FixHas)
		}
		if nearly.Signature == c.Signature {
			t.Errorf("%q is no %s", c.Nearly, c.Signature)
		}
	}
	laketest.Expect(t, session, "select signature from failure_signatures order by position", tested...)
}

func TestTheFirstCauseIsNamed(t *testing.T) {
	t.Parallel()
	const (
		wrapper      = "Google Cloud Dataproc Agent reports job failure."
		fetchFailure = "Job aborted due to stage failure: FetchFailedException: closed"
		divided      = "java.lang.ArithmeticException: / by zero\n\tat scala.Int.div(Int.scala:1)\n" +
			"\tat shop.Margin.of(Margin.scala:31)"
		chained = "Traceback (most recent call last):\nAnalysisException: [PATH_NOT_FOUND]\n\n" +
			"During handling of the above exception, another exception occurred:\n\n" +
			"Traceback (most recent call last):\nRuntimeError: load failed"
	)
	outOfMemory := effort{ms: 1000, failure: object{
		"Reason": "ExceptionFailure", "Class Name": "java.lang.OutOfMemoryError", "Description": "Java heap space",
	}}
	throttled := effort{ms: 1000, failure: object{
		"Reason": "ExceptionFailure", "Class Name": "java.io.IOException", "Description": "write failed",
		"Full Stack Trace": "java.io.IOException: write failed\nCaused by: S3Exception: Slow Down",
	}}
	laterFetch := effort{ms: 2000, failure: fetchFailedFrom("0")}
	failing := func(message string, tasks ...effort) []work {
		return []work{{tasks: times(1, evenTask, tasks...), failure: message}}
	}
	clean := func(number int) workload { return workload{properties: onBatch(number), stages: evenStage} }
	lake := lakeOfWorkloads(t, map[string]workload{
		"oom-then-fetch":  {stages: failing(fetchFailure, outOfMemory, laterFetch)},
		"loss-then-fetch": {stages: failing(fetchFailure, effort{ms: 1000, failure: executorLost("worker lost")})},
		"only-fetch":      {stages: failing(fetchFailure), removal: "Executor killed by driver."},
		"oom-survived":    {stages: append(oneStage(times(1, evenTask, outOfMemory)), failing(lostTask+divided)...)},
		"cut-short":       {stages: failing(lostTask+"java.io.IOException: write failed", throttled)},
		"vendor": {
			stages: append(oneStage(times(1, evenTask, outOfMemory)), failing(lostTask+"a.SeatException")...),
		},
		"recovered": {stages: append(failing(lostTask+"java.lang.OutOfMemoryError"), evenStage...)},
		"crashed":   clean(1), "logged": clean(2), "went-on": clean(3),
		"retried": clean(10), "chained": clean(11),
	}, map[string]string{
		"batches.json": batch(4, "vouched", 0, time.Hour, nil) +
			failedBatch(5, "second-error", wrapper) + failedBatch(6, "silent", wrapper) +
			batch(7, "stopped", 0, time.Hour, object{"state": "CANCELLED"}) +
			failedBatch(8, "licence-1", "LicenceError: seat 17 of 0b1c2d3e-0000-4000-8000-00000000abcd taken") +
			failedBatch(9, "licence-2", "LicenceError: seat 4 of 99999999-0000-4000-8000-00000000ffff taken"),
		"glue.json": jsonLines(object{"JobRuns": []object{{
			"Id": "jr_1", "JobName": "slow", "JobRunState": "TIMEOUT",
			"StartedOn": iso(0), "CompletedOn": iso(time.Hour), "ExecutionTime": 3600,
		}}}),
		"log.json": driverOutput(1, "crashed", time.Minute, uncaught+"java.lang.OutOfMemoryError: Java heap space") +
			driverOutput(2, "logged", time.Minute, "ERROR:root:optional step failed\n"+traceback+"KeyError: 'x'") +
			driverOutput(3, "went-on", -2*time.Second, traceback+"KeyError: 'x'") +
			driverOutput(10, "retried", 5*time.Second, traceback+"KeyError: 'x'") +
			driverOutput(11, "chained", time.Minute, chained) +
			driverOutput(4, "vouched", time.Minute, traceback+"KeyError: 'x'") +
			driverOutput(5, "second-error", time.Minute, traceback+"AnalysisException: [PATH_NOT_FOUND]") +
			driverOutput(5, "second-error", 2*time.Minute, traceback+"KeyError: 'region'"),
	})
	session := laketest.Open(t, lake, "")
	laketest.Expect(t, session,
		"select cohort, status, status_basis, failure_cause from runs where cohort <> 'licence' order by cohort",
		"chained|failed|logs|missing_input",
		"crashed|failed|logs|driver_oom",
		"cut-short|failed|events|quota",
		"logged|succeeded|events|NULL",
		"loss-then-fetch|failed|events|executor_lost",
		"only-fetch|failed|events|fetch_failure",
		"oom-survived|failed|events|user_code",
		"oom-then-fetch|failed|events|executor_oom",
		"recovered|succeeded|events|NULL",
		"retried|succeeded|events|NULL",
		"second-error|failed|platform|user_code",
		"silent|failed|platform|unknown",
		"slow|failed|platform|ttl_exceeded",
		"stopped|cancelled|platform|NULL",
		"vendor|failed|events|unknown",
		"vouched|succeeded|platform|NULL",
		"went-on|succeeded|events|NULL")
	laketest.Expect(t, session, `
		select user_file, user_line, proof_lines[-1] from run_failures where user_file is not null order by 1`,
		"/jobs/main.py|7|KeyError: 'region'", "Margin.scala|31|at shop.Margin.of(Margin.scala:31)")
	laketest.Expect(t, session,
		"select pattern, failed_runs, round(lost_usd, 2) from failure_groups where cohorts = ['licence']",
		"LicenceError: seat <n> of <id> taken|2|1.28")

	laketest.Expect(t, session,
		"select fix like '%no event log%', fix like '%findings%' from run_failures where run_id = 'jr_1'", "true|false")

	extended := laketest.Open(t, lake, `
failure_signatures:
  - {name: licence, cause: quota, pattern: LicenceError, detail: 'seat (\d+)',
     fix: "Free seat {detail}.", fix_properties: {spark.task.maxFailures: 8}}`)
	laketest.Expect(t, extended,
		"select failure_cause, fix, fix_properties from run_failures where signature = 'licence' order by run_id",
		"quota|Free seat 17.|{spark.task.maxFailures=8}", "quota|Free seat 4.|{spark.task.maxFailures=8}")
}

func TestAFloodOfStackTracesFitsInMemory(t *testing.T) {
	t.Parallel()
	trace := "Exception in thread \"worker\" java.io.IOException: reset" + strings.Repeat("\n\tat a.B.c(B.java:1)", 19)
	var logs strings.Builder
	for i := range 5000 {
		logs.WriteString(driverOutput(1, "flood", time.Duration(i)*100*time.Millisecond, trace))
	}
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{
		"batches.json": failedBatch(1, "flood", "Job failed."), "logs.json": logs.String(),
	}))
	session := laketest.Open(t, lake, "memory_limit: 300MB")
	laketest.Expect(t, session, "select error_text, count(*) from log_errors group by all", trace+"|200")
	laketest.Expect(t, session, "select message, count(*) from run_messages group by all", trace+"|5000")
}

func TestAHugeErrorKeepsItsEnds(t *testing.T) {
	t.Parallel()
	crash := uncaught + "java.io.IOException" + strings.Repeat("\n\tat a.B.c(B.java:1)", 5000) +
		"\nCaused by: java.io.IOException: No space left on device"
	session := laketest.Open(t, lakeOf(t, map[string]string{
		"batches.json": failedBatch(1, "deep", "Job failed."),
		"srvls-batch-" + uuidOf(1) + "/driveroutput.000000000": "26/12/01 00:01:00 INFO Main: starting\n" + crash,
	}), "")
	laketest.Expect(t, session,
		"select len(split(error_text, chr(10))), (select failure_cause from runs) from log_errors", "1000|disk_full")
}

func TestCausesRestOnEvidence(t *testing.T) {
	t.Parallel()
	const (
		inLibrary = "Traceback (most recent call last):\n  File \"/jobs/main.py\", line 7, in <module>\n    run()\n" +
			"  File \"/opt/lib/site-packages/vendor/api.py\", line 9, in call\n    raise failure\n"
		inJob = "Traceback (most recent call last):\n  File \"/jobs/main.py\", line 7, in <module>\n" +
			"    raise LoadFailure(day)\n"
		wrapped = "org.apache.spark.SparkException: Job aborted.\n\tat org.apache.spark.A.b(A.scala:1)\n" +
			"Caused by: com.vendor.SeatException: no seat\nask the administrator\n\tat com.vendor.A.b(A.java:1)"
	)
	longQuery := "SparkException: " + strings.Repeat("select a, ", 400) + "Connection refused" +
		strings.Repeat(".", 900)
	messages := []struct{ message, want string }{
		{inLibrary + "RuntimeError: busy", "unknown|NULL"},
		{inJob + "LoadFailure: 2026-12-01", "user_code|false"},
		{inLibrary + "NameError: name 'compat' is not defined", "missing_dependency|false"},
		{
			"java.lang.IllegalStateException: no\n\tat java.util.A.b(A.java:1)\n\tat shop.B.c(B.java:2)",
			"user_code|false",
		},
		{"java.lang.IllegalStateException: no\n\tat org.apache.iceberg.A.b(A.java:1)", "unknown|NULL"},
		// No signature names these classes.
		{"[NUM_COLUMNS_MISMATCH] UNION needs as many columns", "bad_query|false"},
		{"[A_LATER_CLASS.SUB] Text. SQLSTATE: 22012", "user_code|false"},
		{"[A_LATER_CLASS] Text.", "unknown|NULL"},
		{"[DELTA_MAX_COMMIT_RETRIES_EXCEEDED] Tried 10 times.", "write_conflict|true"},
		{"[DELTA_MERGE_MISSING_WHEN] There must be a WHEN clause.", "bad_query|false"},
		{"[TASK_WRITE_FAILED] Task failed.\nCaused by: [DIVIDE_BY_ZERO] Division by zero.", "user_code|false"},
		{"Job failed. ExitCode: 137.", "driver_oom|false"},
		{lostTask + "Worker has been killed as memory usage exceeded its size", "executor_oom|false"},
		{wrapped, "unknown|NULL"},
		{longQuery, "network|true"},
	}
	records, want := "", []string{}
	for i, c := range messages {
		records += failedBatch(i, "load", c.message)
		want = append(want, c.want)
	}
	session := laketest.Open(t, lakeOf(t, map[string]string{"batches.json": records}), "")
	laketest.Expect(t, session, "select failure_cause, can_retry_help from run_failures order by run_id", want...)
	laketest.Expect(t, session, "select message from run_failures where contains(message, 'seat')",
		"com.vendor.SeatException: no seat\nask the administrator")
	laketest.Expect(t, session, `
		select contains(proof_lines[1], 'Connection refused'), length(message) < 2100, fix like '%retry may succeed.'
		from run_failures where failure_cause = 'network'`, "true|true|true")
	laketest.Expect(t, session, "select signature from failure_signatures where can_retry_help is null", "exception")
}

func TestTheManualHasEveryCause(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/failures.md")
	if err != nil {
		t.Fatal(err)
	}
	session := laketest.Open(t, lakeOf(t, map[string]string{"batches.json": failedBatch(1, "load", "")}), "")
	for _, cause := range laketest.Lines(t, session, "select distinct failure_cause from failure_signatures") {
		if !strings.Contains(string(page), "`"+cause+"`") {
			t.Errorf("docs/failures.md lacks %s", cause)
		}
	}
}

func TestRoutineLinesAreNoPartOfAnError(t *testing.T) {
	t.Parallel()
	const (
		crash   = traceback + "KeyError: 'region'"
		refusal = "Exception in thread \"main\" com.vendor.SeatException: no seat\nErrorCode: 17\nAsk the administrator"
		stopped = "SparkContext: Successfully stopped SparkContext"
	)
	outOfMemory := effort{ms: 1000, failure: object{
		"Reason": "ExceptionFailure", "Class Name": "java.lang.OutOfMemoryError", "Description": "Java heap space",
	}}
	lake := lakeOfWorkloads(t, map[string]workload{
		"oom-survived": {properties: onBatch(1), stages: oneStage(times(1, evenTask, outOfMemory))},
	}, map[string]string{
		"batches.json": failedBatch(2, "refused", "Job failed.") + failedBatch(3, "in-file", "Job failed.") +
			failedBatch(4, "python", "Job failed.") + failedBatch(5, "interrupted", "Job failed."),
		"log.json": driverOutput(1, "oom-survived", time.Minute, crash+"\n"+stopped) +
			driverOutput(2, "refused", time.Minute, refusal+"\nAbstractConnector: Stopped Spark@1\n"+stopped) +
			driverOutput(4, "python", time.Minute, refusal+"\nINFO:py4j.clientserver:Closing down") +
			driverOutput(5, "interrupted", time.Minute, traceback+"Client: Connection refused\nKeyError: 'day'"),
		"srvls-batch-" + uuidOf(3) + "/driveroutput.000000000": "26/12/01 10:00:00 INFO Main: starting\n" + refusal +
			"\n26/12/01 10:00:01 INFO Main: closing the connection\n",
	})
	session := laketest.Open(t, lake, "")
	const message = "com.vendor.SeatException: no seat\nErrorCode: 17\nAsk the administrator"
	laketest.Expect(t, session, `
		select cohort, run_failures.failure_cause, message from run_failures inner join runs using (run_id) order by 1`,
		"in-file|unknown|"+message, "interrupted|user_code|KeyError: 'day'", "oom-survived|user_code|KeyError: 'region'",
		"python|unknown|"+message, "refused|unknown|"+message)
}

func TestATracebackThatAFunctionLoggedFailsNoRun(t *testing.T) {
	t.Parallel()
	const (
		logged     = "2026-12-01 00:01:00,500 - job - ERROR - could not push metrics\n"
		inFunction = "Traceback (most recent call last):\n  File \"/jobs/main.py\", line 3, in push\n    run()\n"
	)
	runs, files := map[string]workload{}, map[string]string{}
	for i, name := range []string{"caught", "raised", "exited"} {
		runs[name] = workload{properties: onBatch(i), stages: evenStage}
		trace := map[string]string{"caught": inFunction, "raised": traceback, "exited": inFunction}[name]
		files["srvls-batch-"+uuidOf(i)+"/driveroutput.000000000"] = logged + trace + "KeyError: 'x'\n"
	}
	files["batches.json"] = failedBatch(2, "exited", "Job failed.")
	laketest.Expect(t, laketest.Open(t, lakeOfWorkloads(t, runs, files), ""),
		"select cohort, status, failure_cause from runs order by cohort",
		"caught|succeeded|NULL", "exited|failed|user_code", "raised|failed|user_code")
}

func TestManyWarningsDoNotHideTheErrorAfterThem(t *testing.T) {
	t.Parallel()
	log := strings.Repeat("26/12/01 00:01:00 WARN Lookup: it failed\n", 500) +
		"26/12/01 00:02:00 ERROR Utils: Uncaught exception\njava.lang.OutOfMemoryError: Java heap space\n"
	session := laketest.Open(t, lakeOf(t, map[string]string{
		"batches.json": failedBatch(1, "noisy", "Job failed."),
		"srvls-batch-" + uuidOf(1) + "/driveroutput.000000000": log,
	}), "")
	laketest.Expect(t, session, "select failure_cause from runs", "driver_oom")
}

func TestEachBuiltInSignatureIsValid(t *testing.T) {
	if err := queries.ValidateBuiltInSignatures(); err != nil {
		t.Error(err)
	}
}
