-- One row per SQL execution of a run that has a page.
-- has_plan: Its plan is drawn: it was asked for, has a finding, failed, or is among the longest. Plans are drawn
--   whole, and no further one once they have five times as many operators as a table has rows.
-- computed once
with flagged as (
    select app_key, execution_id, string_agg(distinct rule, ', ' order by rule) as rules
    from findings
    semi join paged_runs using (run_id)
    group by all
),

planned as (
    select app_key, execution_id, count(*) as node_count
    from plan_nodes
    where app_key in (select app_key from paged_apps)
    group by all
)

select
    run_id,
    app_key,
    app_attempt,
    execution_id,
    status,
    left(description, 300) as description,
    error_message,
    started_at,
    epoch_ms(coalesce(ended_at, app_ended_at)) - epoch_ms(started_at) as duration_ms,
    flagged.rules,
    node_count,
    row_number() over by_weight as query_rank,
    node_count is not null and query_rank <= max_rows / 15
    and sum(node_count) over by_weight - node_count < 5 * max_rows as has_plan,
from paged_apps
inner join sql_executions using (app_key)
left join flagged using (app_key, execution_id)
left join planned using (app_key, execution_id)
cross join report_settings
window by_weight as (
    partition by run_id
    order by
        execution_id is distinct from asked_execution_id,
        flagged.rules is null, status = 'failed' desc, duration_ms desc nulls last, app_key, execution_id
)
