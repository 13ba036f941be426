-- One row on run $run_id and its main application, or none if it has no event log.
with main as (
    select
        main_apps.*,
        app_outcomes.is_over and not apps.has_gaps as is_whole,
        epoch_ms(coalesce(apps.ended_at, apps.last_event_at)) - epoch_ms(apps.started_at) as app_ms,
    from main_apps
    inner join apps using (app_key)
    inner join app_outcomes using (app_key)
    where run_id = $run_id
),

rates as (
    select
        avg(usd_per_hour) filter (is_driver) as driver_usd_per_hour,
        avg(usd_per_hour) filter (not is_driver) as executor_usd_per_hour,
        max(billed_ms) as billed_ms,
    from run_nodes
    semi join main using (app_key)
),

scheduling as (
    select map(list(key), list(value)) as properties
    from properties
    semi join main using (app_key)
    where regexp_matches(
        key,
        '^spark\.(dynamicAllocation\.|task\.cpus|executor\.instances|shuffle\.service\.enabled|decommission\.enabled)'
    )
)

select
    run_id,
    run_facts.name,
    run_facts.status,
    run_facts.duration_ms,
    run_facts.cost_usd,
    run_facts.cost_basis,
    main.app_key,
    main.app_ms,
    main.is_whole,
    main.run_app_count as apps,
    rates.driver_usd_per_hour,
    rates.executor_usd_per_hour,
    run_rates.minimum_ms as minimum_billed_ms,
    greatest(
        if(main.run_app_count = 1, run_facts.duration_ms, null), nullif(rates.billed_ms, run_rates.minimum_ms),
        main.app_ms
    )
    - main.app_ms as billed_outside_ms,
    (select sum(cost_usd) from run_nodes anti join main using (app_key) where run_id = $run_id) as other_apps_usd,
    greatest(limits.min_executors, 1) as min_executors,
    app_settings.is_dynamic,
    exists (select 1 from stream_batches semi join main using (app_key)) as is_streaming,
    map_concat(
        map {
            'spark.dynamicAllocation.minExecutors': limits.min_executors::varchar,
            'spark.dynamicAllocation.executorAllocationRatio': defaults.allocation_ratio::varchar
        },
        scheduling.properties
    ) as properties,
from main
-- Each of these has one row. As inner joins, they would take DuckDB longer to put in order than to run.
left join run_facts using (run_id)
left join run_rates using (run_id, platform)
left join (select platform, limits, defaults from platforms) using (platform)
left join (select app_key, is_dynamic from app_settings) as app_settings using (app_key)
cross join rates
cross join scheduling
