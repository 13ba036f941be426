-- One row per run in or near the window, with the prices that apply to it after discounts.
-- rates: Dollars an hour: unit_usd by tier, or else core_usd and memory_usd for a vCPU and a GB; disk_usd by tier.
-- is_priced_at_default: Its platform has no list prices and the config no rates for it, so the default rate applies.
-- is_region_priced: The prices are those of the run's own region, or your own.
-- tier: Its price tier, such as standard, premium, flex, jobs or all_purpose; mixed if the driver's differs.
--   NULL where there are none.
-- driver_tier: The tier of the driver's cores and memory.
-- executor_tier: That of an executor's.
-- driver_disk_tier: The tier of the driver's disk.
-- executor_disk_tier: That of an executor's.
-- accelerator_hour_usd: The price of an hour of its accelerator type.
-- minimum_ms: The least time that is billed.
-- dbu_usd: The price of a DBU. NULL where there are none.
-- dbu_factor: What its engine multiplies a machine's DBUs by.
-- spot_share: The share of its price that a spot machine pays.
-- has_own_rate: A rate in the config stands for its machines and the platform's fee.
with placed as (
    select
        run_places.* exclude (project, region, cluster_id, facts, is_in_window),
        if(facts['fast_engine'] is null, 1, greatest(tariff.engine_factor, 1)) as dbu_factor,
        run_outlines.settings,
        platform_runs.execution_class,
        platform_runs.accelerator_type,
        -- A Glue run's record does not give its kind, but a Spark job has at least two DPUs.
        coalesce(platform_runs.capacity_dpus <= 1, false) as is_python_shell,
    from run_places
    inner join run_outlines using (run_id)
    left join platform_runs using (record_id)
),

version_rates as (
    select
        lists.*,
        price_lists.local_items,
        pricing,
        defaults.tier as default_tier,
        properties as keys,
        if(usd['core_hour'] is null, coalesce(tariff.core_item, pricing.core_item), 'core_hour') as core_item,
        usd[tariff.unit_item] as dbu_usd,
        usd['spot'] as spot_share,
        map_from_entries([entry for entry in map_entries(usd) if starts_with(entry.key, 'accelerator_')])
            as accelerator_usd,
        node_rates(
            pricing, usd, coalesce(tariff.core_item, pricing.core_item),
            coalesce(tariff.memory_item, pricing.memory_item), dbu_usd * dbu_factor
        ) as rates,
    from (select distinct platform, platform_version, price_region, day_at, tariff, dbu_factor from placed) as lists
    inner join price_lists using (platform, price_region, day_at)
    inner join platform_versions using (platform, platform_version)
),

-- A node's own property wins over the tier of the whole run.
tiered as (
    select
        placed.*,
        version_rates.* exclude (platform, platform_version, price_region, day_at, tariff, dbu_factor),
        coalesce(
            priced_tier(pricing.unit_items, fact_tier(placed.platform, settings)),
            priced_tier(pricing.unit_items, nullif(lower(execution_class), default_tier)),
            run_machine_types.tiers[1],
            default_tier
        ) as run_tier,
        if(pricing.tier_covers_disks, run_tier, 'standard') as disk_tier,
    from placed
    inner join version_rates
        on (placed.platform, placed.platform_version, placed.price_region, placed.day_at, placed.dbu_factor)
        = (version_rates.platform, version_rates.platform_version, version_rates.price_region, version_rates.day_at,
            version_rates.dbu_factor)
        and placed.tariff is not distinct from version_rates.tariff
    left join run_machine_types using (run_id)
),

nodes as (
    select
        *,
        coalesce(pricing.fixed_tier, priced_tier(pricing.unit_items, settings[keys['driver_tier']]), run_tier)
            as driver_tier,
        coalesce(pricing.fixed_tier, priced_tier(pricing.unit_items, settings[keys['executor_tier']]), run_tier)
            as executor_tier,
        coalesce(pricing.unit_items[executor_tier], core_item) as main_item,
        list_contains(local_items, main_item) as has_local_price,
    from tiered
)

select
    run_id,
    platform,
    platform_version,
    rates,
    main_item = 'default_vcpu' and not has_local_price as is_priced_at_default,
    has_local_price or price_region in ('us-central1', 'us-east-1') and not is_priced_at_default as is_region_priced,
    if(pricing.unit is null, tariff.workload, if(driver_tier = executor_tier, executor_tier, 'mixed')) as tier,
    driver_tier,
    executor_tier,
    coalesce(priced_tier(pricing.disk_items, settings[keys['driver_disk_tier']]), disk_tier) as driver_disk_tier,
    coalesce(priced_tier(pricing.disk_items, settings[keys['executor_disk_tier']]), disk_tier) as executor_disk_tier,
    accelerator_usd[
        'accelerator_' || replace(lower(coalesce(accelerator_type, settings[keys['accelerator']])), '-', '_')
    ] as accelerator_hour_usd,
    if(is_python_shell, least(pricing.minimum_ms, 60000), pricing.minimum_ms) as minimum_ms,
    dbu_usd,
    dbu_factor,
    spot_share,
    core_item = 'core_hour' as has_own_rate,
from nodes
