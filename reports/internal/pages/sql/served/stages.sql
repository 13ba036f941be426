-- One row per stage attempt of run $1. If $2 is given, only that of application $2, stage $3 and attempt $4.
with attempts as (
    select
        run_id,
        app_key,
        coalesce(ended_at, last_event_at) as app_ended_at,
        if(count(*) over () > 1, row_number() over (order by app_key), null) as app_attempt,
    from run_apps
    inner join apps using (app_key)
    where run_id = $1
)

select
    run_id, app_key, app_attempt, stage_id, attempt as stage_attempt, job_id, execution_id, status, operators,
    submitted_at, failed_tasks, task_ms, input_bytes, shuffle_read_bytes, shuffle_write_bytes, output_bytes,
    disk_spill_bytes, name, failure_reason,
    epoch_ms(coalesce(ended_at, app_ended_at)) - epoch_ms(submitted_at) as duration_ms,
    succeeded_tasks + failed_tasks + killed_tasks as task_count,
    row_number() over (order by app_key, stage_id, attempt) as place,
from attempts
inner join stages using (app_key)
where $2::varchar is null or (app_key = $2 and stage_id = $3::bigint and attempt = $4::bigint)
