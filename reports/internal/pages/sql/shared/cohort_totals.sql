-- One row per cohort.
-- owner: Its owner or, if it has had several, the newest few with the cost of each.
with owned as (
    select cohort, owner, sum(cost_usd order by cost_usd) as cost_usd, max(started_at) as last_at
    from report_runs
    group by all
),

owners as (
    select
        cohort,
        count(*) as owner_count,
        list(concat(owner, ' (' || human_usd(cost_usd) || ')') order by last_at desc, owner) as shares,
        if(owner_count = 1, any_value(owner), array_to_string(shares[:10], ', '))
        || if(owner_count > 10, format(' and {} more', owner_count - 10), '') as owner_names,
    from owned
    group by cohort
)

select
    cohort,
    owner_names as owner,
    owner_count,
    string_agg(distinct platform, ', ' order by platform) as platforms,
    count(*) as run_count,
    count(*) filter (status = 'failed') as failed_count,
    round(median(duration_ms))::bigint as median_ms,
    sum(dcu_hours order by dcu_hours) as dcu_hours,
    sum(dpu_hours order by dpu_hours) as dpu_hours,
    sum(cost_usd order by cost_usd) as cost_usd,
    count(cost_usd) as costed_count,
    count(*) filter (has_event_log) as logged_count,
    string_agg(distinct cost_basis, ', ' order by cost_basis) as cost_basis,
from report_runs
inner join owners using (cohort)
group by cohort, owner_names, owner_count
