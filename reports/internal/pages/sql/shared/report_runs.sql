-- One row per run that the report covers: the columns of runs, with the day of its
-- start in the report's zone and the first date of its bar in charts.
-- Of a stream that began before the window, only the days in the window count.
-- last_known_at: When it ended, or was last seen.
-- last_day_at: The start of the last day, which ends with the last run, or with a window that has an end.
-- computed once
with in_window as (
    select run_id, min(day_at) as first_at, sum(cost_usd) as cost_usd from run_days group by run_id
)

select
    kept_runs.* replace (in_window.cost_usd as cost_usd),
    timezone(report_settings.time_zone, in_window.first_at)::date as started_date,
    strftime(date_trunc(report_settings.period_unit, started_date), '%Y-%m-%d') as period,
    coalesce(ended_at, started_at + to_milliseconds(duration_ms), started_at) as last_known_at,
    least(max(last_known_at) filter (clock_fault is null) over (), scope.until_at) - interval 24 hours as last_day_at,
    coalesce(last_known_at > last_day_at and clock_fault is null, false) as is_last_day,
from kept_runs
inner join in_window using (run_id)
cross join report_settings
cross join scope
