-- One row per stage attempt with skew. Its severity and fix are those of its run's finding.
select
    run_id, name, cohort, owner, started_at, stage_id, stage_attempt, stage_name, operator, severity, explained_by,
    task_count, median_ms, longest_ms, median_read_bytes, largest_read_bytes,
    saving_ms, round(saving_usd, 6) as saving_usd, cost_basis, evidence, fix,
from stage_findings
where rule = 'skew'
order by saving_usd desc nulls last, finding_key, app_key, stage_id, stage_attempt
