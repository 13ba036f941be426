-- One row per run and application of it, with the keys by which a row of another table belongs to the run.
-- unit: The run.
-- unit_at: When it started.
select run_id as unit, started_at as unit_at, run_id, app_key, record_id
from run_facts
left join run_apps using (run_id)
