-- One row per slow successful task that ran longer than is usual in its stage.
-- A young JVM's first tasks in a stage are slow, so they are compared with each other.
-- usual_ms: What a task like it ran for: the stage's median, or that of its first tasks.
-- slowdown: Its run time over usual_ms.
-- excess_ms: Its run time less usual_ms.
-- is_lone_warmup: It warmed its JVM up, and there is no other such task to compare it with.
-- read_bytes: Input and shuffle bytes that it read.
-- read_records: Input and shuffle records that it read.
-- data_ratio: Its data over the median task's, by bytes read, records read or records written, whichever is most.
-- per run
with worked as (
    select
        app_key, stage_id, attempt as stage_attempt, executor_id,
        coalesce(sum(run_ms) over (
            partition by app_key, executor_id order by stage_id, attempt rows between unbounded preceding
                and 1 preceding
        ), 0) / greatest(executors.cores, 1) as earlier_ms,
    from stage_executors
    inner join executors using (app_key, executor_id)
    semi join run_apps using (app_key)
),

-- Each stage brings new code to compile, which takes long until a JVM has done about a minute of work.
marked as (
    select
        slow_tasks.*,
        stage_facts.median_run_ms,
        stage_facts.median_read_bytes,
        stage_facts.median_read_records,
        stage_facts.median_written_records,
        slow_tasks.is_warmup or coalesce(
            earlier_ms < 60000 and launched_at < first_task_at + interval 1 second and planned_tasks > slots, false
        ) as is_cold,
    from slow_tasks
    inner join stage_facts using (app_key, stage_id, stage_attempt)
    left join worked using (app_key, stage_id, stage_attempt, executor_id)
    where slow_tasks.status = 'succeeded' and stage_facts.status = 'complete' and slow_tasks.run_ms is not null
),

compared as (
    select
        *,
        is_cold and count(*) over peers = 1 as is_lone_warmup,
        if(is_cold and not is_lone_warmup, quantile_disc(run_ms, 0.5) over peers, 0) as cold_ms,
        greatest(median_run_ms, if(is_warmup, cold_ms, least(cold_ms, median_run_ms + 30000)), 1) as usual_ms,
    from marked
    window peers as (partition by app_key, stage_id, stage_attempt, is_cold)
)

select
    app_key,
    stage_id,
    stage_attempt,
    task_id,
    executor_id,
    run_ms,
    gc_ms,
    shuffle_read_bytes,
    usual_ms,
    run_ms / usual_ms as slowdown,
    run_ms - usual_ms as excess_ms,
    is_lone_warmup,
    coalesce(input_bytes, 0) + coalesce(shuffle_read_bytes, 0) as read_bytes,
    coalesce(input_records, 0) + coalesce(shuffle_read_records, 0) as read_records,
    -- The constants keep a handful of rows or bytes from making a large ratio.
    greatest(
        (read_bytes + 65536) / (median_read_bytes + 65536),
        (read_records + 100) / (median_read_records + 100),
        (coalesce(output_records, 0) + coalesce(shuffle_write_records, 0) + 100) / (median_written_records + 100)
    ) as data_ratio,
from compared
where run_ms > usual_ms
