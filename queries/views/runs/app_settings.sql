-- One row per application attempt, with its platform and the settings that size
-- it. Where the log is silent, a size is the platform's default.
-- platform: Where it ran: the name of a platform file, such as dataproc_batch, glue or yarn; else unknown.
-- platform_version: With platform, its row of platform_versions.
-- master: Its spark.master.
-- deploy_mode: client or cluster.
-- is_python: It is a PySpark application.
-- driver_cores: The driver's cores.
-- driver_heap_bytes: The driver's heap.
-- driver_overhead_bytes: The driver's memory beside its heap.
-- executor_cores: An executor's cores.
-- executor_heap_bytes: An executor's heap.
-- executor_overhead_bytes: An executor's memory overhead.
-- driver_overhead_share: The share of the driver's heap that its overhead follows. NULL if it is set as a size.
-- executor_overhead_share: The same for an executor.
-- executor_extra_bytes: An executor's off-heap and PySpark memory.
-- driver_disk_bytes: The driver's disk. NULL where the platform allocates none.
-- executor_disk_bytes: An executor's disk. NULL where the platform allocates none.
-- task_cpus: The cores that one task takes.
-- is_dynamic: Dynamic allocation is on.
-- executor_instances: The executors asked for at the start, if set.
-- min_executors: The least executors under dynamic allocation, if set.
-- max_executors: The most executors under dynamic allocation, if set.
-- shuffle_partitions: spark.sql.shuffle.partitions at the start.
-- is_adaptive: Adaptive query execution was on at the start.
-- settings: The properties that say where and at what size it ran.
-- per app: settings
with picked as (
    select app_key, map(list(key order by key), list(value order by key)) as settings
    from properties
    where is_platform_property(key) or regexp_matches(
        key,
        '^spark\.(master|submit\.deployMode|task\.cpus|memory\.offHeap|dynamicAllocation\.|'
        || '(driver|executor)\.(cores|memory|instances|pyspark|resource\.gpu\.amount)|'
        || 'yarn\.(isPython|.*memoryOverhead)|kubernetes\.(resource\.type|.*\.label\.)|'
        || 'openlineage\.(parent|rootParent)JobName|sql\.(shuffle\.partitions|adaptive\.enabled))'
    )
    group by app_key
),

logged as (
    select
        app_key,
        {app_id: app_id, app_name: app_name, spark_version: spark_version, run_id: platform_run_id} as app,
        coalesce(picked.settings, map {}) as settings,
    from apps
    left join picked using (app_key)
),

recognised as (
    select *, recognised_platform(app, settings) as platform from logged
),

versioned as (
    select
        recognised.*,
        coalesce(
            major_version(fact_version(platform, settings)),
            apparent_version(platform, app, settings),
            platforms.assumed_version
        ) as major_version,
    from recognised
    inner join platforms using (platform)
),

seen_cores as (
    select app_key, max(cores) as cores from executors where executor_id <> 'driver' group by app_key
),

counted as (
    select
        versioned.*,
        known.platform_version,
        known.defaults,
        known.properties as keys,
        coalesce(
            settings['spark.yarn.isPython'] = 'true' or settings['spark.kubernetes.resource.type'] = 'python', false
        ) as is_python,
        coalesce(seen_cores.cores, spark_count(settings['spark.executor.cores']), defaults.executor_cores)
            as executor_cores,
        coalesce(spark_count(settings['spark.driver.cores']), nullif(defaults.driver_cores, 0), executor_cores)
            as driver_cores,
        -- A default heap for each core is that of PySpark, and goes with PySpark's overhead.
        is_python or defaults.heap_mib_per_core > 0 and settings['spark.executor.memory'] is null as is_sized_as_python,
        greatest(defaults.overhead_share, if(is_sized_as_python, defaults.python_overhead_share, 0)) as default_share,
    from versioned
    asof inner join platform_versions as known
        on versioned.platform = known.platform and versioned.major_version >= known.platform_version
    left join seen_cores using (app_key)
),

sized as (
    select
        *,
        coalesce(
            machine_bytes(settings['spark.driver.memory'], 'm'),
            greatest(defaults.heap_mib, defaults.heap_mib_per_core * driver_cores) << 20
        ) as driver_heap_bytes,
        coalesce(
            machine_bytes(settings['spark.executor.memory'], 'm'),
            greatest(defaults.heap_mib, defaults.heap_mib_per_core * executor_cores) << 20
        ) as executor_heap_bytes,
        overhead_share(settings, 'driver', keys['overhead_factor'], default_share) as driver_overhead_share,
        overhead_share(settings, 'executor', keys['overhead_factor'], default_share) as executor_overhead_share,
        lower(settings['spark.memory.offHeap.enabled']) = 'true' as has_off_heap,
    from counted
)

select
    app_key,
    platform,
    platform_version,
    settings['spark.master'] as master,
    coalesce(settings['spark.submit.deployMode'], nullif(regexp_extract(master, '^yarn-(client|cluster)', 1), ''))
        as deploy_mode,
    is_python,
    driver_cores,
    driver_heap_bytes,
    overhead_bytes(settings, 'driver', driver_heap_bytes, driver_overhead_share) as driver_overhead_bytes,
    executor_cores,
    executor_heap_bytes,
    overhead_bytes(settings, 'executor', executor_heap_bytes, executor_overhead_share) as executor_overhead_bytes,
    driver_overhead_share,
    executor_overhead_share,
    coalesce(if(has_off_heap, machine_bytes(settings['spark.memory.offHeap.size'], 'b'), 0), 0)
    + coalesce(machine_bytes(settings['spark.executor.pyspark.memory'], 'm'), 0) as executor_extra_bytes,
    coalesce(
        machine_bytes(settings[keys['driver_disk']], 'g'),
        nullif(greatest(defaults.disk_gb, defaults.disk_gb_per_core * driver_cores), 0) << 30
    ) as driver_disk_bytes,
    coalesce(
        machine_bytes(settings[keys['executor_disk']], 'g'),
        nullif(greatest(defaults.disk_gb, defaults.disk_gb_per_core * executor_cores), 0) << 30
    ) as executor_disk_bytes,
    coalesce(spark_count(settings['spark.task.cpus']), 1) as task_cpus,
    coalesce(try_cast(settings['spark.dynamicAllocation.enabled'] as boolean), defaults.is_dynamic) as is_dynamic,
    try_cast(settings['spark.executor.instances'] as integer)::bigint as executor_instances,
    try_cast(settings['spark.dynamicAllocation.minExecutors'] as integer)::bigint as min_executors,
    try_cast(settings['spark.dynamicAllocation.maxExecutors'] as integer)::bigint as max_executors,
    coalesce(try_cast(settings['spark.sql.shuffle.partitions'] as integer)::bigint, 200) as shuffle_partitions,
    coalesce(
        try_cast(settings['spark.sql.adaptive.enabled'] as boolean),
        not regexp_matches(app.spark_version, '^([12]\.|3\.[01]\.)')
    ) as is_adaptive,
    settings,
from sized
