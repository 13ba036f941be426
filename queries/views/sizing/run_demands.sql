-- One row per run with an event log, with what its main application asked of its machines.
-- task_slots: The tasks that one executor ran at once.
-- slots: The most tasks that could run at once.
-- shuffle_partitions: spark.sql.shuffle.partitions, as its last query had it.
-- shuffle_bytes: The largest shuffle that a query read. Outside SQL, that property has no say.
-- written_bytes: What it shuffled and spilled to its executors' disks.
-- shuffle_share: The share of its task time in shuffle reads and writes.
-- has_spilled: Some task spilled to disk.
-- is_at_ease: Nothing spilled, and garbage collection took under a tenth of the time.
-- driver_peak_mib: The heap that the driver needed. NULL if no sample was logged.
-- executor_peak_mib: The same for the fullest executor of the default resource profile.
-- per run: claims
with work as (
    select
        app_key,
        sum(task_ms)::bigint as task_ms,
        max(slots) as slots,
        arg_max(shuffle_partitions, (first_task_at, stage_id)) filter (is_sql) as last_partitions,
        max(shuffle_read_bytes) filter (is_sql) as shuffle_bytes,
        sum(coalesce(shuffle_write_bytes, 0) + coalesce(disk_spill_bytes, 0))::bigint as written_bytes,
        sum(coalesce(fetch_wait_ms, 0) + coalesce(shuffle_write_ns, 0) / 1e6) / nullif(sum(task_ms), 0)
            as shuffle_share,
        coalesce(sum(disk_spill_bytes) > 0, false) as has_spilled,
        not has_spilled and sum(gc_ms) < 0.1 * sum(run_ms) as is_at_ease,
    from stage_facts
    group by app_key
),

-- Execution and storage get 60% of the heap beyond 300 MiB, so their peak can ask for more than the heap's.
peaks as (
    select
        app_key,
        executor_id = 'driver' as is_driver,
        greatest(peak_heap_bytes, nullif(peak_unified_bytes, 0) / 0.6 + (300 << 20)) / 2 ^ 20 as peak_mib,
    from executors
    where peak_heap_bytes > 0 and coalesce(resource_profile_id, 0) = 0
),

highest as (
    select
        app_key,
        max(peak_mib) filter (is_driver) as driver_peak_mib,
        max(peak_mib) filter (not is_driver) as executor_peak_mib,
    from peaks
    group by app_key
)

select
    run_id,
    app_key,
    greatest(executor_cores // greatest(task_cpus, 1), 1) as task_slots,
    coalesce(last_partitions, app_settings.shuffle_partitions) as shuffle_partitions,
    work.* exclude (app_key, last_partitions),
    highest.* exclude (app_key),
from main_apps
inner join app_settings using (app_key)
left join work using (app_key)
left join highest using (app_key)
