package eventlog

import (
	"fmt"
	"strings"
	"time"

	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

// endReason is why a task ended. Its long texts stay as written until needed.
type endReason struct {
	name, class, sourceExecutorID string
	isCausedByApp                 schema.Optional[bool]
	message, trace, frames        rawJSON
}

func (r endReason) status() string {
	switch r.name {
	case "Success":
		return succeeded
	case "TaskKilled", "TaskCommitDenied":
		return killed
	default:
		return failed
	}
}

func (a *application) cursorAt(value rawJSON) *jsonscan.Cursor {
	var c jsonscan.Cursor
	c.Reset(value, a.file.Limits.Nesting)
	return &c
}

func (a *application) readEndReason(object rawJSON) endReason {
	if string(object) == `{"Reason":"Success"}` {
		return endReason{name: "Success"}
	}
	return a.readFailure(a.cursorAt(object))
}

func (a *application) readFailure(c *jsonscan.Cursor) (reason endReason) {
	for key := range c.Object {
		switch string(key) {
		case "Reason":
			reason.name = a.intern(c.Bytes())
		case "Class Name":
			reason.class = a.text(a.intern(c.Bytes()), nameBytes)
		case "Description", "Message", "Loss Reason":
			reason.message = c.Raw()
		case "Full Stack Trace":
			reason.trace = c.Raw()
		case "Stack Trace":
			reason.frames = c.Raw()
		case "Exit Caused By App":
			reason.isCausedByApp = c.Bool()
		case "Block Manager Address":
			for key := range c.Object {
				if string(key) == "Executor ID" {
					reason.sourceExecutorID = a.executorID(c.Bytes())
				}
			}
		}
	}
	return reason
}

// addFailure counts a failed task with its stage's others of the same kind.
func (a *application) addFailure(owner *stage, task *schema.Task, reason endReason) {
	for i := range owner.failures {
		kind := &owner.failures[i]
		if kind.EndReason == reason.name && kind.ErrorClass == reason.class &&
			kind.IsCausedByApp == reason.isCausedByApp {
			kind.FailedTasks++
			kind.WastedMS += task.DurationMS
			return
		}
	}
	first := schema.TaskFailure{
		AppKey: task.AppKey, StageID: task.StageID, Attempt: task.StageAttempt,
		EndReason: reason.name, ErrorClass: reason.class, IsCausedByApp: reason.isCausedByApp,
		FailedTasks: 1, WastedMS: task.DurationMS, TaskID: task.TaskID, ExecutorID: task.ExecutorID,
		Message:          a.trace(a.cursorAt(reason.message).Text(), messageBytes),
		StackTrace:       a.trace(a.stackTrace(reason), queryBytes),
		SourceExecutorID: reason.sourceExecutorID,
	}
	if !task.LaunchedAt.IsZero() {
		first.FailedAt = task.LaunchedAt.Add(time.Duration(task.DurationMS) * time.Millisecond)
	}
	owner.failures = append(owner.failures, first)
}

// trace is [application.text] for an error. One that is too long keeps its last cause, which is the deepest.
func (a *application) trace(text string, limit int) string {
	if len(text) > limit {
		if causeAt := strings.LastIndex(text, "\nCaused by: "); causeAt > limit/2 {
			return a.text(text, limit/2) + a.text(text[causeAt:], limit/2)
		}
	}
	return a.text(text, limit)
}

// stackTrace prefers the printed trace, which has the causes, to the list of frames.
func (a *application) stackTrace(reason endReason) string {
	if trace := a.cursorAt(reason.trace).Text(); trace != "" {
		return trace
	}
	var trace strings.Builder
	c := a.cursorAt(reason.frames)
	for range c.Array {
		var class, method, file []byte
		var line schema.Int
		fields{"Declaring Class": &class, "Method Name": &method, "File Name": &file, "Line Number": &line}.read(c, nil)
		fmt.Fprintf(&trace, "\tat %s.%s(%s:%d)\n", class, method, file, line.Value)
	}
	return trace.String()
}
