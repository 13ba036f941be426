-- One row per file and source of log entries in it. Views read this to spare themselves the entries.
-- stream_key: The same for all entries from that source.
-- is_audit: They are from an audit log.
-- first_at: The first entry.
-- last_at: The last entry.
-- context_at: When a text log says that Spark started.
-- entry_count: How many they are.
-- digest: The sum of the entries' hashes.
-- per file: summaries
-- empty without: log_entries
select
    file_name,
    log_stream_of(entry) as stream_key,
    project, region, batch_id, session_id, platform_run_id, job_id, cluster_name, app_id, attempt_id, component, origin,
    time_basis,
    starts_with(coalesce(log_name, ''), 'cloudaudit') as is_audit,
    min(logged_at) as first_at,
    max(logged_at) as last_at,
    min(logged_at) filter (time_basis = 'local' and contains(message, 'Running Spark version')) as context_at,
    count(*) as entry_count,
    sum(row_hash) as digest,
from hashed_log_entries as entry
group by all
