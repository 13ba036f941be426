-- One row for each of the busiest executors of application $1, stage $2 and attempt $3.
select
    stage_executors.*,
    executors.host,
    succeeded_tasks + failed_tasks + killed_tasks as task_count,
    count(*) over () as row_count,
from stage_executors
left join executors using (app_key, executor_id)
where app_key = $1 and stage_id = $2 and attempt = $3
order by task_ms desc, executor_id
limit (select max_rows from report_settings)
