-- One row per error of a run that failed or was cancelled, from any source.
-- source: platform, job, task, executor or log.
-- process: driver or executor: where the error arose.
-- error_text: The error, with its stack trace.
-- position: The first row of failure_signatures that it matches. NULL if none does.
-- is_fatal: It ended the run. Spark or the job may have got over the others.
-- per run
-- empty without: stopped_runs
with last_apps as (
    -- Of several attempts, the last decides.
    select run_id, max(app_key) as app_key from run_apps semi join stopped_runs using (run_id) group by run_id
),

last_successes as (
    select app_key, max(submitted_at) as succeeded_at from jobs where status = 'succeeded' group by app_key
),

failed_work as (
    select app_key, ended_at, error_message from jobs where status = 'failed'
    union
    select app_key, ended_at, error_message from sql_executions where status = 'failed'
    union
    select app_key, last_event_at, stream_error from apps where stream_error is not null
),

clues as (
    select
        run_id,
        'platform' as source,
        run_facts.ended_at as failed_at,
        concat_ws(': ', if(platform_runs.state = 'TIMEOUT', 'TIMEOUT', null), platform_message) as error_text,
        true as is_fatal,
    from run_facts
    semi join stopped_runs using (run_id)
    left join platform_runs using (record_id)
    union all by name
    select
        run_id,
        'job' as source,
        ended_at as failed_at,
        error_message as error_text,
        not coalesce(succeeded_at >= ended_at, false) as is_fatal,
    from failed_work
    inner join last_apps using (app_key)
    left join last_successes using (app_key)
    where not regexp_matches(error_message, '^[^\n]*Job (\d+ )?cancelled')
    union all by name
    select
        run_id,
        'task' as source,
        'executor' as process,
        failed_at,
        if(
            contains(stack_trace, error_class), stack_trace,
            concat(coalesce(error_class, end_reason), ': ' || message, chr(10) || stack_trace)
        ) as error_text,
    from task_failures
    inner join last_apps using (app_key)
    where end_reason not in ('Resubmitted', 'TaskKilled')
        and not (end_reason = 'ExecutorLostFailure' and is_scale_down(message))
    union all by name
    select
        run_id,
        'executor' as source,
        'executor' as process,
        removed_at as failed_at,
        format('Lost executor {}: {}', executor_id, removed_reason) as error_text,
    from executors
    inner join last_apps using (app_key)
    where not is_scale_down(removed_reason)
    union all by name
    select run_id, 'log' as source, if(process = 'executor', process, null) as process, failed_at, error_text, is_fatal
    from log_errors
    semi join stopped_runs using (run_id)
),

placed as (
    select
        run_id,
        source,
        coalesce(process, if(regexp_matches(error_text,
            '(?i)lost (task|executor)|stage failure|ExecutorLostFailure|Executor: Exception in task|on executor'
            || '|bad node|container (killed|marked)'
        ), 'executor', 'driver')) as process,
        failed_at,
        error_text,
        coalesce(is_fatal, false) as is_fatal,
    from clues
    where error_text <> ''
    -- A flood of errors repeats itself, so the first and the last of each source are enough.
    window alike as (partition by run_id, source, clues.process, coalesce(is_fatal, false))
    qualify row_number() over (alike order by failed_at, error_text) not between 201 and count(*) over alike - 200
),

-- Before Spark 4, a message has its error class and no SQLSTATE.
named_classes as (
    select distinct error_text, unnest(regexp_extract_all(error_text, '\[([A-Z][A-Z0-9_]+)[A-Z0-9_.]*\]', 1)) as class
    from placed
),

states as (
    select
        error_text,
        string_agg(chr(10) || 'SQLSTATE: ' || coalesce(sqlstate, '42000'), '' order by class) as state_lines,
    from named_classes
    left join error_classes using (class)
    where sqlstate is not null or starts_with(class, 'DELTA_') and not contains(error_text, 'SQLSTATE: ')
    group by error_text
),

completed as (
    select
        placed.*,
        concat(error_text, state_lines) as matched_text,
        regexp_replace(matched_text, '(\n[ \t]+at [^\n]*)+', '', 'g') as without_frames,
    from placed
    left join states using (error_text)
)

select * exclude (matched_text, without_frames), first_signature(matched_text, without_frames, process) as position
from completed
