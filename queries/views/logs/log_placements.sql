-- One row per run and source of its log entries: by the UUID that they name, else by their batch id and time, else
-- by the id of their job on a cluster. A text log's entries are placed by text_log_runs.
-- first_at: The source's entries are the run's from this time.
-- last_at: They are the run's up to this time.
-- entry_count: At most so many.
-- empty without: log_entries
with cluster_jobs as (
    select fact_job_id(platform, settings) as job_id, arg_max(run_id, started_at) as run_id
    from run_outlines
    where job_id is not null
    group by all
),

named as (
    select
        coalesce(texts.run_id, cluster_jobs.run_id, streams.platform_run_id) as run_id,
        streams.* replace (
            greatest(streams.first_at, texts.from_at) as first_at,
            least(streams.last_at, texts.until_at - interval 1 microsecond) as last_at
        ),
        texts.utc_offset,
        texts.started_at,
        texts.ended_at,
    from log_streams as streams
    left join cluster_jobs on streams.job_id = cluster_jobs.job_id
    left join text_log_runs as texts
        on if(origin = 'text_log', coalesce(app_id, platform_run_id, cluster_name), null) = texts.owner_id
        and streams.attempt_id is not distinct from texts.attempt_id
        and streams.component = texts.component
        and streams.last_at >= texts.from_at
        and streams.first_at < texts.until_at
),

placed as (
    select * from named where run_id is not null
    union all
    select named.* replace (
        name_periods.run_id as run_id,
        greatest(first_at, from_at) as first_at,
        least(last_at, until_at - interval 1 microsecond) as last_at
    )
    from named
    inner join name_periods
        on named.project = name_periods.project
        and named.region = name_periods.region
        and coalesce(batch_id, session_id) = name_periods.name
        and last_at >= from_at
        and first_at < until_at
    where named.run_id is null
)

select
    run_id, stream_key, utc_offset, started_at, ended_at,
    min(first_at) as first_at,
    max(last_at) as last_at,
    sum(entry_count) as entry_count,
    sum(digest) as digest,
from placed
where run_id in (select run_id from run_outlines where is_in_window)
group by all
