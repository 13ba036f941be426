-- One row, with how many of the runs in $1 the report does not cover.
select count(*) as run_count from (select unnest($1::varchar[]) as run_id) anti join report_runs using (run_id)
