-- One row per run that was bound, in the window or not, before it is priced.
-- run_id: The platform's UUID or run id where there is one, else made from the application's id.
-- name: The batch id, session id or job name, else the application's name.
-- app_name: The name of its last application.
-- project: The Google Cloud project or AWS account.
-- creator: Who submitted it; with no record, the user that ran its driver.
-- labels: Its labels or tags.
-- platform_version: With platform, its row of platform_versions.
-- status: succeeded, failed, cancelled, running or unknown.
-- status_basis: Where the status comes from: platform, logs or events.
--   A driver that crashes between jobs leaves a clean event log.
-- platform_message: What the platform said of the outcome.
-- submitted_at: When it was submitted to the platform.
-- started_at: When it began to run; if it never did, when it was submitted.
-- ended_at: When it ended. NULL if no source has its end.
-- duration_ms: From its start to its end, or to the last that is known of it. NULL if it never ran.
-- clock_fault: Why its times cannot be true. It then has no end, no duration and no estimated cost.
-- has_run: It got as far as running, or may have.
-- has_event_log: An event log of it is in the lake.
-- has_gaps: Its event log lacks events, so its totals, and a cost estimated from them, may be too low.
-- settings: The properties of its record, over those that size its last application.
-- record_id: Its row of platform_runs.
-- is_in_window: It started in the window that this command looks at, or is a stream that ran into it.
with attempts as (
    select
        app_runs.run_id, apps.* replace (app_outcomes.ended_at as ended_at, app_outcomes.has_gaps as has_gaps),
        platform, platform_version, app_settings.settings, app_outcomes.status,
    from app_runs
    inner join app_lives as apps using (app_key)
    inner join app_settings using (app_key)
    inner join app_outcomes using (app_key)
),

events as (
    select * replace (min(started_at) over run as started_at, bool_or(has_gaps) over run as has_gaps)
    from attempts
    window run as (partition by run_id)
    qualify row_number() over (partition by run_id order by attempts.started_at desc, app_key) = 1
),

newest as (
    select coalesce(max(known_at), '-infinity') as known_at
    from (select updated_at as known_at from platform_runs union all select last_event_at from apps)
    cross join scope
    where known_at <= scope.ingested_at
),

records as (
    select
        platform_names.*,
        request.* exclude (record_id, platform, project, region, name, state, is_final, message, ended_at),
        outcome.is_final,
        outcome.message,
        outcome.ended_at,
        case
            when outcome.state in ('SUCCEEDED', 'SUCCESS', 'TERMINATED') then 'succeeded'
            when outcome.state in ('FAILED', 'TIMEOUT', 'ERROR', 'EXPIRED') then 'failed'
            when outcome.state in ('CANCELLED', 'STOPPED') then 'cancelled'
            -- A record that is never renewed says so only for as long as the run may last.
            when outcome.state in (
                'SUBMITTED', 'PENDING', 'QUEUED', 'WAITING', 'SCHEDULED', 'CREATING', 'STARTING', 'RUNNING', 'ACTIVE',
                'CANCELLING', 'STOPPING', 'TERMINATING'
            ) and newest.known_at <= greatest(
                outcome.updated_at, outcome.running_at + to_milliseconds(outcome.execution_ms), events.last_event_at
            ) + coalesce(to_milliseconds(nullif(outcome.ttl_ms, 0)), interval 2 days) + interval 1 hour then 'running'
        end as status,
    from platform_names
    cross join newest
    left join events using (run_id)
    left join platform_runs as request on platform_names.record_id = request.record_id
    left join platform_runs as outcome on platform_names.outcome_id = outcome.record_id
),

joined as (
    select
        run_id,
        coalesce(
            records.name, fact_name(events.platform, events.settings), events.app_name, events.app_id,
            run_id
        ) as name,
        events.app_name,
        coalesce(records.platform, events.platform) as platform,
        records.project,
        records.region,
        coalesce(records.creator, events.user_name) as creator,
        coalesce(records.labels, map_from_entries([
            {key: replace(entry.key, 'spark.kubernetes.driver.label.', ''), value: entry.value}
            for entry in map_entries(events.settings) if starts_with(entry.key, 'spark.kubernetes.driver.label.')
        ]), map {}) as labels,
        -- A record that was exported while the run was going is older than a finished event log.
        records.status is not null and (records.is_final or not coalesce(events.is_complete, false))
            as goes_by_record,
        coalesce(if(goes_by_record, records.status, events.status), 'unknown') as status,
        case when goes_by_record then 'platform' when events.app_key is not null then 'events' end as status_basis,
        records.message as platform_message,
        records.created_at as submitted_at,
        coalesce(records.running_at, events.started_at, records.first_at) as run_started_at,
        coalesce(
            clock_fault_of(run_started_at, records.ended_at, scope.ingested_at),
            if(records.running_at is null or records.ended_at is null, events.clock_fault, null)
        ) as run_clock_fault,
        if(run_clock_fault is null, coalesce(records.ended_at, events.ended_at), null) as run_ended_at,
        events.app_key is not null as has_event_log,
        coalesce(events.has_gaps, false) as has_gaps,
        has_event_log or records.running_at is not null
        or coalesce(records.has_usage or records.origin <> 'record', true) as has_timing,
        has_timing or coalesce(records.status = 'succeeded', false) as has_run,
        if(
            has_timing and run_clock_fault is null,
            epoch_ms(coalesce(run_ended_at, events.last_event_at)) - epoch_ms(run_started_at),
            null
        ) as duration_ms,
        coalesce(records.runtime_version, fact_version(events.platform, events.settings))
            as runtime_version,
        events.platform_version as logged_version,
        events.spark_version,
        if(events.app_key in (select app_key from stream_batches), events.last_event_at, null) as streamed_at,
        -- map_concat is slow, even with nothing to add.
        if(records.properties is null, events.settings, map_concat(events.settings, records.properties))
            as merged_settings,
        records.record_id,
    from records
    full join events using (run_id)
    cross join scope
),

versioned as (
    select joined.*, coalesce(major_version(runtime_version), logged_version, assumed_version) as major_version
    from joined
    inner join platforms using (platform)
)

select
    versioned.* exclude (goes_by_record, has_timing, merged_settings, logged_version, major_version, streamed_at)
    rename (run_started_at as started_at, run_ended_at as ended_at, run_clock_fault as clock_fault),
    known.platform_version,
    coalesce(merged_settings, map {}) as settings,
    coalesce(greatest(run_started_at, streamed_at) >= scope.since_at, true)
    and coalesce(run_started_at < scope.until_at, true) as is_in_window,
from versioned
asof inner join platform_versions as known
    on versioned.platform = known.platform and versioned.major_version >= known.platform_version
cross join scope
