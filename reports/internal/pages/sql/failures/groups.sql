-- One row per cause and pattern of message, with its latest failure.
with latest as (
    select
        *,
        count(*) over alike as run_count,
        round(sum(cost_usd) over alike, 6) as lost_usd,
        min(last_known_at) over alike as first_at,
        max(last_known_at) over alike as last_at,
        list_sort(list(distinct cohort) over alike) as cohorts,
    from report_failures
    window alike as (partition by failure_cause, pattern)
    qualify row_number() over (alike order by last_known_at desc, run_id) = 1
)

select *, left(message, 300) as summary, count(*) over () as row_count
from latest
order by lost_usd desc nulls last, run_count desc, run_id
limit (select max_rows from report_settings)
