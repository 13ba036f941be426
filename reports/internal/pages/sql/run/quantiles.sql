-- One row per quantile of the tasks of a stage, as in Spark's UI.
select
    run_id, app_key, stage_id, stage_attempt, quantile_name(quantile) as quantile_name,
    duration_ms, run_ms, gc_ms, scheduler_delay_ms, read_bytes, read_records, shuffle_write_bytes, disk_spill_bytes,
    peak_execution_bytes,
from detailed_stages
inner join stage_quantiles using (app_key, stage_id, attempt)
where quantile != 0.05
order by run_id, app_key, stage_id, stage_attempt, quantile
