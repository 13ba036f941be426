-- One row per query of a cohort, and one per cohort for its cost outside SQL.
select
    query_id,
    cohort,
    arg_max(description, (started_at, run_id, execution_id)) as description,
    array_to_string(arg_max(read_tables, run_id), ' ') as read_tables,
    array_to_string(arg_max(written_tables, run_id), ' ') as written_tables,
    count(distinct run_id) as runs,
    count(execution_id) as executions,
    sum(duration_ms) as duration_ms,
    round(exact_sum(cost_usd), 6) as cost_usd,
from execution_costs
where run_id in (select run_id from report_runs)
group by query_id, cohort
order by cost_usd desc, cohort, query_id
