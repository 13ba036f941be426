-- One row per cohort that has a page, with the run that what-if replays.
with replayed as (
    select
        cohort,
        arg_max(run_id, (started_at, run_id)) as replayed_run_id,
        arg_max(project, (started_at, run_id)) as replayed_project,
    from report_runs
    where status = 'succeeded' and has_event_log
    group by cohort
)

select *, cost_usd / nullif(costed_count, 0) as mean_usd
from cohort_totals
inner join paged_cohorts using (cohort)
left join replayed using (cohort)
order by cohort
