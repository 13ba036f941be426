-- Far more executors are needed than are running, for long.
-- needs: executor_cores
-- per run
-- $min_ratio = 4: The executors needed for each one running. The saving assumes that many more.
-- $min_capped_ms = 15000: How long a stage waits for slots.
-- $min_task_ms = 500: The duration of its median task. Shorter tasks gain little from more executors.
-- $min_samples = 3: Monitoring's samples, a minute apart, that must show the shortage.
with samples as (
    select
        run_id,
        max(value) filter (metric_labels['status'] = 'running') as running,
        max(value) filter (metric_labels['status'] = 'maximum-needed') as needed,
    from run_metric_points
    where ends_with(metric, '/spark/executors')
    group by run_id, date_trunc('minute', measured_at)
),

monitored as (
    select run_id, count(*) as short_minutes, median(running)::bigint as running, median(needed)::bigint as needed
    from samples
    where samples.needed >= $min_ratio * samples.running and samples.running > 0
    group by run_id
    having short_minutes >= $min_samples
),

autoscaler_words as (
    select
        run_id,
        regexp_extract(concat(message, payload), 'SCALING_CAPPED_DUE_TO_LACK_OF_QUOTA|Insufficient free IP addresses')
            as words,
    from run_logs
    where ends_with(log_name, 'autoscaler')
),

autoscaler as (
    select run_id, mode(words) as constraint_name from autoscaler_words where words <> '' group by run_id
),

backlogs as (
    select
        run_id,
        app_key,
        stage_id,
        stage_attempt,
        -- A stage's slots are a mean, which the climb to the cap pulls down.
        peak_slots >= max_executors * (executor_cores // greatest(task_cpus, 1))
            and slots > peak_slots / 2 as is_at_cap,
        max_executors,
        format(
            'Stage {} had {} for {} and took {}.', stage_id, counted(planned_tasks, 'task'), counted(slots, 'slot'),
            human_ms(duration_ms)
        ) as backlog,
        -- The last wave takes as long however many executors there are.
        least(task_ms / slots * (1 - 1 / $min_ratio), duration_ms - longest_run_ms) as backlog_ms,
    from stage_facts
    inner join app_settings using (app_key)
    inner join app_peaks using (app_key)
    where is_dynamic and planned_tasks >= $min_ratio * slots and duration_ms >= $min_capped_ms
        and median_ms >= $min_task_ms
),

capped as (
    select *
    from backlogs
    full join monitored using (run_id)
    full join autoscaler using (run_id)
    where is_at_cap or short_minutes is not null or constraint_name is not null
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat_ws(
        ' ',
        backlog,
        if(is_at_cap, format('The run was at its cap of {}.', counted(max_executors, 'executor')), null),
        format('For {} minutes Monitoring shows {} executors needed and {} running.', short_minutes, needed, running),
        'The autoscaler reported: ' || constraint_name || '.'
    ) as evidence,
    case
        when contains(constraint_name, 'QUOTA')
            then 'If a deadline matters, raise the CPU quota or stagger the runs that share it.'
        when constraint_name is not null then 'If a deadline matters, give the subnet more addresses.'
        when is_at_cap then 'If a deadline matters, raise spark.dynamicAllocation.maxExecutors; '
            || 'embers tune --deadline replays the job to find the number.'
        else 'If a deadline matters, raise spark.dynamicAllocation.maxExecutors or the quota, whichever holds it back.'
    end || ' That saves time and no money, and may cost more: for nightly work a low cap is the cheap choice.' as fix,
    coalesce(backlog_ms, short_minutes * 60000 * (1 - 1 / $min_ratio)) as saving_ms,
    0 as saving_usd,
from capped
