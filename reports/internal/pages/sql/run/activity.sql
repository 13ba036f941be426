-- One row per moment at which a run's count of stages or executors changed, thinned
-- to the last in each of 200 intervals. A stage waits from its job's start to its first task.
-- The executors needed are those that would run all tasks not yet ended at once.
with ran as (
    select
        run_id,
        app_key,
        stage_id,
        stages.attempt as stage_attempt,
        stages.status,
        stages.submitted_at,
        stages.planned_tasks,
        greatest((epoch_ms(app_ended_at) - epoch_ms(app_started_at)) // 200, 1) as interval_ms,
        coalesce(stages.first_task_at, stages.ended_at, app_ended_at) as running_at,
        least(jobs.submitted_at, stages.submitted_at) as waiting_at,
        coalesce(stages.ended_at, app_ended_at) as done_at,
        coalesce(app_settings.task_cpus, 1) / app_settings.executor_cores as executors_per_task,
    from paged_apps
    inner join stages using (app_key)
    left join jobs using (app_key, job_id)
    left join app_settings using (app_key)
    where stages.submitted_at is not null
),

finished as (
    select
        app_key,
        stage_id,
        stage_attempt,
        least(max(launched_at + to_milliseconds(duration_ms)), any_value(done_at)) as finished_at,
        count(*) as task_count,
    from tasks
    inner join ran using (app_key, stage_id, stage_attempt)
    where tasks.status = 'succeeded'
    group by app_key, stage_id, stage_attempt, (epoch_ms(launched_at) + duration_ms) // interval_ms
),

unfinished as (
    select run_id, done_at, executors_per_task, planned_tasks - coalesce(sum(task_count), 0) as task_count
    from ran
    left join finished using (app_key, stage_id, stage_attempt)
    group by run_id, app_key, stage_id, stage_attempt, done_at, executors_per_task, planned_tasks
),

workers as (
    select run_id, added_at, coalesce(removed_at, app_ended_at) as gone_at
    from paged_apps
    inner join executors using (app_key)
    where executor_id != 'driver'
),

steps as (
    select run_id, waiting_at as moment_at, 1 as waiting, 0 as running, 0 as failed, 0.0::double as needed, 0 as alive
    from ran
    union all select run_id, running_at, -1, 1, 0, 0, 0 from ran
    union all select run_id, done_at, 0, -1, (status = 'failed')::integer, 0, 0 from ran
    union all select run_id, submitted_at, 0, 0, 0, planned_tasks * executors_per_task, 0 from ran
    union all select run_id, finished_at, 0, 0, 0, -task_count * executors_per_task, 0
    from finished inner join ran using (app_key, stage_id, stage_attempt)
    union all select run_id, done_at, 0, 0, 0, -task_count * executors_per_task, 0 from unfinished
    union all select run_id, added_at, 0, 0, 0, 0, 1 from workers
    union all select run_id, gone_at, 0, 0, 0, 0, -1 from workers
    union all select run_id, unnest([app_started_at, app_ended_at]), 0, 0, 0, 0, 0 from paged_apps
),

moments as (
    select run_id, moment_at, sum(columns(* exclude (run_id, moment_at)))
    from steps
    where moment_at is not null
    group by run_id, moment_at
),

spans as (
    select run_id, min(epoch_ms(moment_at)) as from_ms, max(epoch_ms(moment_at)) as until_ms
    from moments
    group by run_id
),

levels as (
    select
        run_id,
        moment_at,
        sum(waiting) over so_far as waiting_stages,
        sum(running) over so_far as running_stages,
        sum(failed) over so_far as failed_stages,
        -- A run with no executors is in local mode.
        case when run_id in (select run_id from workers) then sum(alive) over so_far end as running_executors,
        case when run_id in (select run_id from workers) and sum(needed) over so_far > -1
            then ceil(round(sum(needed) over so_far, 6))::bigint
        end as needed_executors,
        (epoch_ms(moment_at) - from_ms) * 200 // (until_ms - from_ms + 1) as interval_id,
    from moments
    inner join spans using (run_id)
    window so_far as (partition by run_id order by moment_at rows unbounded preceding)
)

select unnest(arg_max(levels, moment_at)) from levels group by run_id, interval_id order by run_id, interval_id
