-- One row per operator that reads or writes, with what its own text says of where.
-- access: read or write.
-- target: The table's name, else its path.
-- path: Its path without partitions and dates.
-- per run: plans
select
    app_key,
    execution_id,
    node_id,
    if(kind = 'scan', 'read', 'write') as access,
    if(
        kind = 'scan',
        table_read(name, operators.description, metadata['Location']),
        table_written(concat(operators.description, ' ' || if(node_id = 0, write_arguments, null)))
    ) as target,
    if(
        kind = 'scan',
        table_read('', '', coalesce(metadata['Location'], operators.description)),
        stable_table_name(regexp_extract(
            coalesce(write_arguments, operators.description),
            '(?:FsRelationCommand |[(\[ ]path(?: -> |=))([^,)\]]+)', 1
        ))
    ) as path,
from plan_operators as operators
left join sql_executions using (app_key, execution_id)
where kind in ('scan', 'write')
