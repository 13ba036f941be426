-- One row, with what the window holds and what of it the peaks cannot see well.
select
    count(*) as runs,
    coalesce(min(started_at) filter (clock_fault is null), min(started_at)) as first_at,
    coalesce(max(started_at) filter (clock_fault is null), max(started_at)) as last_at,
    count(*) filter (not has_event_log and has_run and cost_usd is not null and duration_ms > 0) as averaged_runs,
    count(*) filter (not has_event_log and has_run and (cost_usd is null or duration_ms is null)) as unsized_runs,
    count(*) filter (record_id is null and (project is null or region is null)) as unplaced_runs,
from run_facts
