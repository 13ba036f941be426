-- One row per table that a job writes and that no query in all the lake reads, most expensive first.
-- Readers outside Spark, such as a warehouse or a dashboard, are not seen.
-- cohort: The job that writes it.
-- write_count: The queries in the window that wrote it.
-- write_usd: What they cost.
-- monthly_usd: The same in a month.
-- promised
with scanned as (
    select distinct unnest(string_split(read_name, ', ')) as read_name from filed_reads
),

-- A table with a name may be read by its path.
read_names as (
    select read_name from scanned
    union
    select target
    from (select distinct target, path from plan_targets where target <> path) as named
    semi join scanned on starts_with(path || '/', read_name || '/')
),

writes as (
    select table_name, cohort, cost_usd / count(*) over (partition by app_key, execution_id) as cost_usd
    from execution_tables
    inner join (select run_id, app_key, execution_id, cost_usd from execution_costs) using (app_key, execution_id)
    inner join (select run_id, cohort from run_facts where status = 'succeeded') using (run_id)
    where access = 'write'
),

written as (
    select table_name, cohort, count(*) as write_count, exact_sum(cost_usd) as write_usd from writes group by all
)

select written.*, write_usd / months as monthly_usd
from written
cross join window_months
-- A folder above or below a table may be read.
anti join read_names
    on starts_with(table_name || '/', read_name || '/') or starts_with(read_name || '/', table_name || '/')
order by write_usd desc nulls last, table_name, cohort
