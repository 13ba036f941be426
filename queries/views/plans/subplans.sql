-- One row per part of a plan that ends in a shuffle, in a cache or at the top of the plan, with all the work below it.
-- kind: shuffle, cache_scan or result.
-- stage_id: The stage that ran its top.
-- output_rows: The rows that came out, where they are counted.
-- work_key: It is the same for the same work on the same data, in any plan.
-- cache_key: It is the same for the same DataFrame, within an application.
-- table_names: The tables that it reads.
-- scanned_rows: The rows that it read from them. NULL if it did not run.
-- is_costly: It does more than read and filter columnar files.
-- reads_cache: It reads a cache.
-- per run
with depths as (
    select app_key, execution_id, [node[2] for node in list_sort(list([node_id, depth]))] as depths
    from plan_nodes
    semi join plan_steps using (app_key, execution_id)
    group by app_key, execution_id
),

last_stages as (
    select app_key, execution_id, max(stage_id) as stage_id from stage_facts where is_sql group by all
),

-- Nodes are numbered depth first, so all that is below one comes before the next that is no deeper.
tops as (
    select
        app_key, execution_id, node_id, kind, stage_id, output_rows,
        coalesce(node_id + list_position([later <= depth for later in depths[node_id + 2:]], true), len(depths))
            as end_id,
    from plan_operators
    inner join depths using (app_key, execution_id)
    where kind in ('shuffle', 'cache_scan') and not is_reused
    union all
    select app_key, execution_id, -1, 'result', stage_id, null, len(depths)
    from last_stages
    inner join depths using (app_key, execution_id)
),

steps as (
    select plan_steps.* replace (hash(step) as step), hash(plan_operators.description) as description
    from plan_steps
    inner join plan_operators using (app_key, execution_id, node_id)
)

select
    app_key,
    execution_id,
    tops.node_id,
    tops.kind,
    tops.stage_id,
    greatest(tops.output_rows, arg_min(steps.output_rows, steps.node_id)) as output_rows,
    -- Sums and not lists, which cannot spill.
    hash(sum(distinct steps.step)) as work_key,
    hash(sum(steps.description)) as cache_key,
    coalesce(list_sort(list_distinct(list(steps.table_name) filter (steps.table_name is not null))), []) as table_names,
    sum(steps.output_rows) filter (steps.kind in ('scan', 'local_scan'))::bigint as scanned_rows,
    bool_or(steps.is_costly) as is_costly,
    bool_or(steps.kind = 'cache_scan') as reads_cache,
from tops
inner join steps using (app_key, execution_id)
where steps.node_id > tops.node_id and steps.node_id < tops.end_id
group by app_key, execution_id, tops.node_id, tops.kind, tops.stage_id, tops.output_rows
