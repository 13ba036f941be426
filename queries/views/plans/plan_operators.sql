-- One row per operator that plan_names knows, in the same terms for every engine.
-- kind: What it does, such as scan, write, join, python or shuffle.
-- operator: The operator's name.
-- stage_id: The last stage that ran it; of a shuffle, the stage that wrote it.
-- output_rows: The rows that it emitted or shuffled.
-- files: The files that it read or wrote.
-- size_bytes: Their size, or that of the data that it shuffled.
-- partitions: The partitions of a table that it read or wrote.
-- scan_ms: The task time that it spent reading.
-- write_ms: The task time that it spent writing its shuffle.
-- python_ms: The task time in its Python workers (Spark 4.1 and later).
-- per run: plans
with nodes as (
    select * from plan_nodes semi join run_apps using (app_key)
),

kinds as (
    select names.name, arg_min(meaning, position) as kind
    from (select distinct name from nodes) as names
    inner join plan_names on subject = 'operator' and regexp_matches(names.name, plan_names.name)
    group by names.name
),

measures as (
    select map(list(meaning), list(names)) as metric_names
    from (
        select meaning, list(name order by position) as names from plan_names where subject = 'metric' group by meaning
    )
)

select
    app_key,
    execution_id,
    node_id,
    parent_id,
    depth,
    kind,
    name,
    name as operator,
    description,
    metadata,
    is_reused,
    stage_ids,
    if(kind = 'shuffle', list_min(stage_ids), list_max(stage_ids)) as stage_id,
    coalesce(output_rows, first_metric(metrics, metric_names['output_rows'])) as output_rows,
    first_metric(metrics, metric_names['files']) as files,
    first_metric(metrics, metric_names['size_bytes']) as size_bytes,
    first_metric(metrics, metric_names['partitions']) as partitions,
    first_metric(metrics, metric_names['scan_ms']) as scan_ms,
    first_metric(metrics, metric_names['write_ns']) / 1e6 as write_ms,
    first_metric(metrics, metric_names['python_ms']) as python_ms,
from nodes
inner join kinds using (name)
cross join measures
