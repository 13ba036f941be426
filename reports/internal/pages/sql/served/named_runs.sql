-- One row per run that $1 is the id of or, if there is none, the name or an application's id.
-- app_key: The application's attempt $2, or else its last. NULL if $1 names no application.
with fits as (
    select run_id, null as app_key, null as preference from run_facts where $1 in (run_id, name)
    union all
    select run_id, app_key, (coalesce(attempt_id = $2, false), apps.started_at)
    from run_apps
    inner join apps using (app_key)
    where app_id = $1
)

select run_id, arg_max(app_key, preference) as app_key
from fits
group by run_id
qualify run_id = $1 or not bool_or(run_id = $1) over ()
