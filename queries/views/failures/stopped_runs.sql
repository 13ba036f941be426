-- One row per run that failed or was cancelled.
-- per run
select run_id, status from run_outcomes where status in ('failed', 'cancelled')
