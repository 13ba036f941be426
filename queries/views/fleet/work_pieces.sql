-- One row per stage and costly piece of its work that another job could be doing too.
-- kind: subplan for a computed result, or scan for rows that are only read.
-- table_names: The tables that it reads.
-- share: The part of the stage that it takes.
-- run_on: The day on which the run started.
-- stage_usd: What the stage cost.
-- per run: claims
with stage_costs as (
    select
        app_key, stage_id, cohort, run_facts.started_at::date as run_on, task_ms, wall_ms * usd_per_ms as stage_usd,
    from stage_facts
    inner join run_facts using (run_id)
    where stage_attempt = 0
),

pieces as (
    select app_key, stage_id, 'subplan' as kind, work_key, table_names, 1 as share
    from subplans
    where is_costly and scanned_rows >= 1000000 and not reads_cache and len(table_names) > 0
    union all
    select app_key, stage_id, 'scan', hash(step), [table_name], least(coalesce(scan_ms / nullif(task_ms, 0), 0.5), 1)
    from (select app_key, execution_id, node_id, step, table_name from plan_steps where kind = 'scan')
    inner join plan_operators using (app_key, execution_id, node_id)
    inner join stage_costs using (app_key, stage_id)
    where output_rows >= 1000000 and table_name is not null and not is_reused
)

select * from pieces inner join stage_costs using (app_key, stage_id)
