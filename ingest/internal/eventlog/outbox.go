package eventlog

import (
	"cmp"
	"context"

	"github.com/embers/embers/schema"
)

const (
	taskBatchRows = 256
	// flushEvery is the number of events after which the smaller tables' rows leave.
	flushEvery = 8192
)

// An outbox collects an application's rows and passes them on in batches.
type outbox struct {
	app    AppOutput
	err    error
	events int
	*rowBuffers
}

// rowBuffers are reused, so each row is copied once and never to grow a slice.
type rowBuffers struct {
	tasks          []schema.Task
	slowTasks      []schema.SlowTask
	failures       []schema.TaskFailure
	stages         []schema.Stage
	stageExecutors []schema.StageExecutor
	quantiles      []schema.StageQuantile
	jobs           []schema.Job
	executions     []schema.SQLExecution
	planNodes      []schema.PlanNode
	batches        []schema.StreamBatch
	executors      []schema.Executor
	busy           []schema.BusyInterval
	properties     []schema.Property
}

func (o *outbox) newTask() *schema.Task {
	o.tasks = append(o.tasks, schema.Task{})
	return &o.tasks[len(o.tasks)-1]
}

// flushFull follows every event.
func (o *outbox) flushFull(ctx context.Context) error {
	o.events++
	if o.events%flushEvery == 0 {
		o.flush(ctx)
	} else if len(o.tasks) >= taskBatchRows {
		send(ctx, o, &o.tasks)
	}
	return o.err
}

func (o *outbox) flush(ctx context.Context) {
	o.err = cmp.Or(o.err, ctx.Err())
	send(ctx, o, &o.tasks)
	send(ctx, o, &o.slowTasks)
	send(ctx, o, &o.failures)
	send(ctx, o, &o.stages)
	send(ctx, o, &o.stageExecutors)
	send(ctx, o, &o.quantiles)
	send(ctx, o, &o.jobs)
	send(ctx, o, &o.executions)
	send(ctx, o, &o.planNodes)
	send(ctx, o, &o.batches)
	send(ctx, o, &o.executors)
	send(ctx, o, &o.busy)
	send(ctx, o, &o.properties)
}

func send[Row any](ctx context.Context, o *outbox, rows *[]Row) {
	if len(*rows) > 0 && o.err == nil {
		o.err = o.app.Add(ctx, *rows)
	}
	*rows = (*rows)[:0]
}

func (o *outbox) finish(ctx context.Context, app schema.App) error {
	o.flush(ctx)
	if o.err != nil {
		o.app.Discard(ctx)
		return o.err
	}
	return o.app.Finish(ctx, app)
}
