-- A number for all that an entry says of where it comes from.
create macro log_stream_of(entry) as hash(
    entry.project, entry.region, entry.batch_id, entry.session_id, entry.platform_run_id, entry.job_id,
    entry.cluster_name, entry.app_id, entry.attempt_id, entry.component, entry.origin
)
