-- One row per cluster and period of its bill in the window, mostly an hour.
-- used_usd: The part of billed_usd that its applications held.
-- idle_usd: The rest.
-- is_empty: No application ran on it at all.
-- empty without: billing, dbu_usage
with used as (
    select period_id, least(sum(share), 1) as used_share from bill_shares group by period_id
)

select
    cluster_id,
    usage_started_at,
    usage_ended_at,
    billed_usd,
    round(billed_usd * coalesce(used_share, 0), 10) as used_usd,
    round(billed_usd - used_usd, 10) as idle_usd,
    used_share is null as is_empty,
from bill_periods
left join used using (period_id)
cross join scope
where cluster_id is not null
    and coalesce(usage_started_at >= scope.since_at, true)
    and coalesce(usage_started_at < scope.until_at, true)
