-- One row, with the number of runs outside the window. Those near it have been
-- joined in full. The others are counted by their ids in the whole tables.
with far_apps as (
    select * from all_apps where app_key not in (select app_key from app_runs)
),

far_records as (
    select platform_run_id, name from all_platform_runs where origin = 'record'
),

far_ids as (
    select coalesce(platform_run_id, app_run_id(app_key, app_id, attempt_id)) as run_id
    from far_apps
    where platform_run_id is not null
        or coalesce(dataproc_resource(app_name).name, '') not in (select name from far_records where name is not null)
    union
    select platform_run_id from far_records
),

-- An unfinished application is bound however old it is. Without its record it passes for a run of its own.
strays as (
    select run_id
    from apps
    inner join app_runs using (app_key)
    inner join run_outlines using (run_id)
    where not is_complete and platform_run_id is null and record_id is null
        and dataproc_resource(apps.app_name).name in (
            select name from far_records where platform_run_id not in (select run_id from run_outlines)
        )
)

select
    (select count(*) from run_outlines anti join strays using (run_id) where not is_in_window)
    + (select count(*) from far_ids anti join run_outlines using (run_id)) as outside
