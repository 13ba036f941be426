package reports_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// sparkLog writes an event log. Its clock moves on with each stage.
type sparkLog struct {
	strings.Builder
	nowMS  int64
	stages int
}

func (l *sparkLog) event(name, fields string, args ...any) {
	fmt.Fprintf(l, `{"Event":%q,`+fields+"}\n", append([]any{name}, args...)...)
}

// startLog begins an application under dynamic allocation, with three executors of one core.
func startLog(name, user string, at time.Time) *sparkLog {
	l := &sparkLog{nowMS: at.UnixMilli()}
	l.event("SparkListenerEnvironmentUpdate", `"Spark Properties":{"spark.dynamicAllocation.enabled":"true",`+
		`"spark.dynamicAllocation.minExecutors":"1","spark.master":"yarn"}`)
	l.event("SparkListenerApplicationStart", `"App Name":%q,"App ID":"app-%d","Timestamp":%d,"User":%q`,
		name, l.nowMS, l.nowMS, user)
	for id := range 3 {
		l.event("SparkListenerExecutorAdded", `"Timestamp":%d,"Executor ID":"%d","Executor Info":{"Total Cores":1}`,
			l.nowMS, id)
	}
	return l
}

// stage runs a job of query 0 with one task, which reports its metrics by accumulator id.
func (l *sparkLog) stage(taskMS int64, metrics map[int]int64) {
	id, start := l.stages, l.nowMS
	l.stages, l.nowMS = id+1, start+taskMS
	var values []string
	for accumulator, value := range metrics {
		values = append(values, fmt.Sprintf(`{"ID":%d,"Value":"%d"}`, accumulator, value))
	}
	info := fmt.Sprintf(`"Stage ID":%d,"Stage Attempt ID":0,"Stage Name":"save","Number of Tasks":1,`+
		`"Submission Time":%d`, id, start)
	l.event("SparkListenerJobStart", `"Job ID":%d,"Submission Time":%d,"Stage Infos":[{%s}],"Stage IDs":[%d],`+
		`"Properties":{"spark.sql.execution.id":"0"}`, id, start, info, id)
	l.event("SparkListenerStageSubmitted", `"Stage Info":{%s}`, info)
	l.event("SparkListenerTaskEnd", `"Stage ID":%d,"Stage Attempt ID":0,"Task End Reason":{"Reason":"Success"},`+
		`"Task Info":{"Task ID":%d,"Launch Time":%d,"Finish Time":%d,"Executor ID":"0"},`+
		`"Task Metrics":{"Executor Run Time":%d}`, id, id, start, l.nowMS, taskMS-2000)
	l.event("SparkListenerStageCompleted", `"Stage Info":{%s,"Completion Time":%d,"Accumulables":[%s]}`,
		info, l.nowMS, strings.Join(values, ","))
	l.event("SparkListenerJobEnd", `"Job ID":%d,"Completion Time":%d,"Job Result":{"Result":"JobSucceeded"}`,
		id, l.nowMS)
}

func (l *sparkLog) end() string {
	l.event("SparkListenerApplicationEnd", `"Timestamp":%d`, l.nowMS)
	return l.String()
}

type planMetric struct {
	Name string `json:"name"`
	ID   int    `json:"accumulatorId"`
	Kind string `json:"metricType"`
}

type planNode struct {
	Name     string            `json:"nodeName"`
	Text     string            `json:"simpleString"`
	Metadata map[string]string `json:"metadata,omitempty"`
	Metrics  []planMetric      `json:"metrics,omitempty"`
	Inputs   []planNode        `json:"children,omitempty"`
}

// starJoin is a query of 508 operators that joins sales to 84 small tables, and writes the result. Its first stage
// takes 10 s to read them. The second takes 990 s, of which the scan of sales has 190. Join 40 emits the most rows.
func starJoin() string {
	small, large, lastID := map[int]int64{}, map[int]int64{}, 0
	metric := func(stage map[int]int64, name, kind string, value int64) planMetric {
		lastID++
		stage[lastID] = value
		return planMetric{name, lastID, kind}
	}
	over := func(name, text string, metrics []planMetric, inputs ...planNode) planNode {
		return planNode{Name: name, Text: name + " " + text, Metrics: metrics, Inputs: inputs}
	}
	rows := func(stage map[int]int64, count int64) []planMetric {
		return []planMetric{metric(stage, "number of output rows", "sum", count)}
	}
	scan := func(stage map[int]int64, table string, scanMS int64) planNode {
		return over("ColumnarToRow", "", nil, planNode{
			Name: "Scan parquet", Text: "FileScan parquet [" + strings.Repeat("a_column#1,", 40) + "] Batched: true",
			Metadata: map[string]string{
				"Location": "InMemoryFileIndex(1 paths)[gs://shop/" + table + "]", "DataFilters": "[(price#7L > 5)]",
				"PartitionFilters": "[(day#9 >= 20261201)]",
			},
			Metrics: append(rows(stage, 5000), metric(stage, "scan time", "timing", scanMS),
				metric(stage, "number of files read", "sum", 1837),
				metric(stage, "number of partitions read", "sum", 366)),
		})
	}
	plan := scan(large, "sales", 190_000)
	for i := range 84 {
		table, joined := fmt.Sprintf("dim_%02d", i), int64(1_000_000+i)
		if i == 40 {
			joined = 123_456_789_012_345
		}
		broadcast := over("BroadcastExchange", "", nil, over("Filter", "", nil, scan(small, table, 100)))
		join := over("BroadcastHashJoin", "[key_of_"+table+"]", rows(large, joined), plan, broadcast)
		plan = over("Project", "", nil, join)
	}
	written := []planMetric{
		metric(large, "number of written files", "sum", 48), metric(large, "number of dynamic part", "sum", 12),
	}
	plan = over("Execute InsertIntoHadoopFsRelationCommand", "gs://shop/report, false, Parquet", written,
		over("WriteFiles", "", nil, over("WholeStageCodegen (1)", "", nil, plan)))
	tree, _ := json.Marshal(plan)

	const execution = "org.apache.spark.sql.execution.ui.SparkListenerSQLExecution"
	l := startLog("star", "etl", day(12, 20))
	l.event(execution+"Start", `"executionId":0,"description":"save","sparkPlanInfo":%s,"time":%d`, tree, l.nowMS)
	l.stage(10_000, small)
	l.stage(990_000, large)
	l.event(execution+"End", `"executionId":0,"time":%d`, l.nowMS)
	return l.end()
}

// stalledStream has 2,000 batches of a second, but for batch 1234, which takes two minutes.
func stalledStream() string {
	l := startLog("clicks", "etl", day(12, 21))
	for batch := range 2000 {
		batchMS := int64(1000)
		if batch == 1234 {
			batchMS = 120_000
		}
		l.event("org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent",
			`"progress":{"id":"q","runId":"r","timestamp":%q,"batchId":%d,"durationMs":{"triggerExecution":%d}}`,
			time.UnixMilli(l.nowMS).UTC().Format(time.RFC3339), batch, batchMS)
		l.nowMS += batchMS
	}
	return l.end()
}

func oneStage(name, user string, at time.Time, taskMS int64) string {
	l := startLog(name, user, at)
	l.stage(taskMS, nil)
	return l.end()
}

// crashEntries are a batch's log in Cloud Logging: a traceback at INFO among 80 steps, and then a deep JVM trace.
func crashEntries() string {
	var lines []string
	for step := range 80 {
		lines = append(lines, fmt.Sprintf("step %d done", step))
		if step == 30 {
			lines = append(lines, "retrying after:", "Traceback (most recent call last):",
				`  File "/job/load.py", line 7, in read`, "KeyError: 'region'")
		}
	}
	frames := strings.Repeat("\n\tat org.apache.spark.scheduler.DAGScheduler.run(DAGScheduler.scala:1)", 20)
	lines = append(lines, `Exception in thread "main" org.apache.spark.SparkException: Job aborted.`+frames+
		strings.Repeat("\nCaused by: java.lang.RuntimeException: wrapped again"+frames, 40)+
		"\nCaused by: java.io.IOException: No space left on device"+frames)
	var entries strings.Builder
	for i, line := range lines {
		text, _ := json.Marshal(line)
		fmt.Fprintf(&entries, `{"insertId":"%03d","timestamp":%q,"severity":"INFO","textPayload":%s,`+
			`"logName":"projects/p/logs/dataproc.googleapis.com%%2Foutput","resource":{"type":"cloud_dataproc_batch",`+
			`"labels":{"project_id":"p","location":"us-central1","batch_id":"crash"}}}`+"\n",
			i, day(12, 22).Add(time.Duration(i)*time.Second).Format(time.RFC3339), text)
	}
	return entries.String()
}
