-- One row per finding, on the day that its run started.
select findings.*, started_at::date as day from findings inner join runs using (run_id)
