-- One row per job in each line of lines.sql, and per cluster whose idle time the line pays. The dearest come first.
select
    month,
    charged_to,
    line_kind,
    if(kind = 'run', cohort, null) as cohort,
    if(kind = 'idle', cluster_id, null) as idle_cluster,
    count(distinct run_id) as runs,
    exact_sum(cost_usd) as amount_usd,
from charges_by($1::varchar, run_ids := $2::varchar[])
where kind <> 'unattributed'
group by all
order by amount_usd desc nulls last, cohort, idle_cluster
