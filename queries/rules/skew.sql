-- A few tasks hold a stage up because they got more data.
-- needs: executor_cores
-- effect: spreads_work
-- per run
-- empty without: heavy
-- $min_slowdown = 3: How many times as long as the median task a heavy task runs.
-- $min_excess_ms = 3000: How much longer it runs.
-- $min_explained_share = 0.5: The share of that excess that its extra data must explain.
-- $sure_data_ratio = 3: With this many times the data of the median task, it is heavy whatever that share.
with heavy as (
    select
        app_key,
        stage_id,
        stage_attempt,
        count(*) as heavy_tasks,
        arg_max(late_tasks, (run_ms, task_id)) as worst,
        min(shuffle_read_bytes) as lightest_bytes,
    from late_tasks
    where slowdown >= $min_slowdown and excess_ms >= $min_excess_ms
        and (data_ratio - 1 >= $min_explained_share * (slowdown - 1) or data_ratio >= $sure_data_ratio)
    group by all
),

executor_loads as (
    select
        app_key,
        stage_id,
        attempt as stage_attempt,
        executor_id,
        coalesce(input_bytes, 0) + coalesce(shuffle_read_bytes, 0) as executor_bytes,
        median(executor_bytes) over (partition by app_key, stage_id, attempt) as median_executor_bytes,
    from stage_executors
    where (app_key, stage_id) in (select (app_key, stage_id) from heavy)
),

-- Spread evenly, the work fills every slot and ends about one task later.
sized as (
    select
        stage_facts.*,
        heavy.heavy_tasks,
        heavy.worst,
        executor_loads.executor_bytes,
        executor_loads.median_executor_bytes,
        least(worst.excess_ms, duration_ms - task_ms / slots - median_ms) as tail_ms,
        worst.shuffle_read_bytes > worst.read_bytes / 2 as is_shuffled,
        is_shuffled and has_adaptive and regexp_matches(operator, '(SortMerge|Shuffled\w*)Join') as is_splittable,
        -- AQE splits a partition that is over both its threshold and a multiple of the median.
        least(256 << 20, heavy.lightest_bytes / 4) as threshold_bytes,
        least(64 << 20, threshold_bytes, worst.shuffle_read_bytes / slots) as piece_bytes,
    from heavy
    inner join stage_facts using (app_key, stage_id, stage_attempt)
    inner join executor_loads using (app_key, stage_id, stage_attempt)
    where slots is not null and executor_loads.executor_id = worst.executor_id
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        '{} of {} tasks held stage {} up. The slowest, on executor {}, ran {} and read {} ({}); '
        || 'the median task ran {} and read {} ({}).',
        if(heavy_tasks = 10, '10 or more', heavy_tasks::varchar), human_count(succeeded_tasks), stage_id,
        worst.executor_id,
        human_ms(worst.run_ms), counted(worst.read_records, 'record'), human_bytes(worst.read_bytes),
        human_ms(median_run_ms), counted(coalesce(median_read_records, 0), 'record'),
        human_bytes(coalesce(median_read_bytes, 0))
    ) || if(
        executor_bytes > 2 * median_executor_bytes,
        format(' That executor read {} of the stage''s bytes.', human_share(executor_bytes, read_bytes)), ''
    ) as evidence,
    case
        when is_splittable then 'Let adaptive execution split the large partitions. {change} '
            || 'If the skew stays, salt the hot key or join it apart.'
        when is_shuffled then 'Find the hot key (often NULL or a default) and salt it, or handle it apart. '
            || 'More partitions will not split one key.'
        else 'The input is split unevenly. Write it in even, splittable files or row groups, or repartition right '
            || 'after reading it.'
    end as fix,
    if(is_splittable, map {
        'spark.sql.adaptive.enabled': if(is_adaptive, null, 'true'),
        'spark.sql.adaptive.skewJoin.enabled': 'true',
        'spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes':
            if(threshold_bytes < 1 << 20, ceil(threshold_bytes / 1024)::bigint || 'k', spark_size(threshold_bytes)),
        'spark.sql.adaptive.advisoryPartitionSizeInBytes':
            if(piece_bytes < 1 << 20, ceil(piece_bytes / 1024)::bigint || 'k', spark_size(piece_bytes)),
        'spark.sql.adaptive.skewJoin.skewedPartitionFactor': if(worst.read_bytes < 10 * median_read_bytes, '2', null),
        -- With adaptive execution already on, it may have declined a split that costs a shuffle.
        'spark.sql.adaptive.forceOptimizeSkewedJoin': if(is_adaptive, 'true', null)
    }, null) as fix_properties,
    tail_ms as saving_ms,
from sized
where tail_ms > 0
