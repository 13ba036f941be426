-- One row per property that the fix of a finding or a failure sets. A run has one value for each property,
-- and no property moves the wrong way.
-- is_sizing: The value is that of advised_properties.
with asked as (
    select run_id, cause, unnest(map_keys(asked_properties)) as key, unnest(map_values(asked_properties)) as value
    from fix_requests
),

ran_out as (
    select distinct run_id from requested_nodes where has_run_out
),

compared as (
    select
        asked.*,
        coalesce(run_properties.value, default_value) as current_value,
        direction * spark_amount(asked.value, unit) as advance,
        direction * spark_amount(current_value, unit) as current_advance,
        takes_memory and advance is not null and run_id in (select run_id from ran_out) as is_risky,
    from asked
    left join run_properties using (run_id, key)
    left join spark_properties using (key)
    where asked.value is not null and key <> 'spark.sql.shuffle.partitions'
),

-- Of two values for one property, the one that goes further counts. Switching it off goes furthest.
proposed as (
    select
        run_id,
        cause,
        key,
        first(value) over (partition by run_id, key order by advance desc nulls first, cause) as value,
        current_value,
    from compared
    where coalesce(advance > current_advance, lower(trim(current_value)) is distinct from lower(value))
        and is_risky is not true
)

select *, true as is_sizing from sized_settings
union all by name
select *, 30 as position, false as is_sizing from proposed anti join sized_settings using (run_id, key)
