-- One row for each of the newest runs of each cohort that has a page.
select
    run_id,
    name,
    cohort,
    platform,
    status,
    failure_cause,
    started_at,
    clock_fault,
    duration_ms,
    input_bytes,
    input_records,
    cost_usd,
    cost_basis,
from report_runs
inner join paged_cohorts using (cohort)
left join run_totals using (run_id)
qualify row_number() over (
    partition by cohort order by started_at desc, run_id
) <= 3 * (select max_rows from report_settings)
order by cohort, started_at desc, run_id
