-- One row per stage attempt with skew or spill, with its run's finding and its own figures.
-- is_worst: It is the stage that the finding names.
-- saving_ms, saving_usd: The stage's part of the finding's saving, which is finding_ms and finding_usd.
-- median_ms, longest_ms: Of the time that tasks ran. Of two tasks the median is the shorter, as in the evidence.
-- computed once
with claimed as (
    select
        run_id, rule, app_key, stage_id, stage_attempt, operator, explained_by, evidence,
        saving_ms / nullif(sum(saving_ms) over finding, 0) as time_share,
        saving_usd / nullif(sum(saving_usd) over finding, 0) as money_share,
    from weighed_claims
    where rule in ('skew', 'spill')
    window finding as (partition by run_id, rule)
),

found as (
    select
        report_findings.* replace (
            claimed.app_key as app_key, claimed.stage_id as stage_id, claimed.stage_attempt as stage_attempt,
            claimed.operator as operator, claimed.explained_by as explained_by, claimed.evidence as evidence,
            round(saving_ms * coalesce(time_share, 0))::bigint as saving_ms,
            saving_usd * coalesce(money_share, 0) as saving_usd
        ),
        report_findings.saving_ms as finding_ms,
        report_findings.saving_usd as finding_usd,
        report_findings.evidence as finding_evidence,
        (claimed.app_key, claimed.stage_id, claimed.stage_attempt)
        = (report_findings.app_key, report_findings.stage_id, report_findings.stage_attempt) as is_worst,
        stages.name as stage_name,
        stages.succeeded_tasks as task_count,
        stages.spilled_tasks,
        stages.disk_spill_bytes,
        stages.memory_spill_bytes,
    from report_findings
    inner join claimed using (run_id, rule)
    left join stages
        on claimed.app_key = stages.app_key
        and claimed.stage_id = stages.stage_id
        and claimed.stage_attempt = stages.attempt
),

spreads as (
    select
        app_key,
        stage_id,
        stage_attempt,
        max(run_ms) as longest_ms,
        max(run_ms) filter (quantile = if(task_count = 2, 0, 0.5)) as median_ms,
        max(read_bytes) as largest_read_bytes,
        max(read_bytes) filter (quantile = if(task_count = 2, 0, 0.5)) as median_read_bytes,
    from (select * rename (attempt as stage_attempt) from stage_quantiles semi join claimed using (app_key))
    inner join found using (app_key, stage_id, stage_attempt)
    group by all
)

select *, longest_ms / nullif(median_ms, 0) as duration_ratio
from found
left join spreads using (app_key, stage_id, stage_attempt)
