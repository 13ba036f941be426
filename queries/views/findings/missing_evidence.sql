-- One row per run and kind of evidence that it lacks.
-- kind: event_log, executor_cores, memory_peaks, sql_plans or stream_details.
-- reason: What is missing, in words.
-- enable_properties: The Spark properties that would record it. Empty if none would.
-- per run: claims
with seen as (
    select run_id, bool_or(cores > 0) as has_cores, bool_or(peak_heap_bytes > 0) as has_peaks
    from executors
    inner join run_apps using (app_key)
    group by run_id
),

planned as (
    select distinct run_id from run_apps semi join plan_nodes using (app_key)
),

readings as (
    select run_id, min(coalesce(reader_revision, 1)) as revision, bool_or(is_stream) as is_stream
    from apps
    inner join app_kinds using (app_key)
    group by run_id
),

lacks as (
    select
        run_id,
        has_event_log,
        regexp_matches(coalesce(spark_version, ''), '^[12]\.') as is_before_3,
        unnest([
            if(has_event_log, null, 'event_log'),
            if(seen.has_cores, null, 'executor_cores'),
            if(seen.has_peaks, null, 'memory_peaks'),
            if(planned.run_id is not null, null, 'sql_plans'),
            if(readings.revision < 2 and is_stream or not has_event_log, 'stream_details', null)
        ]) as kind,
    from run_facts
    left join seen using (run_id)
    left join planned using (run_id)
    left join readings using (run_id)
    where has_run
)

select
    run_id,
    kind,
    case
        when not has_event_log then 'The lake has no event log of this run.'
        when kind = 'stream_details' then 'An older embers read the log. Ingest it again, if it still exists.'
        when kind = 'executor_cores' then 'The log does not say how many cores the executors had.'
        when kind = 'sql_plans' then 'The log has no SQL plan: the run used only RDDs, or ran no query.'
        when is_before_3 then 'Spark logs memory peaks from version 3.0.'
        else 'The log has no sample of the executors'' memory.'
    end as reason,
    known_entries(case
        when not has_event_log then map {'spark.eventLog.enabled': 'true'}
        when kind = 'memory_peaks' and not is_before_3
            then map {'spark.eventLog.logStageExecutorMetrics': 'true', 'spark.executor.metrics.pollingInterval': '1s'}
    end) as enable_properties,
from lacks
where kind is not null
