-- One row per query of a cohort, for the most expensive, and one per cohort for all that is outside SQL.
with totals as (
    select
        query_id,
        cohort,
        left(arg_max(description, (execution_costs.started_at, run_id, execution_id)), 200) as description,
        arg_max(read_tables, run_id) as read_tables,
        arg_max(written_tables, run_id) as written_tables,
        count(distinct run_id) as run_count,
        sum(execution_costs.cost_usd) as cost_usd,
    from execution_costs
    where run_id in (select run_id from report_runs)
    group by all
)

select
    * replace (
        if(query_id is null, 'Outside SQL', description) as description
    ),
    cost_usd / run_count as mean_usd,
    cost_usd / sum(cost_usd) over () as cost_share,
    count(*) over () as row_count,
from totals
where cost_usd > 0
order by round(cost_usd, 6) desc, query_id, cohort
limit (select max_rows from report_settings)
