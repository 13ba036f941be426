package pages

import (
	"slices"

	"github.com/embers/embers/reports/internal/view"
)

func (v runView) overTime() view.Section {
	steps := func(title, axis string, rows view.Rows, values ...view.Column) view.Chart {
		return view.Chart{
			Title: title, Axis: axis, Style: view.Steps, IsLow: true, Rows: rows, X: view.Col("moment_at", "Time"),
			Y: values,
		}
	}
	activity, metrics := v.rows("activity"), v.rows("metrics")
	executors := steps("Executors, from Monitoring", "Executors", metrics,
		view.Col("running_executors", "Running"), view.Col("needed_executors", "Needed"))
	if !metrics.Any("running_executors") {
		executors = steps("Executors", "Executors", activity,
			view.Col("running_executors", "Running"), view.Col("needed_executors", "Needed for the tasks left"))
	}
	memory := steps("VM memory, from Monitoring", "Memory in use", metrics,
		view.Col("highest_memory_share", "Fullest VM"), view.Col("mean_memory_share", "Mean"))
	return view.Section{
		ID: "over-time", Title: "Over time", Empty: v.unlessLogged(""),
		Blocks: view.Blocks(
			view.Grid{
				steps("Busy against paid cores", "Cores", v.rows("cores"),
					view.Col("busy_count", "Busy"), view.Col("paid_count", "Paid for, on executors")),
				executors,
				steps("Stages", "Stages", activity,
					view.Col("running_stages", "Running"), view.Col("waiting_stages", "Waiting"),
					view.Col("failed_stages", "Failed")),
				memory,
			},
		),
	}
}

func (v runView) timeline() view.Section {
	isDetailed := v.detailedStages()
	link := func(span view.Row) string {
		return when(span.Has("stage_id") && isDetailed[stageAnchor(span)], "#"+stageAnchor(span))
	}
	spans := v.rows("spans")
	return view.Section{
		ID: "timeline", Title: "Timeline", Note: when(spans.Any("is_cut"), "Only the longest of each kind are drawn."),
		Blocks: view.Blocks(view.Timeline{Rows: spans, Link: link}),
	}
}

func (v runView) jobs() view.Section {
	return view.Section{ID: "jobs", Title: "Jobs", Blocks: view.Blocks(v.table("jobs",
		view.Col("job_id", "Job"), view.Col("app_attempt", "Application attempt"),
		view.Col("description", "Description"), view.Col("status", "Status").Badge(),
		view.Col("submitted_at", "Submitted").In("clock"), view.Col("duration_ms", "Time").Bar(),
		view.Col("stage_ids", "Stages"), view.Col("error_message", "Error").Code()))}
}

func (v runView) streams() view.Section {
	batches := v.rows("stream_batches")
	var blocks []view.Block
	for _, query := range batches.Distinct("stream") {
		rows := batches.Where("stream", query)
		isGrouped := rows.First().Number("batch_count") > 1
		times := []view.Column{view.Col("duration_ms", "Time of a batch")}
		sizes := []view.Column{view.Col("input_rows", "Rows in a batch")}
		columns := []view.Column{view.Col("batch_id", "Batch"), view.Col("started_at", "Started").In("clock")}
		if isGrouped {
			times = []view.Column{view.Col("longest_ms", "Longest time"), view.Col("duration_ms", "Mean time")}
			sizes = []view.Column{view.Col("most_rows", "Most rows"), view.Col("input_rows", "Mean rows")}
			columns[0].Label = "From batch"
			columns = append(columns, view.Col("batch_count", "Batches"), view.Col("longest_id", "Longest batch"))
		}
		state := view.Col("state_bytes", "State")
		chart := func(title string, values ...view.Column) view.Chart {
			return view.Chart{
				Title: title, Axis: title, Style: view.Lines, IsLow: true, Rows: rows,
				X: view.Col("started_at", "Time"), Y: values,
			}
		}
		blocks = append(blocks, view.Fold{
			Title: query, IsOpen: len(blocks) == 0, Note: when(isGrouped, "A point stands for several batches."),
			Blocks: view.Blocks(
				view.Grid{
					chart("Time of a batch", times...), chart("Rows in a batch", sizes...), chart("State", state),
				},
				view.Table{
					Rows: rows, Columns: slices.Concat(columns, times, sizes, []view.Column{state}), Shown: topRows,
				}),
		})
	}
	return view.Section{ID: "streams", Title: "Streaming", Blocks: blocks}
}

func (v runView) executors() view.Section {
	const maxCharted = 40
	table := v.table("executors",
		view.Col("executor_id", "Executor"), view.Col("app_attempt", "Application attempt"), view.Col("cores", "Cores"),
		view.Col("task_count", "Tasks"), view.Col("failed_tasks", "Failed"), view.Col("run_ms", "Run time"),
		view.Col("gc_share", "In GC"), view.Col("shuffle_write_share", "Writing shuffle"),
		view.Col("disk_spill_bytes", "Disk spill"), view.Col("read_bytes", "Read"),
		view.Col("read_records", "Records read"), view.Col("written_bytes", "Written"),
		view.Col("written_records", "Records written"), view.Col("peak_heap_bytes", "Peak heap"),
		view.Col("peak_rss_bytes", "Peak resident"), view.Col("host", "Host"),
		view.Col("removed_reason", "Why it left").Prose())
	busiest := table.Rows.Keep(func(row view.Row) bool {
		return row.Has("run_ms") && row.Number("busy_rank") <= maxCharted
	})
	chart := func(title string, values ...view.Column) view.Chart {
		isDrawn := slices.ContainsFunc(values, func(value view.Column) bool { return busiest.Sum(value.Key) > 0 })
		return view.Chart{
			Title: title, Axis: title, Style: view.Bars, IsLow: true, Rows: when(isDrawn, busiest),
			X: view.Col("executor_id", "Executor"), Y: values,
		}
	}
	return view.Section{
		ID: "executors", Title: "Executors", Empty: "The event log names no executor.",
		Note: "Read is input and shuffle; written is output and shuffle.",
		Blocks: view.Blocks(view.Grid{
			chart("Run time",
				view.Col("other_ms", "Other work"), view.Col("gc_ms", "GC"),
				view.Col("shuffle_write_ms", "Writing shuffle")),
			chart("Data",
				view.Col("read_bytes", "Read"), view.Col("written_bytes", "Written"),
				view.Col("disk_spill_bytes", "Spilled")),
			chart("Peak heap", view.Col("peak_heap_bytes", "Peak heap")),
		}, table),
	}
}
