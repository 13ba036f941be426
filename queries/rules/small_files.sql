-- Many tiny files are read or written.
-- needs: sql_plans
-- per run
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
        greatest(ceil(size_bytes / (128 << 20)), 1) as needed_files,
    from plan_operators
    where not is_reused and files >= $min_files and size_bytes <= $max_mean_bytes * files
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    counted_files.execution_id,
    counted_files.node_id,
    counted_files.operator,
    format(
        'Stage {} {} {} of {} each on average, {} in all.',
        stage_id, if(is_write, 'wrote', 'read'), counted(files, 'file'), human_bytes(size_bytes / files),
        human_bytes(size_bytes)
    ) as evidence,
    format(if(
        is_write,
        'Repartition before the write, by its partition columns if it has any: this data fits in {} of up to 128 MiB.',
        'Compact the source, or have its writer make larger files: this data fits in {} of up to 128 MiB.'
    ), counted(needed_files, 'file')) as fix,
    duration_ms * least(files * if(is_write, $write_file_ms, $read_file_ms) / greatest(task_ms, 1), 1)
    * (1 - needed_files / files) as saving_ms,
from counted_files
inner join stage_facts using (app_key, stage_id)
where stage_attempt = 0
