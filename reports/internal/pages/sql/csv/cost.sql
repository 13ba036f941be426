-- One row per day, cohort, owner, platform, tier and basis.
select
    started_date,
    cohort,
    owner,
    platform,
    tier,
    cost_basis,
    count(*) as run_count,
    count(*) filter (status = 'failed') as failed_count,
    round(exact_sum(core_hours), 6) as core_hours,
    round(exact_sum(dcu_hours), 6) as dcu_hours,
    round(exact_sum(dpu_hours), 6) as dpu_hours,
    round(exact_sum(cost_usd), 6) as cost_usd,
from report_runs
group by all
order by all
