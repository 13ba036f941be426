-- One row for each of the five slowest tasks of a stage.
select
    run_id, app_key, stage_id, stage_attempt, task_id, executor_id, status,
    duration_ms, run_ms, gc_ms, scheduler_delay_ms, shuffle_write_bytes, disk_spill_bytes, peak_execution_bytes,
    coalesce(input_bytes + shuffle_read_bytes, input_bytes, shuffle_read_bytes) as read_bytes,
    coalesce(input_records + shuffle_read_records, input_records, shuffle_read_records) as read_records,
from detailed_stages
inner join slow_tasks using (app_key, stage_id, stage_attempt)
qualify row_number() over (partition by app_key, stage_id, stage_attempt order by duration_ms desc, task_id) <= 5
order by run_id, app_key, stage_id, stage_attempt, duration_ms desc, task_id
