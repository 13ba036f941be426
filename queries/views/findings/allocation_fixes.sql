-- One row per application of a run, with how to have its idle executors given back.
-- allocation_advice: In words, with {change} for the properties.
-- allocation_properties: The properties to propose. NULL where none would do.
-- per run
select
    app_key,
    case
        when is_stream then 'Run the stream on fewer executors, or on a schedule with an availableNow trigger.'
        when is_sized_by_type then coalesce(advice['autoscaling'], 'Turn autoscaling on, or use fewer machines.')
        when not is_dynamic then 'Turn dynamic allocation on, so that idle executors are given back. {change}'
        else concat(
            'Have idle executors given back sooner; one that holds cached data never is. {change}',
            if(limits.min_executors > 0, format(' The platform keeps {} at least.', limits.min_executors), '')
        )
    end as allocation_advice,
    if(is_stream or is_sized_by_type, null, map {
        'spark.dynamicAllocation.enabled': if(is_dynamic, null, 'true'),
        'spark.dynamicAllocation.minExecutors':
            if(min_executors > limits.min_executors, limits.min_executors::varchar, null),
        'spark.dynamicAllocation.executorIdleTimeout': '30s',
        -- Dynamic allocation does not start unless something looks after shuffle files.
        if(
            major_version(spark_version) < 3,
            'spark.shuffle.service.enabled',
            'spark.dynamicAllocation.shuffleTracking.enabled'
        ): if(is_dynamic or keeps_shuffle_files, null, 'true')
    }) as allocation_properties,
from app_kinds
inner join app_settings using (app_key)
inner join platforms using (platform)
inner join apps using (app_key)
