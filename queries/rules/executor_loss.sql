-- Executors died, not by a scale-down, and their work was done again.
-- needs: event_log
-- per run
-- empty without: task_failures
-- $min_lost_tasks = 1: The task attempts of a stage that were lost with them.
with dead as (
    select app_key, executor_id, removed_reason, count(*) over (partition by app_key) as dead_executors
    from executors
    where removed_at is not null and executor_id <> 'driver' and not is_scale_down(removed_reason)
),

losses as (
    select
        task_failures.app_key,
        stage_id,
        attempt as stage_attempt,
        sum(failed_tasks) as lost_tasks,
        greatest(max(dead_executors), 1) as dead_executors,
        arg_min(
            {
                executor_id: coalesce(source_executor_id, task_failures.executor_id),
                reason: coalesce(removed_reason, message, 'no reason was logged')
            },
            (failed_at, task_id)
        ) as first_loss,
    from task_failures
    left join dead
        on task_failures.app_key = dead.app_key
        and coalesce(source_executor_id, task_failures.executor_id) = dead.executor_id
    where end_reason = 'ExecutorLostFailure' and not is_scale_down(message)
        or end_reason in ('Resubmitted', 'FetchFailed') and dead.executor_id is not null
    group by all
    having lost_tasks >= $min_lost_tasks
),

explained as (
    select
        *,
        case
            when regexp_matches(first_loss.reason, '(?i)(code|status):? 52\b|OutOfMemory|heartbeat timed out')
                then 'more_heap'
            when regexp_matches(first_loss.reason, '(?i)(code|status):? 137\b|OOMKilled|exceeding (physical )?memory')
                then 'more_overhead'
        end as need,
    from losses
    inner join stage_facts using (app_key, stage_id, stage_attempt)
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        '{} died. Stage {} lost {} and {} of task time. Executor {} went first: {}',
        counted(dead_executors, 'executor'), stage_id, counted(lost_tasks, 'task'), human_ms(wasted_ms),
        coalesce(first_loss.executor_id, 'unknown'),
        rtrim(left(split_part(trim(first_loss.reason), chr(10), 1), 200), '. ') || '.'
    ) as evidence,
    case need
        when 'more_heap' then 'That points to a full heap. {change}'
        when 'more_overhead' then 'It was killed, most often for using more memory than its container allows. {change}'
        else 'Read the end of that executor''s log and its host''s. If hosts are preempted, use fewer spot machines '
            || 'or turn decommissioning on.'
    end as fix,
    need,
    'executor' as process,
    true as has_run_out,
    wasted_ms / coalesce(slots, planned_tasks) as saving_ms,
    true as is_serious,
from explained
