package eventlog

import (
	"cmp"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

// An execution is an open SQL execution.
type execution struct {
	row schema.SQLExecution
	// plan is the newest plan as written. Only the final one is ever read.
	plan rawJSON
	// metrics are shared with the executions nested in it, whose jobs fill its plan too.
	metrics      sqlMetrics
	hasFailedJob bool
	jobError     string
}

func (a *application) executionOf(id schema.Int) *execution {
	if !id.Known {
		return nil
	}
	return a.executions[id.Value]
}

// executionEvent has the fields of all events about one execution.
type executionEvent struct {
	id, rootID, at             schema.Int
	description, errorMessage  []byte
	plan, configs, driverPairs rawJSON
	planText                   rawJSON
}

func readExecutionEvent(c *jsonscan.Cursor) (event executionEvent, _ error) {
	for key := range c.Object {
		switch string(key) {
		case "executionId":
			event.id = c.Int()
		case "rootExecutionId":
			event.rootID = c.Int()
		case "time":
			event.at = c.Int()
		case "description":
			event.description = c.Bytes()
		case "errorMessage":
			event.errorMessage = c.Bytes()
		case "sparkPlanInfo":
			event.plan = c.Raw()
		case "modifiedConfigs":
			event.configs = c.Raw()
		case "accumUpdates":
			event.driverPairs = c.Raw()
		case "physicalPlanDescription":
			event.planText = c.Raw()
		}
	}
	return event, require(c, event.id.Known, "executionId")
}

func (a *application) onExecutionStart(c *jsonscan.Cursor) error {
	event, err := readExecutionEvent(c)
	if err != nil {
		return err
	}
	started := &execution{plan: append(a.reader.sparePlan, event.plan...)}
	started.row = schema.SQLExecution{
		ExecutionID: event.id.Value, RootExecutionID: event.rootID, Status: running,
		Description: a.text(string(event.description), queryBytes), StartedAt: a.see(event.at),
		WriteArguments: a.writeArguments(event),
	}
	a.reader.sparePlan = nil
	if root := a.executionOf(event.rootID); root != nil {
		started.metrics = root.metrics
	} else if len(a.executions) == 0 {
		clear(a.reader.loneMetrics)
		started.metrics = a.reader.loneMetrics
	} else {
		started.metrics = make(sqlMetrics, usualAccumulators)
	}
	if event.configs != nil {
		started.row.ModifiedConfigs = a.readSettings(a.cursorAt(event.configs), map[string]string{})
	}
	a.executions[event.id.Value] = started
	return nil
}

// readSettings adds an object of names and values, which may hold secrets, to a map or nil.
func (a *application) readSettings(c *jsonscan.Cursor, settings map[string]string) map[string]string {
	for key := range c.Object {
		if settings == nil {
			settings = map[string]string{}
		}
		name := a.intern(key)
		settings[name] = format.Clip(a.file.Secrets.Property(name, c.Text()), nameBytes)
	}
	return settings
}

func (a *application) onPlanUpdate(c *jsonscan.Cursor) error {
	event, err := readExecutionEvent(c)
	if open := a.executionOf(event.id); err == nil && open != nil {
		open.plan = append(open.plan[:0], event.plan...)
		open.row.PlanUpdates++
	}
	return err
}

func (a *application) onDriverMetrics(c *jsonscan.Cursor) error {
	event, err := readExecutionEvent(c)
	if open := a.executionOf(event.id); err == nil && open != nil {
		open.metrics.readDriver(a.cursorAt(event.driverPairs))
	}
	return err
}

func (a *application) onExecutionEnd(c *jsonscan.Cursor) error {
	event, err := readExecutionEvent(c)
	ended := a.executionOf(event.id)
	if err != nil || ended == nil {
		return err
	}
	ended.row.EndedAt, ended.row.Status = a.see(event.at), succeeded
	// Before Spark 3.4 the event has no message, and only a job shows a failure.
	if len(event.errorMessage) > 0 || event.errorMessage == nil && ended.hasFailedJob {
		ended.row.Status = failed
		ended.row.ErrorMessage = cmp.Or(a.trace(string(event.errorMessage), queryBytes), ended.jobError)
	}
	a.closeExecution(ended)
	return nil
}

func (a *application) closeExecution(ended *execution) {
	delete(a.executions, ended.row.ExecutionID)
	ended.row.AppKey = a.key()
	a.out.executions = append(a.out.executions, ended.row)
	a.addPlan(ended)
	a.reader.sparePlan = ended.plan[:0]
}

func (a *application) closeExecutions() {
	for _, open := range a.executions {
		a.closeExecution(open)
	}
}
