-- One row, for run $1.
select run_id, name, started_at from run_facts where run_id = $1
