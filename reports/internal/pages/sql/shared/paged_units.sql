-- One row per run that has a page: the only runs for which the views marked "per run: paged" are computed and kept.
select run_id as unit, started_at as unit_at, run_id from runs semi join paged_runs using (run_id)
