-- One row per task of application $1, stage $2 and attempt $3 with status $4 on executor $5. An empty text fits all.
select
    task_id, task_index, attempt, status, executor_id, launched_at, duration_ms, run_ms, gc_ms, scheduler_delay_ms,
    fetch_wait_ms, shuffle_write_bytes, output_bytes, disk_spill_bytes, tasks.peak_execution_bytes, locality,
    executors.host,
    nullif(is_speculative, false) as is_speculative,
    nullif(end_reason, 'Success') as end_reason,
    cpu_ns / 1e6 as cpu_ms,
    coalesce(input_bytes + shuffle_read_bytes, input_bytes, shuffle_read_bytes) as read_bytes,
    coalesce(input_records + shuffle_read_records, input_records, shuffle_read_records) as read_records,
    task_id as place,
from tasks
left join executors using (app_key, executor_id)
where app_key = $1 and stage_id = $2 and stage_attempt = $3 and $4 in ('', status) and $5 in ('', executor_id)
