package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/schema"
)

// aboutRun answers with a run's own page or, if build is given, with one below it.
func (q Request) aboutRun(
	ctx context.Context, runID string, lookBack time.Duration, build func(r *report, run view.Row) view.Page,
) ([]byte, error) {
	r, foundID, err := openRun(ctx, q.Source, q.Settings, runID, lookBack)
	if err == nil {
		defer r.session.Close()
	}
	// A shared address must not turn to another run that only begins with the same id.
	if foundID != runID || err != nil {
		if elsewhere := q.locate(ctx, runID, ""); !errors.Is(elsewhere, Moved(pagename.ServedRun(runID))) {
			return nil, elsewhere
		}
		return nil, cmp.Or[error](err, noSuchPage)
	}
	r.request = &q
	if build == nil {
		r.askedQuery = when(q.Query.Has("query"), fmt.Sprint(r.number("query")))
		r.buildRunPage(runID, pagename.ServedRun(runID))
		if len(r.pages) == 0 {
			return nil, cmp.Or[error](r.err, noSuchPage)
		}
		return r.answer(r.pages[0], r.runDay())
	}
	run := r.query("served/run", runID).First()
	page := build(r, run)
	page.Parent = view.Link{Href: "runs.html"}
	page.Links = slices.Insert(page.Links, 0, view.Link{Text: "Run " + run.Text("name"), Href: r.runLink(run)})
	return r.answer(page, run.Time("started_at").In(r.zone).Format(dayLayout))
}

// workColumns are what a stage, or an executor within one, did.
var workColumns = []view.Column{
	view.Col("task_ms", "Task time").Bar(), view.Col("task_count", "Tasks"), view.Col("failed_tasks", "Failed"),
	view.Col("input_bytes", "Input"), view.Col("shuffle_read_bytes", "Shuffle read"),
	view.Col("shuffle_write_bytes", "Shuffle write"), view.Col("output_bytes", "Output"),
	view.Col("disk_spill_bytes", "Disk spill"),
}

func stagesPage(r *report, run view.Row) view.Page {
	stages := r.listing("served/stages", "stages", append([]view.Column{
		view.Col("stage_id", "Stage").Link(r.tasksLink), view.Col("stage_attempt", "Attempt"),
		view.Col("app_attempt", "Application attempt"), view.Col("name", "Call site"),
		view.Col("status", "Status").Badge(), view.Col("submitted_at", "Submitted").In("clock"),
		view.Col("execution_id", "Query").Link(r.planLink), view.Col("duration_ms", "Time"),
	}, workColumns...), run.Text("run_id"), nil, nil, nil)
	return view.Page{Title: "Stages of " + run.Text("name"), Sections: []view.Section{
		{ID: "stages", Title: "Stages", Empty: "The lake has no stage of this run.", Blocks: view.Blocks(stages)},
	}}
}

func stagePage(r *report, run view.Row) view.Page {
	q := r.request
	key := []any{q.Query.Get("app"), r.number("stage"), r.number("attempt")}
	stage := r.query("served/stages", append([]any{run.Text("run_id")}, key...)...).First()
	if len(stage) == 0 {
		r.fail(NotFound("The run " + run.Text("name") + " has no such stage."))
	}
	times := []view.Column{
		view.Col("duration_ms", "Whole time").Bar(), view.Col("run_ms", "Run time"), view.Col("gc_ms", "GC"),
		view.Col("scheduler_delay_ms", "Scheduler delay"),
		view.Col("read_bytes", "Read"), view.Col("read_records", "Records read"),
		view.Col("shuffle_write_bytes", "Shuffle write"), view.Col("output_bytes", "Output"),
		view.Col("disk_spill_bytes", "Disk spill"), view.Col("peak_execution_bytes", "Peak memory"),
	}
	executors := r.query("served/stage_executors", key...)
	tasks := r.listing("served/tasks", "tasks", slices.Concat([]view.Column{
		view.Col("task_id", "Task"), view.Col("task_index", "Index").In("id"), view.Col("attempt", "Attempt"),
		view.Col("status", "Status").Badge(), view.Col("executor_id", "Executor"),
		view.Col("launched_at", "Launched").In("clock"),
	}, times, []view.Column{
		view.Col("cpu_ms", "CPU"), view.Col("fetch_wait_ms", "Fetch wait"), view.Col("host", "Host"),
		view.Col("locality", "Locality"), view.Col("is_speculative", "Speculative"), view.Col("end_reason", "Reason"),
	}), append(key, q.Query.Get("status"), q.Query.Get("executor"))...)
	filter := view.Form{Button: "Show", Anchor: "tasks", Fields: []view.Field{
		q.field("run", "", ""), q.field("app", "", ""), q.field("stage", "", ""), q.field("attempt", "", ""),
		q.field("sort", "", ""), q.field("order", "", ""),
		q.field("status", "Status", "", choices("all", "succeeded", "failed", "killed")...),
		q.field("executor", "Executor", "any"),
	}}
	itsTasks := func(row view.Row) string { return q.with("executor", row.Text("executor_id"), "from", "") + "#tasks" }
	attempt := when(stage.Number("stage_attempt") > 0, "."+stage.Text("stage_attempt"))
	noTasks := view.Text(when(len(tasks.Table.Rows) == 0, "The lake has no such task."))
	return view.Page{
		Title: "Stage " + stage.Text("stage_id") + attempt,
		Badge: stage.Text("status"), Lead: stage.Text("name"), HasContents: true,
		Links: []view.Link{{Text: "All its stages", Href: r.runPartLink("stages", run)}},
		Sections: []view.Section{
			{ID: "summary", Title: "Summary", Blocks: view.Blocks(
				view.Facts{Row: stage, Columns: slices.Concat([]view.Column{
					view.Col("job_id", "Job"), view.Col("execution_id", "Query").Link(r.planLink),
					view.Col("submitted_at", "Submitted").In("clock"), view.Col("duration_ms", "Time"),
				}, workColumns, []view.Column{view.Col("operators", "Operations")})},
				view.Code{Title: "Why it failed", Text: stage.Text("failure_reason")},
				view.Table{
					Title: "Quantiles of its successful tasks", Rows: r.query("served/stage_quantiles", key...),
					Columns: append([]view.Column{view.Col("quantile_name", "Quantile")}, times...),
				},
				view.Table{Title: "Failed tasks", Rows: r.query("served/task_failures", key...), Columns: []view.Column{
					view.Col("end_reason", "Reason"), view.Col("failed_tasks", "Tasks"),
					view.Col("task_id", "First task"), view.Col("message", "First message").Code(),
				}},
			)},
			{ID: "executors", Title: "Executors", Blocks: view.Blocks(view.Table{
				Rows: executors, Total: executors.Total(), Shown: topRows,
				Columns: append([]view.Column{
					view.Col("executor_id", "Executor").Link(itsTasks), view.Col("host", "Host"),
				}, workColumns...),
			})},
			{
				ID: "tasks", Title: "Tasks", Note: "Every attempt that ended. Read is input and shuffle.",
				Blocks: view.Blocks(filter, tasks, noTasks),
			},
		},
	}
}

// linesBefore is how many messages come before one that is shown in its place.
const linesBefore = 5

func logsPage(r *report, run view.Row) view.Page {
	q := r.request
	pattern := "(?i)" + regexp.QuoteMeta(q.Query.Get("text"))
	if q.Query.Get("as") == "regex" {
		pattern = q.Query.Get("text")
	}
	if _, err := regexp.Compile(pattern); err != nil {
		r.fail(BadRequest{fmt.Errorf("text: %w", err)})
	}
	inPlace := func(message view.Row) string {
		from := max(int(message.Number("place"))-linesBefore, 1)
		return r.runPartLink("logs", run) + "&from=" + strconv.Itoa(from) + "&at=" + message.Text("place")
	}
	messages := r.listing("served/messages", "logs", []view.Column{
		view.Col("place", "No.").In("id").Link(inPlace), view.Col("logged_at", "Time").In("clock"),
		view.Col("severity", "Severity").Badge(), view.Col("origin", "From"), view.Col("mark", "").Badge(),
		view.Col("message", "Message").Code(),
	}, run.Text("run_id"), q.Query.Get("severity"), q.Query.Get("component"), pattern, r.number("at"))
	text := q.field("text", "Find", "OutOfMemory")
	text.IsWide = true
	filter := view.Form{Button: "Search", Fields: []view.Field{
		q.field("run", "", ""), text, q.field("as", "As", "", choices("text", "regex")...),
		q.field("severity", "At least", "", choices("any", schema.Severities[1:]...)...),
		q.field("component", "From", "", choices("all", "driver", "executor", "master", "worker")...),
	}}
	return view.Page{Title: "Logs of " + run.Text("name"), Sections: []view.Section{{
		ID: "logs", Title: "Messages",
		Note: "All that the run logged is searched. A stack trace is one message. " +
			"A message's number leads to the lines around it.",
		Blocks: view.Blocks(filter, messages, view.Text(when(len(messages.Table.Rows) == 0,
			"The lake has no such message of this run. Messages come from a Cloud Logging export or a text log."))),
	}}}
}
