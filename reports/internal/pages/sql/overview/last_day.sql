-- One row, with the runs that ended in the last day, however long before it they began.
select
    max(last_day_at) as since_at,
    count(*) filter (status != 'running') as run_count,
    count(*) filter (status = 'running') as running_count,
    count(*) filter (status = 'failed') as failed_count,
    sum(cost_usd) filter (status != 'running') as cost_usd,
from report_runs
where is_last_day
