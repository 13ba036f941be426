-- One row per change and per kind of failure: those of the last day, then the changes, which last, then the
-- latest failures. Within each, every job has its turn before any has a second.
-- run_count: The runs that failed in this way; if some did in the last day, those.
with failures as (
    select
        run_id, name, cohort, status as kind, last_known_at as happened_at, is_last_day, false as is_change,
        failure_cause,
        left(message, 300) as summary,
        count(*) over alike as run_count,
        list_sort(list(distinct cohort) over alike) as cohorts,
    from report_failures
    window alike as (partition by failure_cause, pattern, is_last_day)
    qualify row_number() over (
        partition by failure_cause, pattern order by is_last_day desc, last_known_at desc, run_id
    ) = 1
),

events as (
    select * from failures
    union all by name
    select
        run_id, report_changes.cohort, kind, changed_at as happened_at, is_last_day, true as is_change, summary,
    from report_changes
    inner join report_runs on first_run_id = run_id
),

ranked as (
    select
        *,
        row_number() over (partition by cohort, is_last_day, is_change order by happened_at desc, run_id) as turn,
        count(*) filter (is_last_day) over () as last_day_count,
    from events
)

select * from ranked
order by is_last_day desc, is_change desc, turn, happened_at desc, run_id, kind
limit (select max_rows from report_settings)
