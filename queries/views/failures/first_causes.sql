-- One row per run that failed or was stopped at its time limit, with the error
-- that best explains it: the cause, and not the symptoms that followed.
-- failure_cause: Why it failed; unknown if no signature knows its error.
-- signature: The row of failure_signatures that matched.
-- per run: outcomes
-- empty without: stopped_runs
with fatal as (
    select run_id, list(distinct left(error_text, 2000)) as fatal_texts
    from failure_clues
    where is_fatal
    group by run_id
),

matched as (
    select
        failure_clues.*, signature, failure_cause, is_custom,
        -- A job's message quotes the task that ended it, but may lack the causes that the task's own trace has.
        is_fatal or source = 'task' and coalesce(list_bool_or([
            contains(fatal_text, regexp_extract(error_text, '^[^\n]{1,300}')) for fatal_text in fatal_texts
        ]), false) as has_ended_run,
        failure_cause in ('executor_lost', 'fetch_failure') as is_symptom,
        failure_cause in ('user_code', 'unknown', 'internal_error') as is_general,
        regexp_matches(error_text,
            'SparkContext (was|has been) shut ?down|a stopped SparkContext|Py4JNetworkError|Py4JError|RejectedExecution'
        ) as is_after_stop,
    from failure_clues
    left join failure_signatures using (position)
    left join fatal using (run_id)
),

ranked as (
    select
        *,
        case
            when signature is null then if(is_fatal, 8, 9)
            when has_ended_run and (is_custom or not is_symptom and not is_general) then 1
            -- A platform's message is cut short, and a dying JVM's last exception is a bystander.
            when has_ended_run and is_general and source <> 'platform' and not is_after_stop then 2
            when failure_cause in ('executor_oom', 'driver_oom', 'disk_full') then 3
            when failure_cause = 'executor_lost' then 4
            when failure_cause = 'fetch_failure' then 5
            when is_fatal and failure_cause = 'user_code' then 6
            when not is_general then 7
            when is_fatal then 7.5
            else 9
        end as standing,
    from matched
    -- With its JVM gone, Python reports that it cannot connect to it.
    where not (failure_cause is not distinct from 'network' and contains(error_text, 'py4j/clientserver'))
),

best as (
    select *
    from ranked
    -- Of equals, the earliest that has a cause; but a full trace says more than the platform's summary of it.
    qualify row_number() over (
        partition by run_id
        order by standing, failure_cause is distinct from 'ttl_exceeded', failure_cause = 'unknown',
            source = 'platform', source = 'executor', failed_at, source, error_text
    ) = 1
)

select
    run_id,
    if(standing < 8, failure_cause, 'unknown') as failure_cause,
    if(standing < 8, signature, null) as signature,
    if(standing < 8, position, null) as position,
    source,
    process,
    failed_at,
    error_text,
from stopped_runs
left join best using (run_id)
where status = 'failed' or status = 'cancelled' and failure_cause = 'ttl_exceeded'
