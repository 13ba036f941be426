-- One row per run that has stages, with the totals of all their attempts.
-- input_bytes: What it read from sources. NULL where they count records but no bytes, as JDBC and Kafka do.
-- per run: outcomes
select
    run_id,
    sum(task_ms)::bigint as task_ms,
    sum(gc_ms)::bigint as gc_ms,
    sum(succeeded_tasks)::bigint as succeeded_tasks,
    sum(failed_tasks)::bigint as failed_tasks,
    if(sum(input_records) > 0, nullif(sum(input_bytes), 0), sum(input_bytes))::bigint as input_bytes,
    sum(input_records)::bigint as input_records,
    sum(output_bytes)::bigint as output_bytes,
    sum(output_records)::bigint as output_records,
    sum(shuffle_write_bytes)::bigint as shuffle_write_bytes,
    sum(disk_spill_bytes)::bigint as disk_spill_bytes,
from run_apps
inner join stages using (app_key)
group by run_id
