-- One row per join or generator that ran, with what went into it. A side's size
-- is that of the nearest operator below that counts its rows.
-- operator: The operator's name.
-- kind: join, shuffle_join, product or generate.
-- stage_id: The last stage that ran it.
-- left_rows: The rows of its first input.
-- right_rows: The rows of its second input, if it has one.
-- left_bytes: The size of the first input, where that is a shuffle.
-- right_bytes: The size of the second input, where that is a shuffle.
-- left_write_ms: The task time spent writing the first input's shuffle.
-- right_write_ms: The same for the second input.
-- per run
with nodes as (
    select
        app_key, execution_id, node_id, plan_nodes.parent_id, plan_nodes.name, plan_nodes.description,
        plan_nodes.is_reused, plan_nodes.output_rows, plan_nodes.stage_ids, kind, write_ms,
        -- Photon counts a shuffle's rows at both of its ends, and its size only at the lower one.
        if(contains(plan_nodes.name, 'ExchangeSource'), null, coalesce(known.output_rows, plan_nodes.output_rows))
            as counted_rows,
        if(kind = 'shuffle', size_bytes, null) as shuffle_bytes,
    from plan_nodes
    semi join (select app_key, execution_id from plan_operators where kind similar to '.*join|product|generate')
        using (app_key, execution_id)
    left join plan_operators as known using (app_key, execution_id, node_id)
),

-- Nodes are numbered depth first, so the next one that counts lies below.
sides as (
    select
        app_key,
        execution_id,
        parent_id,
        row_number() over (partition by app_key, execution_id, parent_id order by node_id) as side,
        min(if(counted_rows is null, null, node_id)) over (
            partition by app_key, execution_id order by node_id desc rows unbounded preceding
        ) as counting_id,
    from nodes
)

select
    parent.app_key,
    parent.execution_id,
    parent.node_id,
    any_value(parent.name) as operator,
    any_value(parent.kind) as kind,
    any_value(parent.description) as description,
    any_value(list_max(parent.stage_ids)) as stage_id,
    any_value(parent.output_rows) as output_rows,
    max(counting.counted_rows) filter (sides.side = 1) as left_rows,
    max(counting.counted_rows) filter (sides.side = 2) as right_rows,
    max(counting.shuffle_bytes) filter (sides.side = 1) as left_bytes,
    max(counting.shuffle_bytes) filter (sides.side = 2) as right_bytes,
    max(counting.write_ms) filter (sides.side = 1) as left_write_ms,
    max(counting.write_ms) filter (sides.side = 2) as right_write_ms,
from nodes as parent
inner join sides
    on parent.app_key = sides.app_key and parent.execution_id = sides.execution_id and parent.node_id = sides.parent_id
inner join nodes as counting
    on sides.app_key = counting.app_key and sides.execution_id = counting.execution_id
    and sides.counting_id = counting.node_id
where parent.kind in ('join', 'shuffle_join', 'product', 'generate') and not parent.is_reused
group by parent.app_key, parent.execution_id, parent.node_id
