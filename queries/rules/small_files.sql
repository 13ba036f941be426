-- Many tiny files are read or written.
-- needs: sql_plans
-- per run
-- empty without: counted_files
-- $min_files = 100: The files of one scan or write.
-- $max_mean_bytes = 3145728: Their mean size.
-- $write_file_ms = 100: The task time that creating and committing a file is taken to cost.
-- $read_file_ms = 20: The task time that opening a file is taken to cost.
with counted_files as (
    select
        app_key,
        execution_id,
        node_id,
        operator,
        stage_id,
        kind = 'write' as is_write,
        files,
        size_bytes,
        coalesce(partitions, 0) > 0 or contains(description, ' buckets, ') as is_split_by_value,
        greatest(ceil(size_bytes / (128 << 20)), 1) as needed_files,
    from plan_operators
    where not is_reused and files >= $min_files and size_bytes <= $max_mean_bytes * files
),

-- Adaptive execution keeps the partitions of a cache, and those that the code asks for.
mergeable as (
    select app_key, execution_id
    from plan_operators
    where kind in ('shuffle', 'cache_scan')
    group by all
    having bool_and(contains(description, 'ENSURE_REQUIREMENTS'))
),

placed as (
    select
        counted_files.*,
        run_id,
        duration_ms,
        task_ms,
        -- Each partition of a shuffle became one file, and Spark was not allowed to merge them.
        is_write and not is_split_by_value and files <= planned_tasks and planned_tasks = shuffle_partitions
        and mergeable.app_key is not null and not is_adaptive and not is_stream as is_unmerged,
    from counted_files
    left join mergeable using (app_key, execution_id)
    inner join stage_facts using (app_key, stage_id)
    inner join app_kinds using (app_key, run_id)
    where stage_attempt = 0
)

select
    run_id,
    app_key,
    stage_id,
    0 as stage_attempt,
    execution_id,
    node_id,
    operator,
    format(
        'Stage {} {} {} of {} each on average, {} in all.',
        stage_id, if(is_write, 'wrote', 'read'), counted(files, 'file'), human_bytes(size_bytes / files),
        human_bytes(size_bytes)
    ) as evidence,
    case
        when is_unmerged then 'Let adaptive execution merge the small shuffle partitions. {change} This data'
        when is_write then 'Repartition before the write, by its partition columns if it has any: this data'
        else 'Compact the source, or have its writer make larger files: this data'
    end || format(' fits in {} of up to 128 MiB.', counted(needed_files, 'file')) as fix,
    if(is_unmerged, map {
        'spark.sql.adaptive.enabled': 'true', 'spark.sql.adaptive.coalescePartitions.enabled': 'true'
    }, null) as fix_properties,
    duration_ms * least(files * if(is_write, $write_file_ms, $read_file_ms) / greatest(task_ms, 1), 1)
    * (1 - needed_files / files) as saving_ms,
from placed
