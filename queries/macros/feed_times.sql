-- One row per kind of source, with the time of its newest data up to a moment. NULL if the window has none.
create macro feed_times(now_at) as table
with spans as (
    select 'event_logs' as feed, started_at as first_at, last_event_at as last_at from apps
    union all
    select 'logging', first_at, last_at from log_streams where origin = 'logging'
    union all
    select 'billing', usage_started_at, coalesce(usage_ended_at, usage_started_at) from billing
    union all
    select 'billing', usage_started_at, coalesce(usage_ended_at, usage_started_at) from dbu_usage
    union all
    select 'records', created_at, created_at from platform_runs where origin = 'record'
    union all
    select 'monitoring', measured_at, measured_at from metric_points
)

select feed, max(if(last_at > now_at, now_at, last_at)) as newest_at
from unnest(['event_logs', 'logging', 'billing', 'records', 'monitoring']) as feeds (feed)
left join (select * from spans where first_at <= now_at) using (feed)
group by feed
