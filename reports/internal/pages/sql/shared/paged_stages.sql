-- One row per stage attempt of a run that has a page.
-- stage_rank: Failed stages come first, then those that took the most task time.
-- is_detailed: Its tasks are shown. That is always so for a stage with a finding.
-- computed once
with flagged as (
    select
        app_key,
        stage_id,
        coalesce(stage_attempt, 0) as attempt,
        string_agg(distinct rule, ', ' order by rule) as rules,
    from findings
    semi join paged_runs using (run_id)
    group by all
)

select
    paged_apps.run_id,
    paged_apps.app_attempt,
    paged_apps.app_ended_at,
    stages.*,
    stages.attempt as stage_attempt,
    flagged.rules,
    row_number() over (
        partition by run_id order by stages.status = 'failed' desc, stages.task_ms desc, app_key, stage_id, attempt
    ) as stage_rank,
    flagged.rules is not null
        or (stages.status != 'skipped' and stage_rank <= (select max_rows from report_settings) / 6) as is_detailed,
from paged_apps
inner join stages using (app_key)
left join flagged using (app_key, stage_id, attempt)
