-- One row for each of the runs with a cause of failure that ended last.
select
    run_id,
    name,
    cohort,
    owner,
    status,
    failure_cause,
    started_at,
    duration_ms,
    cost_usd,
    cost_basis,
    count(*) over () as row_count,
from report_failures
order by last_known_at desc, run_id
limit (select max_rows from report_settings)
