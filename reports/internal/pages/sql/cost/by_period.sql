-- One row per period and cohort. Cohorts that no chart would give a colour of their own are merged.
with parts as (
    select period, cohort, sum(cost_usd) as cost_usd, sum(dcu_hours) as dcu_hours, sum(dpu_hours) as dpu_hours
    from report_days
    group by all
),

-- For each measure, those with the largest sums and those with the highest spikes.
named as (
    select cohort
    from parts
    unpivot (amount for measure in (cost_usd, dcu_hours, dpu_hours))
    group by measure, cohort
    qualify least(
        row_number() over (partition by measure order by round(sum(amount), 6) desc, cohort),
        row_number() over (partition by measure order by round(max(amount), 6) desc, cohort)
    ) <= 6
)

select
    period,
    if(cohort in (select cohort from named), cohort, 'other') as cohort,
    sum(cost_usd) as cost_usd,
    sum(dcu_hours) as dcu_hours,
    sum(dpu_hours) as dpu_hours,
from parts
group by all
order by all
