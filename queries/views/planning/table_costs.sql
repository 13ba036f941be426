-- One row per outermost SQL execution and table that it reads or writes. Its cost
-- is shared once among its reads and once among its writes, so do not add the two.
-- cost_usd: The table's share of the execution's cost, by the task time of the stages that touch it.
-- per run: tables
-- promised
with touching as (
    select app_key, execution_id, table_name, access, unnest(stage_ids) as stage_id from execution_tables
),

work as (
    select app_key, touching.execution_id, table_name, access, sum(stages.task_ms) as task_ms
    from touching
    inner join stages using (app_key, stage_id)
    group by all
),

weighed as (
    select execution_tables.*, coalesce(work.task_ms, 0) + 1 as weight
    from execution_tables
    left join work using (app_key, execution_id, table_name, access)
)

select
    execution_costs.run_id,
    app_key,
    execution_id,
    execution_costs.query_id,
    execution_costs.cohort,
    execution_costs.owner,
    execution_costs.started_at,
    weighed.table_name,
    weighed.access,
    weighed.size_bytes,
    execution_costs.cost_usd * weighed.weight / sum(weighed.weight) over same_access as cost_usd,
from weighed
inner join execution_costs using (app_key, execution_id)
window same_access as (partition by app_key, execution_id, weighed.access)
