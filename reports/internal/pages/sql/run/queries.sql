-- One row for each SQL execution that a run's page lists: in order if they are few,
-- and else those that matter first.
-- cost_usd: Its cost, unless it is nested in another.
-- whole_usd: The cost of the outermost execution, which its operators have shares of.
-- whole_ms: That execution's task time.
select
    paged_queries.* replace (brief_trace(error_message, 2000) as error_message),
    if(paged_queries.execution_id = outermost_id, costs.cost_usd, null) as cost_usd,
    costs.cost_usd as whole_usd,
    costs.task_ms as whole_ms,
    count(*) over (partition by paged_queries.run_id) as row_count,
from paged_queries
inner join outermost_executions using (app_key, execution_id)
left join execution_costs as costs on paged_queries.app_key = costs.app_key and outermost_id = costs.execution_id
qualify query_rank <= (select max_rows from report_settings)
order by paged_queries.run_id, if(row_count > 12, query_rank, 0), paged_queries.app_key, paged_queries.execution_id
