-- One row per outermost SQL execution and table that it, or one nested in it, reads or writes.
-- execution_id: The outermost execution.
-- table_name: The table's name in the catalog, else its path without partitions and dates.
-- access: read or write.
-- size_bytes: The size of the files read or written, where the plan gives it.
-- stage_ids: The stages that read or wrote it.
-- per run: claims
with per_execution as (
    -- A command and the execution nested in it can both show one write.
    select
        app_key, outermost_id, execution_id, table_name, access,
        sum(size_bytes) as size_bytes,
        flatten(list(stage_ids)) as stage_ids,
    from plan_tables
    inner join plan_operators using (app_key, execution_id, node_id)
    inner join outermost_executions using (app_key, execution_id)
    where table_name is not null and not is_reused
    group by all
)

select
    app_key,
    outermost_id as execution_id,
    table_name,
    access,
    if(access = 'read', sum(size_bytes), max(size_bytes))::bigint as size_bytes,
    list_sort(list_distinct(flatten(list(stage_ids)))) as stage_ids,
from per_execution
group by app_key, outermost_id, table_name, access
