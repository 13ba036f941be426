package eventlog

import (
	"github.com/embers/embers/schema"
)

const slowTasksPerStage = 10

// stageSummary gathers what rules need to know of an open stage's tasks.
type stageSummary struct {
	executors []schema.StageExecutor
	// byExecutor has each one's position, by its id.
	byExecutor map[string]int
	samples    []sample
	slowest    []schema.SlowTask // unordered
	// quickest is the position in slowest of the task that would leave it next.
	quickest int
	failures []schema.TaskFailure
	// ended has a bit for each task id.
	ended map[int64]uint64
}

// emptied keeps the memory for another stage.
func (s *stageSummary) emptied() stageSummary {
	clear(s.ended)
	clear(s.byExecutor)
	return stageSummary{
		executors: s.executors[:0], samples: s.samples[:0], slowest: s.slowest[:0],
		byExecutor: s.byExecutor, ended: s.ended,
	}
}

func (s *stageSummary) hasEnded(taskID int64) bool { return s.ended[taskID>>6]&(1<<(taskID&63)) != 0 }

func (s *stage) onExecutor(id string) *schema.StageExecutor {
	at, isKnown := s.byExecutor[id]
	if !isKnown {
		if s.byExecutor == nil {
			s.byExecutor = map[string]int{}
		}
		at = len(s.executors)
		s.byExecutor[id] = at
		s.executors = append(s.executors, schema.StageExecutor{
			StageID: s.row.StageID, Attempt: s.row.Attempt, ExecutorID: id,
		})
	}
	return &s.executors[at]
}

func (s *stage) addTask(task *schema.Task, countsMetrics bool, heapBytes int64) {
	if s.ended == nil {
		s.ended = map[int64]uint64{}
	}
	s.ended[task.TaskID>>6] |= 1 << (task.TaskID & 63)
	s.noteLaunch(task.LaunchedAt)
	onExecutor := s.onExecutor(task.ExecutorID)
	if heapBytes > onExecutor.PeakHeapBytes.Value {
		onExecutor.PeakHeapBytes = schema.Known(heapBytes)
	}
	addToTotals(&s.row.TaskTotals, task, countsMetrics)
	addToTotals(&onExecutor.TaskTotals, task, countsMetrics)
	if task.Status == succeeded {
		s.samples = append(s.samples, sample{})
		s.samples[len(s.samples)-1].fill(task)
	}
	s.keepIfSlow(task)
}

func addToTotals(totals *schema.TaskTotals, task *schema.Task, countsMetrics bool) {
	totals.TaskMS += task.DurationMS
	switch task.Status {
	case succeeded:
		totals.SucceededTasks++
	case killed:
		totals.KilledTasks++
		totals.WastedMS += task.DurationMS
	default:
		totals.FailedTasks++
		totals.WastedMS += task.DurationMS
	}
	if !countsMetrics {
		return
	}
	addMetrics(&totals.Metrics, &task.Metrics)
	if task.MemorySpillBytes.Value > 0 || task.DiskSpillBytes.Value > 0 {
		totals.SpilledTasks++
	}
}

// addLostOutput counts a success that has to be redone. Its time and metrics
// are in the totals already.
func (s *stage) addLostOutput(task *schema.Task) {
	for _, totals := range []*schema.TaskTotals{&s.row.TaskTotals, &s.onExecutor(task.ExecutorID).TaskTotals} {
		totals.FailedTasks++
		totals.WastedMS += task.DurationMS
	}
}

func (s *stageSummary) keepIfSlow(task *schema.Task) {
	switch {
	case len(s.slowest) < slowTasksPerStage:
		s.slowest = append(s.slowest, schema.SlowTask(*task))
	case task.DurationMS > s.slowest[s.quickest].DurationMS:
		s.slowest[s.quickest] = schema.SlowTask(*task)
	default:
		return
	}
	for i := range s.slowest {
		if s.slowest[i].DurationMS < s.slowest[s.quickest].DurationMS {
			s.quickest = i
		}
	}
}

func (s *stage) summarise(out *outbox) {
	for i := range s.executors {
		s.executors[i].AppKey = s.row.AppKey
	}
	out.stageExecutors = append(out.stageExecutors, s.executors...)
	out.slowTasks = append(out.slowTasks, s.slowest...)
	out.failures = append(out.failures, s.failures...)
}
