-- One row per run of the report that has a cause of failure.
select
    run_failures.* exclude (fix_properties),
    property_lines(run_failures.fix_properties) as fix_lines,
    report_runs.name,
    report_runs.cohort,
    report_runs.owner,
    report_runs.status,
    report_runs.started_at,
    report_runs.last_known_at,
    report_runs.is_last_day,
    report_runs.period,
    report_runs.duration_ms,
    report_runs.cost_usd,
    report_runs.cost_basis,
from run_failures
inner join report_runs using (run_id)
