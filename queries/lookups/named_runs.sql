-- One row per run that $1 names best, newest first: by its id, else by a whole
-- name, else by a prefix.
-- is_guess: $1 only begins its name, or is too short a part of its id to be meant as one.
with aliases as (
    select run_id, run_id as alias, true as is_id from run_facts
    union all
    select run_id, name, false from run_facts
    union all
    select run_apps.run_id, apps.app_id, false from run_apps inner join apps using (app_key)
),

fits as (
    select run_id, max((alias = $1)::int + (alias = $1 and is_id)::int) as fit
    from aliases
    where starts_with(alias, $1)
    group by run_id
    qualify fit = max(fit) over ()
)

select
    run_id,
    concat_ws('  ', strftime(started_at, '%Y-%m-%d %H:%M'), name) as label,
    started_at > min(started_at) over (partition by job_key) as has_earlier,
    (select max(fit) from fits) = 0 and not (starts_with(run_id, $1) and length($1) >= 8) as is_guess,
from run_facts
qualify run_id in (select run_id from fits)
order by started_at desc, run_id
