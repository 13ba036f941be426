-- One row per run in the window or within a day of it, with where it ran. Those outside can share a bill with it.
-- day_at: The day on which it started, whose prices it pays.
-- price_region: Its region in small letters; empty if that is unknown.
-- cluster_id: The cluster that it ran on: the platform's id or, failing that, its project and name. NULL if unknown.
-- facts: What its platform's file finds in its log about the cluster. NULL on a serverless platform.
-- tariff: The entry of its platform's tariffs that fits it.
with near as (
    select run_id, platform, run_outlines.platform_version, is_in_window, project, region, started_at, pricing.tariffs
    from run_outlines
    inner join platforms using (platform)
    cross join scope
    where is_in_window or (
        coalesce(started_at < until_at + interval 1 day, true)
        and coalesce(epoch_ms(started_at) + duration_ms >= epoch_ms(since_at - interval 1 day), since_at is null)
    )
),

-- An attempt that failed at once knows less than one that had executors.
found as (
    select
        run_id,
        platform,
        -- YARN's application ids begin with the start of the cluster's resource manager.
        nullif(regexp_extract(app_id, '^application_(\d+)_', 1), '') as manager_id,
        facts,
    from near
    inner join app_runs using (run_id)
    inner join apps using (app_key)
    inner join app_facts using (app_key)
    qualify row_number() over (partition by run_id order by list_count(map_values(facts)) desc, app_key desc) = 1
),

-- In cluster mode an EMR log lacks the cluster's id, which another log of the same manager may have.
identified as (
    select
        run_id,
        facts,
        coalesce(
            facts['cluster_id'],
            if(manager_id is null, null, min(facts['cluster_id']) over (partition by platform, manager_id)),
            concat(facts['project'] || '/', '') || facts['cluster_name']
        ) as cluster_id,
    from found
)

select
    run_id,
    platform,
    platform_version,
    is_in_window,
    coalesce(near.project, facts['project']) as project,
    coalesce(near.region, facts['region']) as region,
    coalesce(lower(coalesce(near.region, facts['region'])), '') as price_region,
    date_trunc('day', started_at) as day_at,
    cluster_id,
    facts,
    coalesce([
        entry for entry in tariffs
        if coalesce(entry.cloud = lower(facts['cloud']), true) and coalesce(entry.workload = facts['workload'], true)
    ][1], tariffs[1]) as tariff,
from near
left join identified using (run_id)
