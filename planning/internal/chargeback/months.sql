-- One row per month with charges, with what its statement has to warn of. $1 is the start of the lake's newest
-- run. The counts are of the runs in $2, unless that is NULL.
-- gap_from, gap_to: Its part of the first time that the lake has no run for over a week, or none yet.
with unbilled as (
    select
        strftime(day_at, '%Y-%m') as month,
        sum(cost_usd order by cost_usd) filter (not is_spark) as other_services_usd,
        sum(unconverted_rows) filter (is_spark) as unconverted_rows,
    from unattributed_costs
    group by month
),

unfinished as (
    select
        strftime(started_at, '%Y-%m') as month,
        count(*) filter (status = 'running') as running_runs,
        count(*) filter (is_priced_at_default and cost_basis != 'billed') as stand_in_runs,
    from run_facts
    where $2::varchar[] is null or run_id in (select unnest($2::varchar[]))
    group by month
),

charged as (
    select month, min(charged_on) as first_date, max(charged_on) as last_date from charges group by month
),

-- A bill alone does not show that the lake has the runs of its day.
run_dates as (
    select charged_on from charges where kind = 'run'
    union
    select $1::timestamptz::date
),

pauses as (
    select
        lag(charged_on, 1, date '1970-01-01') over (order by charged_on) + 1 as from_date,
        charged_on - 1 as to_date,
    from run_dates
),

gaps as (
    select
        month,
        min(greatest(from_date, date_trunc('month', first_date)::date)) as gap_from,
        min(least(to_date, last_day(first_date))) as gap_to,
    from charged
    inner join pauses
        on to_date >= date_trunc('month', first_date) and least(to_date, last_day(first_date)) - from_date >= 7
    group by month
)

select *
from charged
left join unbilled using (month)
left join unfinished using (month)
left join gaps using (month)
order by month
