-- One row per run with an event log, with the application that did most of its work.
-- run_app_count: The applications and attempts of the run.
-- per run: outcomes
with work as (
    select app_key, sum(task_ms) as task_ms from stages group by app_key
)

select
    run_id,
    first(app_key order by task_ms desc nulls last, app_key desc) as app_key,
    count(*) as run_app_count,
from run_apps
left join work using (app_key)
group by run_id
