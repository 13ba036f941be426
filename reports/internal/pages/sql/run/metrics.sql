-- One row per interval of a run, of a minute or more, with what Monitoring measured.
-- empty without: metric_points
with points as (
    select run_id, metric, metric_labels, value, measured_at,
        60 * ceil((epoch(max(measured_at) over run - min(measured_at) over run) + 1) / 60 / 200) as interval_s,
    from run_metric_points
    inner join paged_runs using (run_id)
    window run as (partition by run_id)
)

select
    run_id,
    to_timestamp(floor(epoch(measured_at) / interval_s) * interval_s) as moment_at,
    max(value) filter (metric like '%/spark/executors' and metric_labels['status'] = 'running') as running_executors,
    max(value) filter (
        metric like '%/spark/executors' and metric_labels['status'] = 'maximum-needed'
    ) as needed_executors,
    max(value / 100) filter (
        metric like '%/memory/percent_used' and coalesce(metric_labels['state'], 'used') = 'used'
    ) as highest_memory_share,
    avg(value / 100) filter (
        metric like '%/memory/percent_used' and coalesce(metric_labels['state'], 'used') = 'used'
    ) as mean_memory_share,
from points
group by all
order by run_id, moment_at
