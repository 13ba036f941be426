-- One row per stage that ran, with the action in the user's code that it served.
-- outermost_id: The outermost SQL execution around it.
-- site: The action, with its file and line where the log has them, or else what it wrote.
-- per run
with written as (
    select app_key, execution_id, min(table_name) as table_name
    from execution_tables
    where access = 'write'
    group by all
)

select
    stages.app_key,
    stages.stage_id,
    outermost_id,
    concat(
        call_site(coalesce(sql_executions.description, jobs.name, stages.name)),
        if(regexp_matches(call_site(sql_executions.description), ':\d+$'), null, ' that writes ' || written.table_name)
    ) as site,
from stages
semi join run_apps using (app_key)
left join jobs using (app_key, job_id)
left join outermost_executions as nested
    on stages.app_key = nested.app_key and stages.execution_id = nested.execution_id
left join sql_executions on stages.app_key = sql_executions.app_key and outermost_id = sql_executions.execution_id
left join written on stages.app_key = written.app_key and outermost_id = written.execution_id
where stages.attempt = 0 and stages.first_task_at is not null
