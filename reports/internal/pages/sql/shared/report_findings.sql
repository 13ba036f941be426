-- One row per finding in the report's runs.
-- fix_lines: Its properties, as key=value.
-- finding_key: Orders findings from the oldest to the latest, and within a run by their worth.
select
    findings.*,
    report_runs.name,
    report_runs.job_key,
    report_runs.cohort,
    report_runs.owner,
    report_runs.started_at,
    report_runs.period,
    report_runs.cost_basis,
    property_lines(findings.fix_properties) as fix_lines,
    {
        started_at: report_runs.started_at, run_id: run_id, worth: coalesce(round(saving_usd, 6), 0),
        earliness: -coalesce(stage_id, -1), stage_attempt: stage_attempt, app_key: app_key, evidence: evidence
    } as finding_key,
from findings
inner join report_runs using (run_id)
