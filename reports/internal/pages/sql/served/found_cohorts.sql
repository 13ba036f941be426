-- One row for each of the latest cohorts that have the text $1 in their name, in any letter case.
select
    cohort,
    count(*) as run_count,
    max(started_at) as last_at,
    sum(cost_usd) as cost_usd,
    count(*) over () as row_count,
from run_facts
where $1 != '' and contains(lower(cohort), lower($1))
group by cohort
order by last_at desc, cohort
limit (select max_rows from report_settings)
