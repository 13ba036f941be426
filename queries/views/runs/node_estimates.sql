-- One row per driver and executor of a run in or near the window, with its size and its cost as
-- estimated from the event log.
-- is_driver: It is the driver.
-- started_at: When the log first shows it.
-- ended_at: When it left, or the log ends.
-- billed_ms: The time that it is taken to be billed for, start-up and minimum included.
-- vcpus: The cores that it holds, rounded up. On Kubernetes these are the ones that it requests.
-- held_vcpus: The same, with any fraction.
-- memory_bytes: The memory that it is billed for.
-- disk_bytes: Its disk, where the platform allocates one.
-- dcus: Its Data Compute Units, on Dataproc Serverless.
-- dpus: Its Glue DPUs.
-- accelerators: Its GPUs.
-- process_bytes: The memory that it holds, before a platform adds to it.
-- dbus: Its Databricks units an hour.
-- is_priced_by_size: Its machine type is not known or not listed, so it pays its cloud's rate for a vCPU and a GB.
-- fee_usd: The part of compute_usd that is a cluster platform's fee or DBUs.
-- compute_usd: Its estimated cost in cores and memory.
-- shuffle_usd: Its estimated cost in shuffle storage.
-- accelerator_usd: Its estimated cost in accelerators.
with processes as (
    select
        run_id,
        app_key,
        executors.executor_id,
        executors.executor_id = 'driver' as is_driver,
        known.pricing,
        run_rates.rates,
        run_rates.minimum_ms,
        run_rates.accelerator_hour_usd,
        run_rates.dbu_usd,
        run_rates.dbu_factor,
        run_rates.has_own_rate,
        run_rates.is_priced_at_default,
        known.is_serverless,
        machine.units as type_units,
        -- Executors that fit on one machine share it.
        if(is_driver, 1, 1 / greatest(machine_vcpus // nullif(executors.cores, 0), 1)) as machine_share,
        machine_usd * machine_share as type_usd,
        machine_dbus * machine_share as type_dbus,
        coalesce(machine.max_mib << 20, (machine_gb * machine_share * 2 ^ 30)::bigint) as type_bytes,
        -- The driver is a cluster's first node, and executor 0 its second.
        contains(executors.host, known.pricing.spot_host_mark) or (
            facts['spot'] is not null and if(is_driver, 0, try_cast(executors.executor_id as integer) + 1::bigint)
            >= coalesce(try_cast(facts['on_demand_nodes'] as integer), 1)
        ) as is_spot,
        if(is_spot, run_rates.spot_share, 1) as paid_share,
        apps.started_at as app_started_at,
        coalesce(apps.ended_at, apps.last_event_at, apps.started_at) as app_ended_at,
        if(is_driver, apps.started_at, greatest(executors.added_at, apps.started_at)) as node_started_at,
        greatest(node_started_at, if(is_driver, app_ended_at, least(executors.removed_at, app_ended_at)))
            as node_ended_at,
        coalesce(
            machine_vcpus * machine_share,
            cpu_quantity(settings[known.properties[if(is_driver, 'driver_cpu_request', 'executor_cpu_request')]]),
            executors.cores,
            if(is_driver, driver_cores, executor_cores)
        ) as held_vcpus,
        -- What a resource profile does not ask for comes from the application's settings.
        coalesce(executors.heap_bytes, executor_heap_bytes) as profile_heap_bytes,
        coalesce(machine_bytes(settings['spark.executor.pyspark.memory'], 'm'), 0) as set_pyspark_bytes,
        case
            when is_driver then driver_heap_bytes + driver_overhead_bytes
            when executors.resource_profile_id > 0 then
                profile_heap_bytes
                + coalesce(
                    executors.overhead_bytes,
                    overhead_bytes(settings, 'executor', profile_heap_bytes, executor_overhead_share)
                )
                + coalesce(executors.off_heap_bytes, executor_extra_bytes - set_pyspark_bytes)
                + coalesce(executors.pyspark_bytes, set_pyspark_bytes)
            else profile_heap_bytes + coalesce(executors.overhead_bytes, executor_overhead_bytes) + executor_extra_bytes
        end as process_bytes,
        if(is_driver, driver_disk_bytes, executor_disk_bytes) as set_disk_bytes,
        if(is_driver, driver_tier, executor_tier) as node_tier,
        if(is_driver, driver_disk_tier, executor_disk_tier) as disk_tier,
        if(
            is_driver or accelerator_hour_usd is null,
            0,
            coalesce(spark_count(settings['spark.executor.resource.gpu.amount']), 1)
        ) as accelerators,
    from run_rates
    inner join app_runs using (run_id)
    inner join app_lives as apps using (app_key)
    inner join app_settings using (app_key)
    inner join executors using (app_key)
    inner join (select run_id, facts from run_places) using (run_id)
    -- An outer join stays last. Joined earlier, each run would carry the wide pricing through every hash table.
    left join platform_versions as known
        on run_rates.platform = known.platform and run_rates.platform_version = known.platform_version
    left join run_machine_types as machine using (run_id)
    left join (select * rename (run_id as machine_run_id, is_driver as is_for_driver) from run_machines)
        on run_id = machine_run_id and is_for_driver = (executors.executor_id = 'driver')
    -- The log's first lines give the sizes, so without them there is no estimate.
    where (apps.has_start or app_settings.master is not null) and apps.clock_fault is null
),

-- A short run is stretched to the least time that is billed, and each of its nodes with it.
timed as (
    select
        *,
        greatest(epoch_ms(app_ended_at) - epoch_ms(app_started_at) + pricing.startup_ms, 1) as run_ms,
        epoch_ms(node_started_at) - epoch_ms(app_started_at) < pricing.initial_ms as is_initial,
        epoch_ms(node_ended_at) - epoch_ms(if(is_initial, app_started_at, node_started_at)) + pricing.startup_ms
            as alive_ms,
        (alive_ms * greatest(1, minimum_ms / run_ms))::bigint as billed_ms,
        billed_ms / 3600000 as hours,
        alive_ms * greatest(1, pricing.premium_minimum_ms / run_ms) / 3600000 as premium_hours,
        coalesce(type_bytes, billed_memory_bytes(pricing, process_bytes)) as memory_bytes,
        coalesce(type_units, node_units(pricing, held_vcpus, memory_bytes)) as units,
    from processes
),

-- A spot machine costs less, but the platform's fee on it does not.
priced as (
    select
        *,
        memory_bytes / 2 ^ 30 as memory_gb,
        if(dbu_usd is null, null, dbu_factor * coalesce(
            type_dbus, pricing.units_per_core * held_vcpus + pricing.units_per_gb * memory_gb
        )) as dbus,
        held_vcpus * rates.core_fee_usd + memory_gb * rates.memory_fee_usd as fee_by_size,
        if(has_own_rate, 0, coalesce(dbus * dbu_usd, fee_by_size)) as fee_usd_per_hour,
        coalesce(
            if(has_own_rate, null, type_usd),
            node_usd_per_hour(
                pricing, rates, node_tier, held_vcpus, coalesce(type_bytes, process_bytes), type_units
            ) - fee_by_size
        ) * paid_share as machine_usd_per_hour,
    from timed
)

select
    run_id,
    app_key,
    executor_id,
    is_driver,
    node_started_at as started_at,
    node_ended_at as ended_at,
    billed_ms,
    ceil(held_vcpus)::bigint as vcpus,
    memory_bytes,
    set_disk_bytes + (pricing.reserved_disk_gb << 30) as disk_bytes,
    if(pricing.unit = 'dcu', units, null) as dcus,
    if(pricing.unit = 'dpu', units, null) as dpus,
    accelerators,
    held_vcpus,
    coalesce(type_bytes, process_bytes) as process_bytes,
    dbus,
    type_usd is null and not (is_serverless or has_own_rate or is_priced_at_default) as is_priced_by_size,
    hours * fee_usd_per_hour as fee_usd,
    hours * (machine_usd_per_hour + fee_usd_per_hour) as compute_usd,
    if(disk_tier = 'premium', premium_hours, hours) * disk_usd_per_hour(pricing, rates, disk_tier, set_disk_bytes)
        as shuffle_usd,
    coalesce(premium_hours * accelerators * accelerator_hour_usd, 0) as accelerator_usd,
from priced
