-- One row per cohort and owner. Its platform is that of the newest run.
select
    cohort,
    owner,
    arg_max(platform, (started_at, run_id)) as platform,
    count(*) as run_count,
    count(*) filter (status = 'failed') as failed_count,
    round(median(duration_ms))::bigint as median_ms,
    round(exact_sum(core_hours), 6) as core_hours,
    round(exact_sum(dcu_hours), 6) as dcu_hours,
    round(exact_sum(dpu_hours), 6) as dpu_hours,
    round(exact_sum(cost_usd), 6) as cost_usd,
    string_agg(distinct cost_basis, ', ' order by cost_basis) as cost_basis,
from report_runs
group by cohort, owner
order by cohort, owner
