-- One row per cohort and owner. Its platform is that of the newest run.
select
    cohort,
    owner,
    arg_max(platform, (started_at, run_id)) as platform,
    count(*) as run_count,
    count(*) filter (status = 'failed') as failed_count,
    round(median(duration_ms))::bigint as median_ms,
    round(sum(core_hours order by core_hours), 6) as core_hours,
    round(sum(dcu_hours order by dcu_hours), 6) as dcu_hours,
    round(sum(dpu_hours order by dpu_hours), 6) as dpu_hours,
    round(sum(cost_usd order by cost_usd), 6) as cost_usd,
    string_agg(distinct cost_basis, ', ' order by cost_basis) as cost_basis,
from report_runs
group by cohort, owner
order by cohort, owner
