-- One row per run whose sizes are known, and per process, with the node that the process has.
-- process: driver or executor.
-- target_platform: The platform that advice is fitted to.
-- target_version: Its version.
-- is_moved: That is not the run's own.
-- cores: The node's cores.
-- task_slots: The tasks that share its heap; 1 for a driver.
-- heap_mib: Its heap.
-- overhead_mib: Its memory overhead.
-- extra_mib: Its off-heap and PySpark memory.
-- overhead_share: The share of the heap that the overhead follows; 0 where the job sets a size.
-- shape: Its machine type or named memory shape, if it has one.
-- is_shape_fixed: Only another named shape can change its memory.
-- tier: Its price tier.
-- is_tier_free: Advice may choose another.
-- has_premium_feature: Its engine or accelerators need the premium tier.
-- disk_gb: Its disk.
-- disk_tier: The tier of its disk.
-- usd_per_hour: The price of its cores and memory.
with processes as (
    select
        sized_runs.run_id,
        process,
        process = 'driver' as is_driver,
        run_rates.platform,
        run_rates.platform_version,
        run_rates.rates,
        own.pricing,
        own.is_sized_by_type,
        run_outlines.settings,
        machine.units as type_units,
        greatest(coalesce(machine.cores, if(is_driver, driver_cores, executor_cores)), 1) as cores,
        greatest(task_cpus, 1) as task_cpus,
        greatest(if(is_driver, driver_heap_bytes, executor_heap_bytes) >> 20, 1) as logged_heap_mib,
        if(is_driver, driver_overhead_bytes, executor_overhead_bytes) >> 20 as logged_overhead_mib,
        if(is_driver or machine.shape is not null, 0, executor_extra_bytes >> 20) as extra_mib,
        if(is_driver, driver_overhead_share, executor_overhead_share) as logged_share,
        coalesce(machine.shape, lower(run_outlines.settings[own.properties[process || '_shape']])) as set_shape,
        if(is_driver, driver_tier, executor_tier) as tier,
        if(is_driver, driver_disk_bytes, executor_disk_bytes) >> 30 as disk_gb,
        if(is_driver, driver_disk_tier, executor_disk_tier) as disk_tier,
    from sized_runs
    inner join sized_runs as setup on sized_runs.setup_run_id = setup.run_id
    inner join run_outlines on setup.run_id = run_outlines.run_id
    inner join run_rates on setup.run_id = run_rates.run_id
    inner join platform_versions as own
        on run_rates.platform = own.platform and run_rates.platform_version = own.platform_version
    left join run_machine_types as machine on setup.run_id = machine.run_id
    left join app_settings on setup.app_key = app_settings.app_key
    cross join (values ('driver'), ('executor')) as kinds (process)
    where is_driver or not own.is_local
),

-- Dataproc logs the sizes of its default shape as if the job had set them.
shaped as (
    select
        processes.*,
        named.shape,
        named.tiers[1] as usual_tier,
        coalesce(
            named.heap_mib,
            if(is_sized_by_type, named.max_mib * 5 // 8, null),
            named.max_mib * logged_heap_mib // (logged_heap_mib + logged_overhead_mib),
            logged_heap_mib
        ) as node_heap_mib,
        coalesce(named.max_mib - node_heap_mib, logged_overhead_mib) as overhead_mib,
    from processes
    left join platform_shapes as named
        on processes.platform = named.platform
        and processes.platform_version = named.platform_version
        and processes.cores = named.cores
        and named.shape is not null
        and coalesce(set_shape = named.shape, abs((logged_heap_mib + logged_overhead_mib) / named.max_mib - 1) < 0.01)
),

aimed as (
    select
        shaped.*,
        coalesce(sizing_target.target_platform <> shaped.platform, false) as is_moved,
        if(is_moved, other.platform_version, shaped.platform_version) as target_version,
        coalesce(sizing_target.target_platform, shaped.platform) as target_platform,
    from shaped
    cross join sizing_target
    left join platforms as other on sizing_target.target_platform = other.platform
)

select
    run_id,
    process,
    target_platform,
    target_version,
    is_moved,
    cores,
    task_cpus,
    if(is_driver, 1, greatest(cores // task_cpus, 1)) as task_slots,
    node_heap_mib as heap_mib,
    overhead_mib,
    extra_mib,
    if(shape is null, greatest(logged_share, 0), overhead_mib / node_heap_mib) as overhead_share,
    if(is_moved, null, shape) as shape,
    target.is_sized_by_type or not is_moved and set_shape is not null as is_shape_fixed,
    if(is_moved, target.defaults.tier, tier) as tier,
    coalesce(case
        when target.is_sized_by_type then is_moved or tier = usual_tier
        when tier = lower(fact_tier(aimed.platform, settings)) and tier = 'premium' then is_moved
        else target.pricing.fixed_tier is null and target.properties[process || '_tier'] is not null
    end, false) as is_tier_free,
    tier = 'premium' and fact_premium_feature(aimed.platform, settings) is not null
        as has_premium_feature,
    disk_gb,
    if(is_moved, 'standard', disk_tier) as disk_tier,
    node_usd_per_hour(aimed.pricing, rates, tier, cores, (node_heap_mib + overhead_mib + extra_mib) << 20, type_units)
        as usd_per_hour,
from aimed
inner join platform_versions as target
    on aimed.target_platform = target.platform and aimed.target_version = target.platform_version
