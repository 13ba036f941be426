-- One row per batch or session as its log entries name it. Entries with no UUID
-- make a row of their own.
-- platform: dataproc_batch or dataproc_session.
-- name: The batch id or session id.
-- first_at: Its first entry.
-- last_at: Its last entry.
-- empty without: log_entries
select
    if(session_id is null, 'dataproc_batch', 'dataproc_session') as platform,
    project,
    region,
    coalesce(batch_id, session_id) as name,
    platform_run_id,
    min(first_at) as first_at,
    max(last_at) as last_at,
from log_streams
where (
    coalesce(batch_id, session_id) is not null or platform_run_id is not null and coalesce(job_id, cluster_name) is null
)
    and not is_audit and origin is distinct from 'text_log'
group by all
