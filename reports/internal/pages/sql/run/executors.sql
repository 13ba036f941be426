-- One row for the driver and each of the busiest executors of a run.
with worked as (
    select
        app_key,
        executor_id,
        sum(succeeded_tasks + failed_tasks + killed_tasks) as task_count,
        sum(failed_tasks) as failed_tasks,
        sum(run_ms) as run_ms,
        sum(gc_ms) as gc_ms,
        sum(shuffle_write_ns) / 1e6 as shuffle_write_ms,
        sum(disk_spill_bytes) as disk_spill_bytes,
        sum(coalesce(input_bytes + shuffle_read_bytes, input_bytes, shuffle_read_bytes)) as read_bytes,
        sum(coalesce(input_records + shuffle_read_records, input_records, shuffle_read_records)) as read_records,
        sum(coalesce(output_bytes + shuffle_write_bytes, output_bytes, shuffle_write_bytes)) as written_bytes,
        sum(coalesce(output_records + shuffle_write_records, output_records, shuffle_write_records)) as written_records,
    from paged_apps
    inner join stage_executors using (app_key)
    group by all
)

select
    run_id,
    app_attempt,
    executor_id,
    host,
    cores,
    left(removed_reason, 300) as removed_reason,
    peak_heap_bytes,
    peak_jvm_rss_bytes + coalesce(peak_python_rss_bytes, 0) as peak_rss_bytes,
    worked.* exclude (app_key, executor_id),
    gc_ms / nullif(run_ms, 0) as gc_share,
    shuffle_write_ms / nullif(run_ms, 0) as shuffle_write_share,
    case
        when run_ms is not null then greatest(run_ms - coalesce(gc_ms, 0) - coalesce(shuffle_write_ms, 0), 0)
    end as other_ms,
    row_number() over (
        partition by run_id order by executor_id != 'driver', run_ms desc nulls last, app_key, executor_id
    ) as busy_rank,
    count(*) over (partition by run_id) as row_count,
from (select * from executors semi join paged_apps using (app_key))
full join worked using (app_key, executor_id)
inner join paged_apps using (app_key)
qualify busy_rank <= (select max_rows from report_settings)
order by run_id, app_key, try_cast(executor_id as bigint) nulls first, executor_id
