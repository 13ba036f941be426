-- One row per operator of a plan that is drawn, with its part of the time of the stages that ran it. No second is
-- counted twice. Spark times a few operators, which get that time. It compiles the others together, so the rest of
-- a stage's time goes to the one most likely to have used it: by kind, and then by the rows that it emitted.
-- stage_ids: The stages that ran it. One that reports no metric runs where its input is read.
-- is_wrapper: It does no work of its own.
-- timed_ms: The task time that Spark measured of it alone.
-- task_ms: That, and the rest of each stage that it leads.
with timers as (
    select list(name order by position) as timer_names from plan_names where subject = 'timer'
),

nodes as (
    select
        run_id,
        app_key,
        execution_id,
        node_id,
        plan_nodes.parent_id,
        plan_nodes.name,
        plan_nodes.description,
        plan_nodes.metadata,
        plan_nodes.is_reused,
        metrics,
        metric_units,
        kind,
        files,
        partitions,
        size_bytes,
        plan_nodes.stage_ids as reported_ids,
        coalesce(known.output_rows, plan_nodes.output_rows) as output_rows,
        regexp_matches(plan_nodes.name, '^WholeStageCodegen|^InputAdapter$|^AdaptiveSparkPlan$|Stage$') as is_wrapper,
        list_filter(timer_names, lambda timer: metrics[timer] is not null)[1] as timer,
        metrics[timer] / if(metric_units[timer] = 'ns', 1e6, 1) as own_ms,
        metrics['fetch wait time'] as wait_ms,
        -- Where its output is read. A shuffle that several stages read does not tell, nor does a leaf with no metric.
        case
            when kind = 'shuffle' then if(len(reported_ids) = 2, reported_ids[2:], [])
            when lead(plan_nodes.depth, 1, 0) over in_order > plan_nodes.depth then reported_ids
            else coalesce(reported_ids, [])
        end as reading_ids,
    from paged_queries
    inner join plan_nodes using (app_key, execution_id)
    left join (select * from plan_operators semi join paged_apps using (app_key)) as known
        using (app_key, execution_id, node_id)
    cross join timers
    where has_plan
    window in_order as (partition by app_key, execution_id order by node_id)
),

-- Nodes are numbered depth first, so the next one that tells lies below.
placed as (
    select
        *,
        coalesce(reported_ids, last_value(reading_ids ignore nulls) over (
            partition by app_key, execution_id order by node_id desc rows unbounded preceding
        )) as stage_ids,
    from nodes
),

stage_times as (
    select app_key, stage_id, sum(task_ms) as stage_ms from stages semi join paged_apps using (app_key) group by all
),

-- A shuffle is written by its first stage and fetched by the others. A timer that ran in several is split as they are.
parts as (
    select
        ran.*,
        stage_ms,
        kind is not distinct from 'shuffle' and stage_id > stage_ids[1] as is_fetch,
        if(is_fetch, wait_ms, own_ms) * stage_ms
        / sum(stage_ms) over (partition by app_key, execution_id, node_id, is_fetch) as part_ms,
    from (select *, unnest(stage_ids) as stage_id from placed where not is_wrapper and not is_reused) as ran
    inner join stage_times using (app_key, stage_id)
    where stage_ms > 0
),

shared as (
    select
        app_key,
        execution_id,
        node_id,
        part_ms * stage_ms / greatest(sum(part_ms) over stage, stage_ms) as timed_ms,
        greatest(stage_ms - coalesce(sum(part_ms) over stage, 0), 0) as rest_ms,
        row_number() over (
            partition by app_key, execution_id, stage_id
            order by
                case
                    when part_ms is not null then null
                    when kind in ('join', 'shuffle_join', 'product', 'generate', 'window', 'python') then 1
                    -- A scan with no timer parses text, or waits for a database.
                    when kind = 'scan' then 2
                    when kind in ('aggregate', 'write') then 3
                    when kind in ('cache_scan', 'local_scan') then 4
                    when kind = 'filter' then 5
                end nulls last,
                kind is not distinct from 'shuffle' or part_ms is null and output_rows is null,
                part_ms desc nulls last, output_rows desc nulls last, node_id desc
        ) = 1 as is_lead,
    from parts
    window stage as (partition by app_key, execution_id, stage_id)
),

summed as (
    select
        app_key,
        execution_id,
        node_id,
        round(sum(timed_ms), 3) as timed_ms,
        round(sum(coalesce(timed_ms + if(is_lead, rest_ms, 0), if(is_lead, rest_ms, null))), 3) as task_ms,
    from shared
    group by all
)

select * exclude (reported_ids, reading_ids, timer, own_ms, wait_ms)
from placed
left join summed using (app_key, execution_id, node_id)
