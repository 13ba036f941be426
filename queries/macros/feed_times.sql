-- One row per kind of source, with the time of its newest data up to a moment. NULL if there is none.
-- It looks past the window, or a feed that stays quiet would one day seem never to have been there.
create macro feed_times(now_at) as table
select 'event_logs' as feed, max(if(last_event_at > now_at, now_at, last_event_at)) as newest_at
from all_apps
where started_at <= now_at
union all
select 'logging', max(logged_at) from all_log_entries where logged_at <= now_at and origin = 'logging'
union all
select 'billing', max(if(usage_ended_at > now_at, now_at, coalesce(usage_ended_at, usage_started_at)))
from (
    select usage_started_at, usage_ended_at from all_billing
    union all
    select usage_started_at, usage_ended_at from all_dbu_usage
)
where usage_started_at <= now_at
union all
select 'records', max(created_at) from all_platform_runs where created_at <= now_at and origin = 'record'
union all
select 'monitoring', max(measured_at) from all_metric_points where measured_at <= now_at
