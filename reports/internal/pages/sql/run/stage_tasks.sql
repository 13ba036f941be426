-- One row for each thing that a detailed stage shows of its tasks: a quantile as in Spark's UI, one of the five
-- slowest, or one of the first ways in which they failed.
-- part: quantile, slowest or failure.
with detailed as (
    select run_id, app_key, stage_id, attempt, stage_attempt from paged_stages where is_detailed
),

parts as (
    select
        run_id, app_key, stage_id, stage_attempt, 'quantile' as part, quantile as place,
        quantile_name(quantile) as quantile_name,
        duration_ms, run_ms, gc_ms, scheduler_delay_ms, shuffle_write_bytes, disk_spill_bytes, peak_execution_bytes,
        read_bytes, read_records,
    from detailed
    inner join stage_quantiles using (app_key, stage_id, attempt)
    where quantile != 0.05
    union all by name
    select
        run_id, app_key, stage_id, stage_attempt, 'slowest' as part,
        row_number() over (partition by app_key, stage_id, stage_attempt order by duration_ms desc, task_id) as place,
        task_id, executor_id, status,
        duration_ms, run_ms, gc_ms, scheduler_delay_ms, shuffle_write_bytes, disk_spill_bytes, peak_execution_bytes,
        coalesce(input_bytes + shuffle_read_bytes, input_bytes, shuffle_read_bytes) as read_bytes,
        coalesce(input_records + shuffle_read_records, input_records, shuffle_read_records) as read_records,
    from detailed
    inner join slow_tasks using (app_key, stage_id, stage_attempt)
    union all by name
    select
        run_id, app_key, stage_id, stage_attempt, 'failure' as part,
        row_number() over (partition by app_key, stage_id, attempt order by task_id) as place,
        end_reason, failed_tasks, wasted_ms,
        brief_trace(if(contains(stack_trace, 'Caused by: '), stack_trace, message), 1000) as message,
    from detailed
    inner join task_failures using (app_key, stage_id, attempt)
)

select * from parts where place <= 5 order by run_id, app_key, stage_id, stage_attempt, part, place
