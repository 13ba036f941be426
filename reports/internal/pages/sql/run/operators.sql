-- One row per node of a plan that is drawn. Of a huge plan, the first 2,000 and the most expensive.
-- time_rank: Its place in its plan by task time, from 1. NULL if it has none.
select
    operator_times.* exclude (metadata, metrics, metric_units),
    if(task_ms >= 1, row_number() over (partition by app_key, execution_id order by task_ms desc, node_id), null)
        as time_rank,
    access,
    table_name,
    metadata['Location'] as location,
    if(kind = 'scan', scan_filters('PartitionFilters', metadata, description), null) as partition_filters,
    if(kind = 'scan', scan_filters('DataFilters', metadata, description), null) as data_filters,
    if(kind = 'scan', scan_filters('PushedFilters', metadata, description), null) as pushed_filters,
    list_sort([
        metric.key || ': ' || case metric_units[metric.key]
            when 'ms' then human_ms(metric.value)
            when 'ns' then human_ms(metric.value // 1000000)
            when 'bytes' then human_bytes(metric.value)
            else format('{:,}', metric.value)
        end
        for metric in map_entries(metrics) if metric.value > 0
    ]) as metric_lines,
from operator_times
left join plan_tables using (app_key, execution_id, node_id)
qualify node_id < 2000 or time_rank <= 30
order by run_id, app_key, execution_id, node_id
