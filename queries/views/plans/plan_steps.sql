-- One row per operator that decides which rows come out of a plan, with what it does in a form that can be compared
-- between plans. Expression ids, and the columns that Spark prunes, are left out.
-- step: What it does, literals included. A scan's step has the rows that it read, so other data is another step.
-- shape: The same without literals and dates.
-- source_filters: What a scan filters on.
-- is_costly: Doing it again is real work. Reading a columnar file again is as fast as reading a cache.
-- per run
with operators as (
    select
        *,
        without_ids(description) as plain_text,
        without_ids(coalesce(
            nullif(
                concat_ws(' ', metadata['PartitionFilters'], metadata['DataFilters'], metadata['PushedFilters']), ''
            ),
            regexp_extract(description, '(?:filters=|PushedFilters: \[)([^\]]*)', 1)
        )) as source_filters,
    from plan_operators
    left join plan_tables using (app_key, execution_id, node_id)
    where kind not in ('shuffle', 'write', 'coalesce', 'watermark')
),

described as (
    select
        *,
        case kind
            when 'scan' then concat_ws(' ', coalesce(table_name, name), source_filters)
            when 'aggregate' then regexp_extract(plain_text, 'keys?=\[[^\]]*\]')
            when 'cache_scan' then ''
            when 'filter' then regexp_replace(plain_text, '^\w+|[ ()]|\bAND\b', '', 'g')
            -- The way of joining can change from one execution to the next.
            when 'join' then regexp_extract(plain_text, '\[.*\]')
            when 'shuffle_join' then regexp_extract(plain_text, '\[.*\]')
            else plain_text
        end as detail,
        replace(kind, 'shuffle_', '') as step_kind,
    from operators
    -- A count of rows is the action, and no part of the work that it counts.
    where not regexp_matches(plain_text, 'keys=\[\], functions=\[(\w+_)?count\(1\)')
)

select
    app_key,
    execution_id,
    node_id,
    kind,
    table_name,
    output_rows,
    stage_id,
    if(kind = 'scan', source_filters, null) as source_filters,
    concat_ws(' ', step_kind, detail, if(kind = 'scan', output_rows, null)) as step,
    step_kind || ' ' || without_literals(if(kind = 'filter', plain_text, detail)) as shape,
    kind not in ('scan', 'local_scan', 'cache_scan', 'filter')
    or kind = 'scan' and regexp_matches(name, '(?i)^\w*Scan (csv|json|text|xml|avro|JDBC)') as is_costly,
from described
where kind <> 'filter' or detail <> ''
