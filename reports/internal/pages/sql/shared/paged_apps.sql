-- One row per application of a run that has a page.
-- app_attempt: Its place among the run's applications. NULL if it is the only one.
-- computed once
select
    run_id,
    app_key,
    apps.app_id,
    apps.started_at as app_started_at,
    coalesce(apps.ended_at, apps.last_event_at) as app_ended_at,
    case
        when count(*) over (partition by run_id) > 1 then row_number() over (partition by run_id order by app_key)
    end as app_attempt,
from paged_runs
inner join run_apps using (run_id)
inner join apps using (app_key)
