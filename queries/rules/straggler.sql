-- A slow task or executor holds a stage up, with no more data than the others.
-- needs: executor_cores
-- symptom of: skew, gc_pressure, executor_loss, fetch_failure
-- effect: spreads_work
-- per run
-- empty without: slow_few, paces
-- $min_slowdown = 3: How many times as long as the median task a straggler runs.
-- $min_excess_ms = 5000: How much longer it runs.
-- $max_warmup_ms = 30000: The excess that is put down to warm-up in the only new JVM of a stage.
-- $max_data_ratio = 3: The most data that it has, as a multiple of the median task's.
-- $min_executor_slowdown = 2: How many times as long as on the median executor a task takes on a slow one.
with slow_few as (
    select
        app_key,
        stage_id,
        stage_attempt,
        count(*) as slow_tasks,
        sum(excess_ms) as total_excess_ms,
        arg_max(late_tasks, (run_ms, task_id)) as worst,
    from late_tasks
    where slowdown >= $min_slowdown and excess_ms >= if(is_lone_warmup, $max_warmup_ms, $min_excess_ms)
        and data_ratio < $max_data_ratio and data_ratio - 1 < (slowdown - 1) / 2
    group by all
),

by_task as (
    select
        app_key,
        stage_id,
        stage_attempt,
        worst.executor_id,
        format(
            '{} of {} tasks held stage {} up. The slowest ran {} where {} is usual, '
            || 'with {:.1f} times the median task''s data.',
            slow_tasks, human_count(succeeded_tasks), stage_id, human_ms(worst.run_ms), human_ms(worst.usual_ms),
            worst.data_ratio
        ) as evidence,
        least(worst.excess_ms, duration_ms - (task_ms - total_excess_ms) / slots - median_ms) as saving_ms,
    from slow_few
    inner join stage_facts using (app_key, stage_id, stage_attempt)
    where slots is not null
),

-- An executor counts once it has run two tasks a core, so that warm-up does not decide.
paces as (
    select
        app_key,
        stage_id,
        stage_executors.attempt as stage_attempt,
        executor_id,
        succeeded_tasks,
        run_ms / succeeded_tasks as mean_ms,
        (coalesce(input_records, 0) + coalesce(shuffle_read_records, 0)) / succeeded_tasks as mean_records,
        median(mean_ms) over peers as usual_ms,
        median(mean_records) over peers as usual_records,
        count(*) over peers as peer_count,
    from stage_executors
    inner join executors using (app_key, executor_id)
    where succeeded_tasks > 2 * executors.cores and failed_tasks + killed_tasks = 0 and run_ms >= $min_excess_ms
    window peers as (partition by app_key, stage_id, stage_executors.attempt)
),

by_executor as (
    select
        app_key,
        stage_id,
        stage_attempt,
        executor_id,
        format(
            'In stage {} a task took {} on one executor and {} on the median of {}, with no more data.',
            stage_id, human_ms(mean_ms), human_ms(usual_ms), peer_count
        ) as evidence,
        (mean_ms - usual_ms) * paces.succeeded_tasks / slots as saving_ms,
    from paces
    inner join stage_facts using (app_key, stage_id, stage_attempt)
    where peer_count >= 3 and mean_ms >= $min_executor_slowdown * usual_ms and mean_records <= 1.25 * usual_records
        and (mean_ms - usual_ms) * paces.succeeded_tasks >= $min_excess_ms
),

slow as (
    select * from (select * from by_task union all select * from by_executor)
    where saving_ms > 0
    qualify row_number() over (partition by app_key, stage_id, stage_attempt order by saving_ms desc, executor_id) = 1
),

speculating as (
    select app_key from properties where key = 'spark.speculation' and lower(value) = 'true'
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat(evidence, ' It ran on executor ', executor_id, ' (' || executors.host || ')', '.') as evidence,
    if(
        speculating.app_key is null,
        'Set spark.speculation to true, if tasks can safely run twice, and look at that host and what the task reads.',
        'Speculation was on and did not help, so look at what the task reads or calls, and at that host.'
    ) as fix,
    if(speculating.app_key is null, map {'spark.speculation': 'true'}, null) as fix_properties,
    saving_ms,
from slow
inner join run_apps using (app_key)
left join executors using (app_key, executor_id)
left join speculating using (app_key)
