-- One row per run that has the text $1 in one of its names, in any letter case: exact fits first, then the newest.
-- found_by: The name that fits best, unless that is the one that the run is listed by.
with names as (
    select run_id, 0 as kind_rank, null as kind, name from run_facts
    union all
    select run_id, 1, 'run', run_id from run_facts
    union all
    select run_id, 2, 'application', unnest([app_id, app_name]) from run_apps inner join apps using (app_key)
    union all
    select run_id, 3, 'job', unnest([cohort, pipeline, task]) from runs
    union all
    select run_id, 3, 'job', fact_job_id(platform, settings) from run_outlines
    union all
    select run_id, 4, 'table', table_name from run_apps inner join plan_tables using (app_key)
    union all
    select run_id, 5, 'Spark job', description from run_apps inner join jobs using (app_key)
),

fits as (
    select run_id, kind || ' ' || left(name, 200) as found_by, lower(name) = lower($1) as is_exact
    from names
    where contains(lower(name), lower($1))
    qualify row_number() over (partition by run_id order by is_exact desc, kind_rank, name) = 1
)

select
    run_id, name, cohort, owner, status, failure_cause, started_at, duration_ms, cost_usd, cost_basis, found_by,
    row_number() over (order by is_exact desc, started_at desc, run_id) as place,
from fits
inner join runs using (run_id)
