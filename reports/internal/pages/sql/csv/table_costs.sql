-- One row per table, access and cohort.
select
    table_name,
    access,
    cohort,
    count(distinct run_id) as runs,
    sum(size_bytes) as size_bytes,
    round(exact_sum(cost_usd), 6) as cost_usd,
from table_costs
where run_id in (select run_id from report_runs)
group by table_name, access, cohort
order by cost_usd desc, table_name, access, cohort
