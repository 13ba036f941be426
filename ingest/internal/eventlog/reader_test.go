package eventlog_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/embers/embers/ingest/internal/codec"
	"github.com/embers/embers/ingest/internal/eventlog"
	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/secrets"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/schema"
)

const recorded = "../../../testdata/recorded"

// collected holds the batches of rows that a log gave.
type collected struct {
	batches []any
	*format.Problems
}

func (c *collected) Add(_ context.Context, rows any) error {
	given := reflect.ValueOf(rows)
	c.batches = append(c.batches, reflect.AppendSlice(reflect.Zero(given.Type()), given).Interface())
	return nil
}

func (c *collected) Finish(ctx context.Context, app schema.App) error {
	return c.Add(ctx, []schema.App{app})
}

func (c *collected) Discard(context.Context) {}

func rowsOf[Row any](c *collected) (all []Row) {
	for _, batch := range c.batches {
		rows, _ := batch.([]Row)
		all = append(all, rows...)
	}
	return all
}

// printed returns every row as text, sorted.
func (c *collected) printed() (lines []string) {
	for _, batch := range c.batches {
		for _, row := range reflect.ValueOf(batch).Seq2() {
			lines = append(lines, fmt.Sprintf("%T%v", row.Interface(), row.Interface()))
		}
	}
	slices.Sort(lines)
	return lines
}

func read(t testing.TB, log []byte) *collected {
	t.Helper()
	out := &collected{Problems: &format.Problems{}}
	reader := eventlog.NewReader(eventlog.Layout{}, func(string) eventlog.AppOutput { return out })
	file := &format.File{
		Reader: bytes.NewReader(log), Problems: out.Problems, Limits: config.Default().Limits, Secrets: secrets.New(),
	}
	if err := reader.ReadPart(t.Context(), file, true); err != nil {
		t.Fatal(err)
	}
	if _, err := reader.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out
}

// logOf returns the whole lines of a recorded run's event log.
func logOf(t testing.TB, name string) (log []byte) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(recorded, name, "eventlog", "app-*"))
	parts, _ := filepath.Glob(filepath.Join(recorded, name, "eventlog", "*", "events_*"))
	for _, path := range append(paths, parts...) {
		packed, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		stream := codec.Open(bytes.NewReader(packed), config.Default().Limits)
		content, _ := io.ReadAll(stream) // a killed driver leaves its last block cut
		stream.Close()
		log = append(log, content...)
	}
	return log[:bytes.LastIndexByte(log, '\n')+1]
}

// plainTask reads a TaskEnd with encoding/json, in the order of printTask.
func plainTask(t *testing.T, line []byte) (printed string, hasRow bool) {
	var event struct {
		Stage   int64                   `json:"Stage ID"`
		Reason  struct{ Reason string } `json:"Task End Reason"`
		Info    map[string]any          `json:"Task Info"`
		Metrics map[string]any          `json:"Task Metrics"`
	}
	if err := json.Unmarshal(line, &event); err != nil {
		t.Fatal(err)
	}
	number := func(object map[string]any, path ...string) int64 {
		for _, key := range path[:len(path)-1] {
			object, _ = object[key].(map[string]any)
		}
		value, _ := object[path[len(path)-1]].(float64)
		return int64(value)
	}
	metric := func(path ...string) int64 { return number(event.Metrics, path...) }
	const read, write = "Shuffle Read Metrics", "Shuffle Write Metrics"
	return fmt.Sprintln(number(event.Info, "Task ID"), event.Stage,
		event.Info["Executor ID"], event.Reason.Reason, event.Info["Speculative"],
		number(event.Info, "Launch Time"), number(event.Info, "Finish Time")-number(event.Info, "Launch Time"),
		metric("Executor Run Time"), metric("Executor CPU Time"), metric("JVM GC Time"),
		metric("Executor Deserialize Time"), metric("Result Size"),
		metric("Peak Execution Memory"), metric("Input Metrics", "Bytes Read"), metric("Input Metrics", "Records Read"),
		metric("Output Metrics", "Bytes Written"), metric("Output Metrics", "Records Written"),
		metric(read, "Remote Bytes Read")+metric(read, "Local Bytes Read"),
		metric(read, "Total Records Read"), metric(read, "Fetch Wait Time"),
		metric(write, "Shuffle Bytes Written"), metric(write, "Shuffle Records Written"),
		metric(write, "Shuffle Write Time"),
		metric("Memory Bytes Spilled"), metric("Disk Bytes Spilled")), event.Reason.Reason != "Resubmitted"
}

func printTask(task schema.Task) string {
	return fmt.Sprintln(task.TaskID, task.StageID, task.ExecutorID, task.EndReason,
		task.IsSpeculative, task.LaunchedAt.UnixMilli(), task.DurationMS,
		task.RunMS.Value, task.CPUNS.Value, task.GCMS.Value, task.DeserializeMS.Value, task.ResultBytes.Value,
		task.PeakExecutionBytes.Value, task.InputBytes.Value,
		task.InputRecords.Value, task.OutputBytes.Value, task.OutputRecords.Value,
		task.ShuffleReadBytes.Value, task.ShuffleReadRecords.Value, task.FetchWaitMS.Value,
		task.ShuffleWriteBytes.Value, task.ShuffleWriteRecords.Value,
		task.ShuffleWriteNS.Value, task.MemorySpillBytes.Value, task.DiskSpillBytes.Value)
}

func TestEveryRecordedLog(t *testing.T) {
	logs, _ := filepath.Glob(filepath.Join(recorded, "*", "eventlog"))
	if len(logs) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range logs {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			log := logOf(t, name)
			rows := read(t, log)
			if rows.IsDamaged() || len(rowsOf[schema.App](rows)) != 1 {
				t.Fatalf("it was not read as one whole application: %s", rows.Detail())
			}
			tasks := rowsOf[schema.Task](rows)
			var got, want []string
			for line := range bytes.Lines(log) {
				if bytes.HasPrefix(line, []byte(`{"Event":"SparkListenerTaskEnd"`)) {
					if printed, hasRow := plainTask(t, line); hasRow {
						want = append(want, printed)
					}
				}
			}
			for _, task := range tasks {
				got = append(got, printTask(task))
			}
			if !slices.Equal(got, want) {
				t.Errorf("the tasks differ from encoding/json's reading:\n%.2000s", cmp.Diff(want, got))
			}
			checkSummaries(t, rows, tasks, len(tasks) == bytes.Count(log, []byte("SparkListenerTaskStart")))
		})
	}
}

// checkSummaries works the summaries out again from the tasks.
func checkSummaries(t *testing.T, rows *collected, tasks []schema.Task, allEnded bool) {
	durations := map[[2]int64][]int64{}
	var taskMS, busyMS, stageMS, executorMS int64
	for _, task := range tasks {
		taskMS += task.DurationMS
		if task.Status == "succeeded" {
			key := [2]int64{task.StageID, task.StageAttempt}
			durations[key] = append(durations[key], task.DurationMS)
		}
	}
	for _, row := range rowsOf[schema.StageQuantile](rows) {
		sorted := slices.Sorted(slices.Values(durations[[2]int64{row.StageID, row.Attempt}]))
		if want := sorted[min(int(row.Quantile*float64(len(sorted))), len(sorted)-1)]; row.DurationMS != want {
			t.Errorf("stage %d, quantile %v: %d ms, want %d", row.StageID, row.Quantile, row.DurationMS, want)
		}
	}
	for _, row := range rowsOf[schema.BusyInterval](rows) {
		busyMS += row.BusyCoreMS
	}
	for _, row := range rowsOf[schema.Stage](rows) {
		stageMS += row.TaskMS
	}
	for _, row := range rowsOf[schema.StageExecutor](rows) {
		executorMS += row.TaskMS
	}
	// Tasks with no end are busy too.
	if stageMS != taskMS || executorMS != taskMS || busyMS < taskMS || allEnded && busyMS != taskMS {
		t.Errorf("tasks took %d ms; stages have %d, executors %d, and busy cores %d",
			taskMS, stageMS, executorMS, busyMS)
	}
}

func TestAnotherKeyOrderAndSpacingGiveTheSameRows(t *testing.T) {
	for _, name := range []string{"skewed-join-fixed", "executor-killed", "python-error"} {
		log := logOf(t, name)
		var reordered []byte
		for line := range bytes.Lines(log) {
			var event any
			decoder := json.NewDecoder(bytes.NewReader(line))
			decoder.UseNumber()
			if err := decoder.Decode(&event); err != nil {
				t.Fatal(err)
			}
			sorted, _ := json.MarshalIndent(event, "", " ") // sorted keys, spaces and \u escapes
			reordered = append(append(reordered, bytes.ReplaceAll(sorted, []byte("\n"), nil)...), "\r\n\r\n"...)
		}
		if diff := cmp.Diff(read(t, log).printed(), read(t, reordered).printed()); diff != "" {
			t.Errorf("%s:\n%.3000s", name, diff)
		}
	}
}

func TestACutLogGivesAPrefixOfItsTasks(t *testing.T) {
	log := logOf(t, "executor-killed")
	whole, random := read(t, log), rand.New(rand.NewPCG(1, 1))
	for range 150 {
		length := random.IntN(len(log))
		cut := read(t, log[:length])
		tasks := rowsOf[schema.Task](cut)
		if cut.IsDamaged() || !slices.Equal(tasks, rowsOf[schema.Task](whole)[:len(tasks)]) {
			t.Fatalf("cut at %d: %d tasks, %s", length, len(tasks), cut.Detail())
		}
		ended := bytes.Count(log[:bytes.LastIndexByte(log[:length], '\n')+1], []byte(`"Task End Reason"`))
		if len(tasks) < ended-bytes.Count(log, []byte("Resubmitted")) {
			t.Fatalf("cut at %d: %d tasks of %d", length, len(tasks), ended)
		}
	}
}

func TestTwoLinesRunTogetherAreBadAndMixNothing(t *testing.T) {
	lines := slices.Collect(strings.Lines(string(logOf(t, "skewed-join"))))
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "TaskEnd") })
	whole := len(rowsOf[schema.Task](read(t, []byte(strings.Join(lines, "")))))
	lines[at] = lines[at][:strings.Index(lines[at], `"Accumulables"`)+200] + lines[at]
	rows := read(t, []byte(strings.Join(lines, "")))
	got := len(rowsOf[schema.Task](rows))
	if got != whole-1 || !strings.HasPrefix(rows.Detail(), fmt.Sprintf("line %d: ", at+1)) {
		t.Errorf("%d tasks of %d; %s", got, whole, rows.Detail())
	}
}

func TestTheFinalPlanHasItsMetrics(t *testing.T) {
	rows := read(t, logOf(t, "skewed-join-fixed"))
	nodes := rowsOf[schema.PlanNode](rows)
	at := slices.IndexFunc(nodes, func(node schema.PlanNode) bool {
		return strings.HasPrefix(node.Name, "SortMergeJoin")
	})
	// The job joins each of two million orders to one customer, and adaptive execution splits the hot key.
	join := nodes[at]
	if join.Name != "SortMergeJoin(skew=true)" || join.OutputRows.Value != 2_000_000 || len(join.StageIDs) != 1 {
		t.Errorf("got %+v", join)
	}
}

func FuzzReader(f *testing.F) {
	var seed []byte
	seen := map[string]bool{}
	for line := range bytes.Lines(logOf(f, "executor-killed")) {
		if name := string(bytes.SplitN(line, []byte(`"`), 5)[3]); !seen[name] && len(line) < 6000 {
			seen[name], seed = true, append(seed, line...)
			f.Add(bytes.Repeat(line, 2))
		}
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, log []byte) {
		eventlog.Recognise(log)
		// The second reading knows the model lines and values that the first one learnt.
		if first, second := read(t, log), read(t, log); !slices.Equal(first.printed(), second.printed()) {
			t.Error("two readings differ")
		}
	})
}
