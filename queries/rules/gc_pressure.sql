-- Garbage collection takes a large share of the tasks' time, on all executors or on some.
-- needs: event_log
-- symptom of: executor_loss, skew, spill, row_explosion, cartesian_join
-- per run
-- $min_share = 0.1: The share of a stage's run time in GC.
-- $min_executor_share = 0.2: The share on one executor, which counts even if the stage's is lower.
-- $normal_share = 0.05: The share that would remain after the fix.
-- $min_stage_ms = 5000: How long the stage lasts. In a shorter one, a new heap is still growing.
with worst_executors as (
    select
        app_key,
        stage_id,
        attempt as stage_attempt,
        arg_max(executor_id, (gc_ms / run_ms, executor_id)) as executor_id,
        max(gc_ms / run_ms) as executor_share,
        sum(greatest(gc_ms - $normal_share * run_ms, 0)) as excess_ms,
    from stage_executors
    where run_ms >= $min_stage_ms
    group by all
),

trends as (
    select
        app_key,
        sum(gc_ms) filter (not is_late) / nullif(sum(run_ms) filter (not is_late), 0) as early_share,
        sum(gc_ms) filter (is_late) / nullif(sum(run_ms) filter (is_late), 0) as late_share,
    from (
        select *, ntile(2) over (partition by app_key order by first_task_at, stage_id) = 2 as is_late from stage_facts
    )
    group by app_key
    having count(*) >= 6
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat(
        format(
            'Garbage collection took {} of the {} that tasks ran in stage {}.', human_share(gc_ms, run_ms),
            human_ms(run_ms), stage_id
        ),
        if(
            executor_share >= 1.5 * gc_ms / run_ms,
            format(' On executor {} it took {}.', executor_id, human_share(executor_share, 1)), ''
        ),
        if(late_share >= greatest(2 * early_share, $min_share), format(
            ' Its share grew from {} in the first half of the stages to {} in the second, which hints at a leak.',
            human_share(early_share, 1), human_share(late_share, 1)), '')
    ) as evidence,
    '{change} Or hold less: cache less, and keep fewer objects alive in a task.' as fix,
    'more_heap' as need,
    'executor' as process,
    duration_ms * excess_ms / nullif(task_ms, 0) as saving_ms,
from stage_facts
inner join worst_executors using (app_key, stage_id, stage_attempt)
left join trends using (app_key)
where duration_ms >= $min_stage_ms
    and (gc_ms >= $min_share * run_ms or executor_share >= $min_executor_share)
