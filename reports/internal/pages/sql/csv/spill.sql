-- One row per stage attempt with spill. Its severity and fix are those of its run's finding.
select
    run_id, name, cohort, owner, started_at, stage_id, stage_attempt, stage_name, operator, severity, explained_by,
    task_count, spilled_tasks, disk_spill_bytes, memory_spill_bytes,
    saving_ms, round(saving_usd, 6) as saving_usd, cost_basis, evidence, fix,
from stage_findings
where rule = 'spill'
order by saving_usd desc nulls last, finding_key, app_key, stage_id, stage_attempt
