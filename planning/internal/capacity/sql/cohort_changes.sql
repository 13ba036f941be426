-- One row per reviewed pool, cohort and instant at which its vCPUs change.
-- cohort: Empty for all runs that follow no schedule, which cannot be moved.
-- usual_start_ms: The cohort's commonest start, in milliseconds from midnight.
with starts as (
    select cohort, epoch_ms(started_at) // 86400000 as day, epoch_ms(started_at) % 86400000 as start_ms
    from run_facts
    where not is_session(platform) and has_run
),

-- A schedule shows as starts in the same quarter of an hour on three days or more.
scheduled as (
    select cohort, quantile_disc(start_ms, 0.5) as usual_start_ms
    from starts
    group by cohort, (start_ms + 450000) // 900000
    having count(distinct day) >= 3
    qualify row_number() over (partition by cohort order by count(*) desc, usual_start_ms) = 1
),

steps as (
    select
        pool,
        coalesce(scheduled.cohort, '') as cohort,
        coalesce(scheduled.usual_start_ms, 0) as usual_start_ms,
        unnest([start_ms, end_ms]) as at_ms,
        unnest([vcpus, -vcpus]) as vcpus,
    from pool_spans
    inner join pools using (pool)
    left join scheduled on pool_spans.cohort = scheduled.cohort
    where pools.is_reviewed and vcpus > 0
)

select pool, cohort, usual_start_ms, at_ms, sum(vcpus)::bigint as vcpus
from steps
group by all
order by pool, at_ms, cohort
