-- One row per outermost SQL execution, with what the run's nodes cost while it
-- ran, and one per run for the rest. A run's rows add up to its cost.
-- execution_id: The outermost execution, which includes those nested in it. NULL for the
--   rest of the run: start-up, idle time and work outside SQL.
-- query_id: The same for a cohort's executions that have the same tables and the same text but for literals.
-- description: The query's text or call site.
-- model: The node_id of dbt's comment on the query, such as model.shop.orders.
-- read_tables: The tables that it reads.
-- written_tables: The tables that it writes.
-- started_at: When the execution started; for the rest, when the run did.
-- duration_ms: From its start to its end, or to the end of the log.
-- task_ms: The time of its tasks.
-- cost_usd: Its share of the run's cost. Executions at the same time share by the cores that they keep busy.
-- per run: claims
-- promised
with work as (
    select app_key, outermost_executions.outermost_id as execution_id, sum(stages.task_ms)::bigint as task_ms
    from stages
    inner join outermost_executions using (app_key, execution_id)
    group by all
),

executions as (
    select
        app_key,
        execution_id,
        sql_executions.description,
        sql_executions.started_at,
        epoch_ms(sql_executions.started_at) as start_ms,
        greatest(start_ms, epoch_ms(coalesce(sql_executions.ended_at, apps.last_event_at))) as end_ms,
        coalesce(work.task_ms, 0) as task_ms,
        -- Thousandths of a busy core. One with no tasks pays only while it is alone.
        1 + 1000 * coalesce(work.task_ms, 0) // greatest(end_ms - start_ms, 1) as weight,
    from sql_executions
    inner join outermost_executions using (app_key, execution_id)
    inner join apps using (app_key)
    left join work using (app_key, execution_id)
    where execution_id = outermost_executions.outermost_id and sql_executions.started_at is not null
),

nodes as (
    select *, (coalesce(usd_per_hour, 0))::decimal(18, 9) as rate
    from run_nodes
    where app_key in (select app_key from executions)
),

changes as (
    select app_key, unnest([start_ms, end_ms]) as at_ms, unnest([weight, -weight]) as weight, 0 as rate
    from executions
    union all
    select app_key, unnest([epoch_ms(started_at), epoch_ms(ended_at)]), 0, unnest([rate, -rate]) from nodes
),

slices as (
    select
        app_key,
        at_ms,
        sum(sum(rate)) over so_far * ((lead(at_ms) over so_far - at_ms) / 3600000)
        / nullif(sum(sum(weight)) over so_far, 0) as usd_per_weight,
    from changes
    group by app_key, at_ms
    window so_far as (partition by app_key order by at_ms rows unbounded preceding)
),

-- The meter shows what one unit of weight has cost so far, so an execution reads it twice.
meter as (
    select
        app_key,
        at_ms,
        coalesce(sum(usd_per_weight) over earlier, 0) as reading,
    from slices
    window earlier as (partition by app_key order by at_ms rows between unbounded preceding and 1 preceding)
),

-- One join for both readings: DuckDB would first join two meters to each other, by app_key alone.
metered as (
    select app_key, execution_id, round(weight * sum(direction * reading), 12) as cost_usd
    from (select *, unnest([start_ms, end_ms]) as at_ms, unnest([-1, 1]) as direction from executions)
    inner join meter using (app_key, at_ms)
    group by app_key, execution_id, weight
),

touched as (
    select
        app_key,
        execution_id,
        list(table_name order by table_name) filter (access = 'read') as read_tables,
        list(table_name order by table_name) filter (access = 'write') as written_tables,
    from execution_tables
    group by all
),

-- A server may describe the execution in its own words, and give the query's text only to its jobs.
commented as (
    select app_key, outermost_id as execution_id, max(dbt_node(description)) as model
    from jobs
    inner join outermost_executions using (app_key, execution_id)
    where contains(description, 'node_id')
    group by all
),

priced as (
    select
        run_id,
        executions.app_key,
        executions.execution_id,
        concat_ws(
            '|', run_facts.cohort, stable_query_text(executions.description),
            touched.read_tables::varchar, touched.written_tables::varchar
        ).md5().left(12) as query_id,
        executions.description,
        touched.read_tables,
        touched.written_tables,
        run_facts.cohort,
        run_facts.owner,
        executions.started_at,
        executions.end_ms - executions.start_ms as duration_ms,
        executions.task_ms,
        if(run_facts.cost_usd is null, null, metered.cost_usd) as cost_usd,
        coalesce(dbt_node(executions.description), commented.model) as model,
    from executions
    left join commented using (app_key, execution_id)
    inner join run_apps using (app_key)
    inner join run_facts using (run_id)
    left join touched using (app_key, execution_id)
    inner join metered using (app_key, execution_id)
),

in_sql as (
    select run_id, sum(cost_usd order by cost_usd) as cost_usd from priced group by run_id
)

select * from priced
union all by name
select
    run_id,
    if(run_facts.has_event_log, 'Start-up, idle time and work outside SQL', 'No event log') as description,
    run_facts.cohort,
    run_facts.owner,
    run_facts.started_at,
    round(run_facts.cost_usd - coalesce(in_sql.cost_usd, 0), 12) as cost_usd,
from run_facts
left join in_sql using (run_id)
where run_facts.cost_usd is not null
