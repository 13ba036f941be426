-- One row per run and kind of node whose log names its cloud machine type. Advice never reads these.
-- is_driver: It is the driver's machine, and not a worker's.
-- machine_type: The cloud's name for it.
-- machine_vcpus: Its vCPUs.
-- machine_gb: Its memory. NULL if its family is not listed.
-- machine_usd: Its price for an hour, on demand. NULL if its family is not listed.
-- machine_dbus: Its DBUs an hour, without a fast engine. NULL if none are listed.
-- empty without: named
with named as (
    select
        run_id, platform, price_region, day_at,
        unnest([true, false]) as is_driver,
        unnest([coalesce(facts['driver_machine'], facts['executor_machine']), facts['executor_machine']])
            as machine_type,
    from run_places
    where coalesce(facts['driver_machine'], facts['executor_machine']) is not null
)

select run_id, is_driver, machine_type, machine_vcpus, machine_gb, usd[price_item] * scale as machine_usd, machine_dbus
from named
inner join machines_named((select list(distinct machine_type) from named)) using (machine_type)
inner join price_lists using (platform, price_region, day_at)
