-- Which recurring jobs cost most?
-- $days integer = 28: How many days, up to the newest run.
-- $top integer = 20: How many rows.
select
    cohort,
    string_agg(distinct owner, ', ' order by owner) as owner,
    count(*) as run_count,
    round(sum(cost_usd), 2) as total_usd,
    round(median(cost_usd), 2) as median_run_usd,
    round(sum(cost_usd) / sum(sum(cost_usd)) over (), 3) as share,
from recent_runs($days)
group by cohort
order by total_usd desc, cohort
limit $top
