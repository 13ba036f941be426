-- A stage's partitions do not fit in execution memory.
-- needs: event_log
-- symptom of: skew, row_explosion, cartesian_join, single_task
-- per run
-- $min_stage_share = 0.005: The share of the run's time that the stage takes.
-- $major_stage_share = 0.1: The share from which a stage that spills most of its data is a warning.
-- $major_stage_ms = 3000: How long such a stage lasts at least.
-- $time_share = 0.2: The share of its time that a stage loses by spilling all its data.
-- $max_partition_bytes = 134217728: The largest partition that the fix aims at.
with memory as (
    select app_key, min(managed_memory_bytes / nullif(cores, 0)) as core_bytes
    from executors
    inner join app_settings using (app_key)
    where executor_id <> 'driver' or is_local_mode(platform)
    group by app_key
),

worst_executors as (
    select app_key, stage_id, attempt as stage_attempt, count(*) as executor_count,
        arg_max(executor_id, (disk_spill_bytes, executor_id)) as executor_id, max(disk_spill_bytes) as executor_bytes,
    from stage_executors
    group by all
    having executor_bytes > 0
),

spilling as (
    select
        stage_facts.*,
        worst_executors.* exclude (app_key, stage_id, stage_attempt),
        succeeded_tasks + failed_tasks + killed_tasks as ended_tasks,
        spilled_tasks >= ended_tasks / 2 as is_general,
        least(disk_spill_bytes / greatest(read_bytes, shuffle_write_bytes, 1), 1) as spilled_share,
        shuffle_read_bytes > read_bytes / 2 as is_shuffled,
        -- The heap's figure holds where the log lacks the block manager's, or that counts off-heap memory too.
        0.6 * greatest(executor_heap_bytes - (300 << 20), 1) / executor_cores as heap_core_bytes,
        least(memory.core_bytes, if(is_local_mode(stage_facts.platform), null, heap_core_bytes)) * task_cpus
            as task_memory_bytes,
        coalesce(memory_spill_bytes, 0) + planned_tasks * coalesce(median_execution_bytes, 0) as held_bytes,
        -- Half of a task's memory leaves room for uneven partitions.
        greatest(2 * held_bytes / nullif(task_memory_bytes, 0), read_bytes / $max_partition_bytes, 2 * planned_tasks)
            as least_partitions,
        (ceil(least_partitions / coalesce(slots, 1)) * coalesce(slots, 1))::bigint as partitions,
    from stage_facts
    inner join app_settings using (app_key)
    inner join worst_executors using (app_key, stage_id, stage_attempt)
    left join memory using (app_key)
    where disk_spill_bytes > 0 and wall_ms >= $min_stage_share * run_duration_ms
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat(
        format(
            '{} of {} in stage {} spilled {} to disk', human_count(spilled_tasks), counted(ended_tasks, 'task'),
            stage_id, human_bytes(disk_spill_bytes)
        ),
        ' (' || human_bytes(memory_spill_bytes) || ' in memory)',
        format('; the stage read {}.', human_bytes(read_bytes)),
        ' A task has about ' || human_bytes(task_memory_bytes) || ' of execution memory.',
        if(executor_count > 1 and executor_bytes > 1.5 * disk_spill_bytes / executor_count,
            format(' Executor {} spilled {} of it.', executor_id, human_share(executor_bytes, disk_spill_bytes)), '')
    ) as evidence,
    case
        when not is_general
            then 'Only a few tasks spill, so more partitions will not help. Spread their keys, or give each core more '
            || 'memory.'
        when is_sql and is_shuffled and partitions > shuffle_partitions then 'Split the stage so that each partition '
            || 'fits in memory. {change} Raise any count that the code gives to repartition too.'
        when is_sql and is_shuffled then format(
            'Split the stage into {} partitions, so that each fits in memory: raise any count that the code gives to '
            || 'repartition.', partitions
        ) || ' {change}'
        when is_sql then 'Read smaller splits, or give each core more memory. {change}'
        else format('Split the stage into {} partitions, or give each core more memory.', partitions) || ' {change}'
    end as fix,
    case
        when not is_general then null
        when is_sql and is_shuffled then map {
            'spark.sql.shuffle.partitions': if(partitions > shuffle_partitions, partitions::varchar, null),
            -- Or adaptive execution would merge them again.
            'spark.sql.adaptive.advisoryPartitionSizeInBytes':
                if(is_adaptive, spark_size(least(read_bytes / partitions, 64 << 20)), null)
        }
        when is_sql and read_bytes > 0
            then map {'spark.sql.files.maxPartitionBytes': spark_size(read_bytes / partitions)}
        when is_shuffled then map {'spark.default.parallelism': partitions::varchar}
    end as fix_properties,
    duration_ms * $time_share * spilled_share as saving_ms,
    is_general and spilled_share >= 0.5 and wall_ms >= $major_stage_share * run_duration_ms
        and duration_ms >= $major_stage_ms as is_serious,
from spilling
