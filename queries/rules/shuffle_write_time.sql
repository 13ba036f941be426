-- Writing shuffle data dominates the time of a stage's tasks.
-- needs: event_log
-- symptom of: tiny_tasks, spill, row_explosion, cartesian_join, broadcast_candidate
-- per run
-- $min_share = 0.3: The share of the stage's task time spent writing.
-- $min_stage_ms = 5000: How long the stage lasts.
-- $curable_share = 0.5: The share of the write time that the fix is taken to save.
with kryo as (
    select app_key from properties where key = 'spark.serializer' and contains(value, 'Kryo')
),

writing as (
    select
        stage_facts.*,
        shuffle_write_ns / 1e6 as write_ms,
        -- SQL rows have a format of their own, so Kryo helps only RDDs.
        not is_sql and kryo.app_key is null as lacks_kryo,
    from stage_facts
    left join kryo using (app_key)
    where write_ms >= $min_share * task_ms and task_ms > 0 and duration_ms >= $min_stage_ms
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        'Stage {} spent {} of its task time, {}, writing {} of shuffle data.',
        stage_id, human_share(write_ms, task_ms), human_ms(write_ms), human_bytes(coalesce(shuffle_write_bytes, 0))
    ) as evidence,
    concat(
        'Shuffle less: drop columns and aggregate first. {change}',
        ' ' || platform_advice(platform, 'faster_disks')
    ) as fix,
    map {
        'spark.shuffle.file.buffer': '1m',
        'spark.serializer': if(lacks_kryo, 'org.apache.spark.serializer.KryoSerializer', null)
    } as fix_properties,
    duration_ms * $curable_share * write_ms / task_ms as saving_ms,
from writing
