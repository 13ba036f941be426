-- One row per piece of work that several jobs each do on the same day, most expensive first.
-- kind: subplan if they compute the same result, or scan if they only read the same rows with the same filter.
-- table_names: The tables that it reads.
-- cohorts: The jobs that do it.
-- days: The days on which at least two of them did.
-- repeat_usd: What it cost in all but the most expensive job of each day. Of a scan, only the reading counts.
-- monthly_usd: The same in a month. One job could write the result for the others.
-- promised
with shared as (
    -- A stage counts once, for the most that it shares.
    select *
    from (
        select * from work_pieces
        qualify count(distinct cohort) over (partition by kind, work_key, run_on) > 1
    )
    qualify row_number() over (partition by app_key, stage_id order by kind = 'scan', share desc, work_key) = 1
),

job_days as (
    select kind, work_key, table_names, run_on, cohort, sum(stage_usd * share) as job_usd from shared group by all
),

days as (
    select kind, table_names, run_on, list(cohort order by cohort) as cohorts, sum(job_usd) - max(job_usd) as day_usd
    from job_days
    group by kind, work_key, table_names, run_on
    having count(*) > 1
)

select
    kind,
    table_names,
    cohorts,
    count(distinct run_on) as days,
    exact_sum(day_usd) as repeat_usd,
    repeat_usd / any_value(months) as monthly_usd,
from days
cross join window_months
group by kind, table_names, cohorts
order by repeat_usd desc nulls last, table_names, cohorts, kind
