package schema

import "time"

// Metrics are the task metrics that add up. Tables that hold several tasks in
// a row hold their sums, or their quantiles.
type Metrics struct {
	RunMS               Int `column:"run_ms" doc:"Time that the executor spent running the task."`
	CPUNS               Int `column:"cpu_ns" doc:"CPU time of the task's JVM thread (Spark 2.1 and later)."`
	GCMS                Int `column:"gc_ms" doc:"Time that the JVM spent in garbage collection while the task ran."`
	DeserializeMS       Int `column:"deserialize_ms" doc:"Time to deserialize the task."`
	ResultSerializeMS   Int `column:"result_serialize_ms" doc:"Time to serialize the result."`
	ResultBytes         Int `column:"result_bytes" doc:"Size of the result sent to the driver."`
	PeakExecutionBytes  Int `column:"peak_execution_bytes" doc:"The task's peak execution memory (Spark 3.0 and later)."`
	InputBytes          Int `column:"input_bytes" doc:"Bytes read from sources."`
	InputRecords        Int `column:"input_records" doc:"Records read from sources."`
	OutputBytes         Int `column:"output_bytes" doc:"Bytes written to sinks."`
	OutputRecords       Int `column:"output_records" doc:"Records written to sinks."`
	ShuffleReadBytes    Int `column:"shuffle_read_bytes" doc:"Shuffle bytes read, local and remote."`
	ShuffleRemoteBytes  Int `column:"shuffle_remote_bytes" doc:"The remote part of shuffle_read_bytes."`
	ShuffleReadRecords  Int `column:"shuffle_read_records" doc:"Shuffle records read."`
	FetchWaitMS         Int `column:"fetch_wait_ms" doc:"Time spent waiting for shuffle blocks."`
	ShuffleWriteBytes   Int `column:"shuffle_write_bytes" doc:"Shuffle bytes written."`
	ShuffleWriteRecords Int `column:"shuffle_write_records" doc:"Shuffle records written."`
	ShuffleWriteNS      Int `column:"shuffle_write_ns" doc:"Time spent writing shuffle data."`
	MemorySpillBytes    Int `column:"memory_spill_bytes" doc:"Size in memory of what was spilled."`
	DiskSpillBytes      Int `column:"disk_spill_bytes" doc:"Size on disk of the same data. Do not add the two."`
}

// TaskTotals sum up a group of task attempts, as Spark's History Server does.
type TaskTotals struct {
	SucceededTasks int64 `column:"succeeded_tasks" doc:"Task attempts that succeeded."`
	FailedTasks    int64 `column:"failed_tasks" doc:"Task attempts that failed, and successes whose output was lost with an executor."`
	KilledTasks    int64 `column:"killed_tasks" doc:"Task attempts that were killed or denied their commit."`
	SpilledTasks   int64 `column:"spilled_tasks" doc:"Task attempts that spilled."`
	TaskMS         int64 `column:"task_ms" doc:"Time from launch to finish, summed over all attempts."`
	WastedMS       int64 `column:"wasted_ms" doc:"The part of task_ms in attempts that failed, were killed, or whose output was lost."`
	Metrics
}

// Stages holds Spark's stages with their totals.
var Stages = define[Stage](Table{
	Name: "stages", Doc: "One row per stage attempt. Its metrics are sums over all its task attempts, failed and killed ones too.",
	Key: []string{"app_key", "stage_id", "attempt"}, PartOfApp: true,
})

// Stage is a row of [Stages].
type Stage struct {
	AppKey        string    `column:"app_key" doc:"The application attempt; see apps."`
	StageID       int64     `column:"stage_id" doc:"The stage's id within the application."`
	Attempt       int64     `column:"attempt" doc:"The stage's attempt, from 0."`
	Status        string    `column:"status" doc:"complete, failed, skipped, or running if the log does not hold its end."`
	Name          string    `column:"name" doc:"The stage's name, which is its call site."`
	JobID         Int       `column:"job_id" doc:"The first job that listed it."`
	ExecutionID   Int       `column:"execution_id" doc:"That job's SQL execution."`
	ParentIDs     []int64   `column:"parent_ids" doc:"The stages whose output it reads."`
	RDDID         Int       `column:"rdd_id" doc:"The RDD that it computes. A skipped stage has that of the earlier one whose output it stands for."`
	Operators     []string  `column:"operators" doc:"The operations that it runs, from the scopes of its RDDs."`
	RDDNames      []string  `column:"rdd_names" doc:"The names of its RDDs, such as JDBCRDD."`
	CachedRDDIDs  []int64   `column:"cached_rdd_ids" doc:"The ids of those of its RDDs that are cached."`
	PlannedTasks  int64     `column:"planned_tasks" doc:"Tasks that it was to run."`
	SubmittedAt   time.Time `column:"submitted_at" doc:"When it was submitted."`
	FirstTaskAt   time.Time `column:"first_task_at" doc:"When its first task was launched."`
	EndedAt       time.Time `column:"ended_at" doc:"When it ended."`
	FailureReason string    `column:"failure_reason" doc:"Why it failed."`
	TaskTotals
}

// StageExecutors holds what each executor did for each stage.
var StageExecutors = define[StageExecutor](Table{
	Name: "stage_executors", Doc: "One row per stage attempt and executor, with sums over the tasks that ran there.",
	Key: []string{"app_key", "stage_id", "attempt", "executor_id"}, PartOfApp: true,
})

// StageExecutor is a row of [StageExecutors].
type StageExecutor struct {
	AppKey        string `column:"app_key" doc:"The application attempt; see apps."`
	StageID       int64  `column:"stage_id" doc:"The stage."`
	Attempt       int64  `column:"attempt" doc:"The stage's attempt."`
	ExecutorID    string `column:"executor_id" doc:"The executor."`
	PeakHeapBytes Int    `column:"peak_heap_bytes" doc:"The executor's highest sampled heap use during these tasks."`
	TaskTotals
}

// StageQuantiles holds the spread of each stage's tasks.
var StageQuantiles = define[StageQuantile](Table{
	Name: "stage_quantiles", Doc: "One row per stage attempt and quantile of its successful tasks. Each column is ranked by itself.",
	Key: []string{"app_key", "stage_id", "attempt", "quantile"}, PartOfApp: true,
})

// StageQuantile is a row of [StageQuantiles].
type StageQuantile struct {
	AppKey           string  `column:"app_key" doc:"The application attempt; see apps."`
	StageID          int64   `column:"stage_id" doc:"The stage."`
	Attempt          int64   `column:"attempt" doc:"The stage's attempt."`
	Quantile         float64 `column:"quantile" doc:"0, 0.05, 0.25, 0.5, 0.75, 0.95 or 1. The value is that of a real task, as in Spark's UI."`
	DurationMS       int64   `column:"duration_ms" doc:"Time from launch to finish."`
	SchedulerDelayMS Int     `column:"scheduler_delay_ms" doc:"Duration not spent running, deserializing or returning the result."`
	ReadBytes        Int     `column:"read_bytes" doc:"Input and shuffle bytes read."`
	ReadRecords      Int     `column:"read_records" doc:"Input and shuffle records read."`
	Metrics
}
