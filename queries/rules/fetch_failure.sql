-- Shuffle blocks could not be fetched, so stages were run again.
-- needs: event_log
-- symptom of: executor_loss
-- per run
-- empty without: task_failures
-- $min_failed_tasks = 1: The task attempts of a stage that could not fetch.
-- $min_gc_share = 0.1: The share of task time in GC from which the serving executor's pauses are blamed.
with fetches as (
    select
        app_key, stage_id, attempt as stage_attempt, failed_tasks as fetching_tasks, source_executor_id as executor_id,
    from task_failures
    where end_reason = 'FetchFailed' and failed_tasks >= $min_failed_tasks
),

servers as (
    select app_key, executor_id, sum(gc_ms) / nullif(sum(run_ms), 0) as gc_share
    from stage_executors
    semi join fetches using (app_key, executor_id)
    group by all
),

explained as (
    select
        fetches.*,
        servers.gc_share,
        platforms.properties['follow_migrated_shuffle'] as migration_key,
        is_scale_down(executors.removed_reason) as was_scaled_down,
        was_scaled_down and migration_key is not null as was_migrated,
    from fetches
    inner join app_settings using (app_key)
    inner join platforms using (platform)
    left join servers using (app_key, executor_id)
    left join executors using (app_key, executor_id)
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat(
        format('{} of stage {} could not fetch shuffle blocks', counted(fetching_tasks, 'task'), stage_id),
        ' from executor ' || executor_id,
        case
            when was_scaled_down then ', which had been scaled down'
            when gc_share >= $min_gc_share
                then format(', which spent {} of its task time in garbage collection', human_share(gc_share, 1))
        end,
        format('. That attempt of the stage lasted {}.', human_ms(duration_ms))
    ) as evidence,
    case
        when was_migrated then 'Let tasks follow the blocks of a removed executor. {change}'
        when was_scaled_down then 'Keep executors while their shuffle data is needed. {change}'
        when gc_share >= $min_gc_share
            then 'Wait out the pauses of the serving executor. {change} More heap would shorten them.'
        else 'Wait out pauses of the serving executor. {change} '
            || 'If its files are gone, look at its disk and at what cleans it.'
    end as fix,
    case
        when was_migrated then map {migration_key: 'true'}
        when was_scaled_down then map {'spark.dynamicAllocation.shuffleTracking.enabled': 'true'}
        else map {'spark.shuffle.io.maxRetries': '60', 'spark.shuffle.io.retryWait': '60s'}
    end as fix_properties,
    -- Only the tasks that succeeded were of use.
    duration_ms - (task_ms - wasted_ms) / coalesce(slots, planned_tasks) as saving_ms,
    true as is_serious,
from explained
inner join stage_facts using (app_key, stage_id, stage_attempt)
