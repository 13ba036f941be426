-- One row, with the number of runs outside the window. Those near it have been
-- joined in full. The others are counted by their ids in the whole tables.
with records as (
    select platform_run_id, name from all_platform_runs where origin = 'record'
),

-- An unfinished application is bound however old it is, and so may be here without its record.
unjoined as (
    select coalesce(platform_run_id, app_run_id(app_key, app_id, attempt_id)) as run_id, app_name, platform_run_id
    from all_apps
    where app_key not in (select app_key from app_runs)
    union all by name
    select run_id, app_name from run_outlines where record_id is null
),

known as (
    select run_id
    from unjoined
    where platform_run_id is not null
        or coalesce(dataproc_resource(app_name).name, '') not in (select name from records where name is not null)
    union
    select platform_run_id from records
    union
    select run_id from run_outlines where record_id is not null
)

select count(*) as outside from known where run_id not in (select run_id from run_outlines where is_in_window)
