-- A stage has so many short tasks that scheduling them outweighs their work.
-- needs: executor_cores
-- symptom of: small_files
-- per run
-- empty without: crowded
-- $min_tasks = 200: The stage's tasks.
-- $min_waves = 10: Its tasks for each slot.
-- $max_median_ms = 500: The duration of its median task.
-- $min_overhead_share = 0.2: The share of its task time spent scheduling and deserializing.
with cached as (
    select distinct app_key, execution_id, true as is_cached from plan_operators where kind = 'cache_scan'
),

crowded as (
    select
        stage_facts.*,
        is_stream,
        task_ms - run_ms as overhead_ms,
        -- Two waves, or as many as keep a partition within 128 MiB.
        greatest(2 * slots, ceil(read_bytes / (128 << 20)))::bigint as partitions,
        case
            when starts_with(jobs.description, 'Listing leaf files') then 'listing'
            when is_sql and planned_tasks = shuffle_partitions and is_adaptive and is_cached then 'cache'
            when not (is_sql and shuffle_read_bytes > read_bytes / 2 and planned_tasks = shuffle_partitions) then 'code'
            when has_adaptive and not is_stream then 'adaptive'
            else 'setting'
        end as cause,
    from stage_facts
    inner join app_kinds using (app_key, run_id)
    left join (select app_key, job_id, description from jobs) as jobs using (app_key, job_id)
    left join cached using (app_key, execution_id)
    where succeeded_tasks >= greatest($min_tasks, $min_waves * slots) and slots is not null
        and median_ms <= $max_median_ms and overhead_ms >= $min_overhead_share * task_ms and task_ms > 0
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        'Stage {} ran {} on {}. The median took {}, and {} of their time went to scheduling and deserializing.',
        stage_id, counted(succeeded_tasks, 'task'), counted(slots, 'slot'), human_ms(median_ms),
        human_share(overhead_ms, task_ms)
    ) as evidence,
    case cause
        when 'listing' then 'Spark is listing the folders of a source, one to a task. Give each task more of them. '
            || '{change} A catalog table, a table format or a narrower path needs no such listing.'
        when 'cache' then 'Adaptive execution does not merge the partitions of a cached plan. '
            || format('Merge them before caching: `df.coalesce({}).cache()`.', partitions)
        when 'adaptive' then 'Let adaptive execution merge the small shuffle partitions. {change}'
            || if(is_adaptive, format(' Where the code repartitions, ask for about {}.', partitions), '')
        when 'setting' then 'The shuffle has too many partitions. {change}'
            || if(is_stream, ' A stream with state needs a new checkpoint for that.', '')
        else format(
            'Use about {0} partitions: lower the count where the data is made or read, or coalesce({0}).', partitions
        )
    end as fix,
    case cause
        when 'listing' then map {'spark.sql.sources.parallelPartitionDiscovery.parallelism': partitions::varchar}
        when 'adaptive' then map {
            'spark.sql.adaptive.enabled': if(is_adaptive, null, 'true'),
            'spark.sql.adaptive.coalescePartitions.enabled': 'true'
        }
        when 'setting' then map {'spark.sql.shuffle.partitions': partitions::varchar}
    end as fix_properties,
    duration_ms * overhead_ms / task_ms * (1 - partitions / succeeded_tasks) as saving_ms,
from crowded
where partitions < succeeded_tasks
