-- One row per rule, job and stage that was the worst of a run, with the latest finding and the sums over all runs.
-- Those of a job that no longer has the problem come last.
-- computed once
with recurring as (
    select
        * exclude (fix_properties, finding_key) replace (
            round(sum(finding_usd) over stage, 6) as saving_usd,
            sum(finding_ms) over stage as saving_ms,
            finding_evidence as evidence,
            if(is_resolved, 'resolved', severity) as severity
        ),
        count(distinct run_id) over stage as affected_runs,
    from stage_findings
    inner join (select job_key, rule, is_resolved from job_findings) using (job_key, rule)
    where is_worst
    window stage as (partition by rule, job_key, stage_id)
    qualify row_number() over (stage order by finding_key desc) = 1
)

select
    *,
    row_number() over (
        partition by rule
        order by is_resolved, saving_usd desc nulls last, saving_ms desc nulls last, cohort, stage_id, job_key
    ) as stage_rank,
    count(*) over (partition by rule) as row_count,
    coalesce(sum(saving_usd) filter (not is_resolved) over (partition by rule), if(saving_usd is null, null, 0))
        as open_usd,
    coalesce(sum(saving_ms) filter (not is_resolved) over (partition by rule), 0) as open_ms,
from recurring
