-- One row, with the totals of the report's runs. A run that never ran cost nothing.
select
    count(*) as run_count,
    coalesce(min(started_at) filter (clock_fault is null), min(started_at)) as first_at,
    min(started_at) filter (cost_usd is not null and clock_fault is null) as first_costed_at,
    sum(cost_usd) as cost_usd,
    count(*) filter (cost_usd is null and has_run) as uncosted_count,
    sum(dcu_hours) as dcu_hours,
    sum(dpu_hours) as dpu_hours,
    count(*) filter (status = 'failed') as failed_count,
    coalesce(
        sum(cost_usd) filter (status = 'failed'), if(count(*) filter (status = 'failed' and has_run) = 0, 0, null)
    ) as failed_usd,
    count(*) filter (status != 'failed' and failure_cause is not null) as stopped_count,
    coalesce(
        sum(cost_usd) filter (status != 'failed' and failure_cause is not null), if(stopped_count = 0, 0, null)
    ) as stopped_usd,
    count(record_id) as recorded_count,
    count(*) filter (not has_event_log) as unlogged_count,
    coalesce(sum(cost_usd) filter (cost_basis = 'estimated'), 0) / nullif(sum(cost_usd), 0) as estimated_share,
    sum(cost_usd) filter (
        is_priced_at_default and cost_basis != 'billed'
    ) / nullif(sum(cost_usd), 0) as stand_in_share,
from report_runs
