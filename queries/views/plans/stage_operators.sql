-- One row per stage of a SQL execution, with the operator that says most about it.
-- stage_id: The stage.
-- operator: The operator's name.
-- per run
with placed as (
    select app_key, execution_id, node_id, name, kind, unnest(stage_ids) as stage_id
    from plan_nodes
    semi join run_apps using (app_key)
    left join (select app_key, execution_id, node_id, kind from plan_operators) using (app_key, execution_id, node_id)
    where not is_reused and not starts_with(name, 'WholeStageCodegen')
)

select
    app_key,
    stage_id,
    unnest(arg_min({execution_id: execution_id, node_id: node_id, operator: trim(name)}, (
        case
            when kind in ('shuffle_join', 'product') then 1
            when contains(name, 'JDBC') then 2
            when kind in ('join', 'window', 'generate') then 3
            when kind in ('aggregate', 'python') then 4
            when contains(name, 'Sort') then 5
            when kind in ('scan', 'cache_scan', 'local_scan', 'write') then 6
            else 7
        end,
        execution_id,
        node_id
    ))),
from placed
group by app_key, stage_id
