-- One row per run, on the day that it started.
select *, started_at::date as day from runs
