-- One row per run that a platform has named, from whichever sources tell of it.
-- A batch id can be used again, so the UUID identifies a run. A source with no
-- UUID belongs to the run of its name at its time, or else starts one.
-- run_id: The platform's UUID or run id; with none, the name and the time.
-- first_at: The earliest time that any source gives for it.
-- record_id: The row of platform_runs that describes it best.
-- outcome_id: The row of platform_runs that has its latest state.
-- empty without: platform_runs, log_entries, app_sightings
with app_sightings as (
    select
        app_settings.platform,
        dataproc_resource(apps.app_name).project as project,
        coalesce(dataproc_resource(apps.app_name).region, fact_region(platform, settings)) as region,
        dataproc_resource(apps.app_name).name as name,
        apps.platform_run_id,
        apps.started_at as first_at,
        apps.app_key,
        apps.app_id,
    from apps
    inner join app_settings using (app_key)
    where apps.platform_run_id is not null or dataproc_resource(apps.app_name) is not null
),

-- The audit entries of one operation give its request and its outcome.
operations as (
    select
        platform,
        project,
        region,
        name,
        max(platform_run_id) as platform_run_id,
        min(created_at) as first_at,
        arg_min(record_id, (created_at, record_id)) as record_id,
        arg_max(record_id, (is_final, created_at, record_id)) as outcome_id,
    from platform_runs
    where origin = 'audit'
    group by platform, project, region, name, coalesce(operation_id, record_id)
),

identified_sightings as (
    select
        1 as rank, platform, project, region, name, platform_run_id,
        created_at as first_at, record_id, record_id as outcome_id,
    from platform_runs
    where origin = 'record'
    union all by name
    select 2 as rank, * from operations
    union all by name
    select 3 as rank, * exclude (app_key, app_id) from app_sightings
    union all by name
    select 4 as rank, * exclude (last_at) from log_spans
),

identified as (
    select
        platform_run_id as run_id,
        arg_min(platform, if(name is null, rank + 4, rank)) as platform,
        arg_min(project, rank) as project,
        arg_min(region, rank) as region,
        arg_min(name, rank) as name,
        min(first_at) as first_at,
        arg_min(record_id, rank) as record_id,
        arg_min(outcome_id, rank) as outcome_id,
    from identified_sightings
    where platform_run_id is not null
    group by platform_run_id
),

-- An operation and a run pair up if each is the other's nearest.
pairs as (
    select identified.run_id, operations.record_id, operations.outcome_id, operations.first_at
    from operations
    inner join identified using (platform, project, region, name)
    where operations.platform_run_id is null
        and identified.first_at between operations.first_at - interval 5 minutes
            and operations.first_at + interval 6 hours
    qualify
        row_number() over (
            partition by identified.run_id
            order by abs(epoch(identified.first_at - operations.first_at)), operations.record_id
        ) = 1
        and row_number() over (
            partition by operations.record_id
            order by abs(epoch(identified.first_at - operations.first_at)), identified.run_id
        ) = 1
),

submitted as (
    select
        identified.* replace (
            least(identified.first_at, pairs.first_at) as first_at,
            coalesce(identified.record_id, pairs.record_id) as record_id,
            coalesce(identified.outcome_id, pairs.outcome_id) as outcome_id
        )
    from identified
    left join pairs using (run_id)
    union all by name
    select timed_id(name, project, region, first_at) as run_id, * exclude (platform_run_id)
    from operations
    where platform_run_id is null and record_id not in (select record_id from pairs)
),

with_apps as (
    select * from submitted
    union all by name
    select timed_id(name, project, region, first_at) as run_id, * exclude (platform_run_id, app_key, app_id)
    from app_sightings as sighting
    where platform_run_id is null and name is not null and not exists (
        select 1 from submitted
        where (submitted.project, submitted.region, submitted.name) = (sighting.project, sighting.region, sighting.name)
            and sighting.first_at between submitted.first_at - interval 5 minutes
                and submitted.first_at + interval 1 day
    )
),

with_logs as (
    select * from with_apps
    union all by name
    select timed_id(name, project, region, first_at) as run_id, * exclude (platform_run_id, last_at)
    from log_spans
    anti join with_apps using (project, region, name)
    where platform_run_id is null
)

-- Unlike distinct on, this can spill.
select * from with_logs qualify row_number() over (partition by run_id order by record_id) = 1
