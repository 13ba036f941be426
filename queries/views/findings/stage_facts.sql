-- One row per stage attempt that ran a task, with what rules need to know of it.
-- stage_attempt: The stage's attempt, from 0.
-- duration_ms: From its first task to its end.
-- wall_ms: Its share of that time, which it divides with the stages that ran beside it.
-- usd_per_ms: What the run's nodes cost meanwhile: the mean, or the rate at its end if lower.
-- slots: The tasks that could run at once: at its start, or on average if more. NULL if unknown.
-- run_duration_ms: The duration of its run.
-- read_bytes: Input and shuffle bytes read.
-- read_records: Input and shuffle records read.
-- median_ms: The duration of its median successful task; of two tasks, the shorter.
-- median_run_ms: The median time that a task ran, without scheduling and deserializing.
-- longest_run_ms: The longest such time.
-- median_read_bytes: The median bytes that a task read.
-- median_read_records: The median records that a task read.
-- median_written_records: The median records that a task wrote, to a sink or a shuffle.
-- median_execution_bytes: The median of its tasks' peak execution memory.
-- is_sql: It belongs to a SQL execution.
-- has_adaptive: Its Spark version can split and merge shuffle partitions.
-- is_adaptive: Adaptive query execution was on for it.
-- shuffle_partitions: spark.sql.shuffle.partitions as it was for this stage.
-- per run: claims
with attempts as (
    select * rename (attempt as stage_attempt) from stages
),

medians as (
    select stage_quantiles.* rename (attempt as stage_attempt)
    from stage_quantiles
    inner join stages using (app_key, stage_id, attempt)
    where quantile = if(stages.succeeded_tasks = 2, 0, 0.5)
),

longest as (
    select app_key, stage_id, attempt as stage_attempt, run_ms from stage_quantiles where quantile = 1
),

clocks as (
    select
        stage_spans.*,
        closing.stage_clock_ms - opening.stage_clock_ms as wall_ms,
        (closing.stage_clock_usd - opening.stage_clock_usd) / nullif(wall_ms, 0) as mean_usd_per_ms,
        least(mean_usd_per_ms, closing.previous_usd_per_ms) as usd_per_ms,
        (closing.slot_clock_ms - opening.slot_clock_ms) / greatest(until_ms - from_ms, 1) as mean_slots,
        nullif(greatest(opening.slots, round(mean_slots)), 0)::bigint as slots,
    from stage_spans
    inner join app_moments as opening on stage_spans.app_key = opening.app_key and from_ms = opening.at_ms
    inner join app_moments as closing on stage_spans.app_key = closing.app_key and until_ms = closing.at_ms
),

adaptive_settings as (
    select
        app_key,
        execution_id,
        try_cast(modified_configs['spark.sql.adaptive.enabled'] as boolean) as is_adaptive,
        try_cast(modified_configs['spark.sql.shuffle.partitions'] as bigint) as shuffle_partitions,
    from sql_executions
)

select
    run_apps.run_id,
    run_facts.platform,
    attempts.* exclude (name, parent_ids, operators, rdd_names, failure_reason),
    coalesce(stage_operators.operator, attempts.operators[-1]) as operator,
    stage_operators.node_id,
    greatest(clocks.until_ms - clocks.from_ms, 1) as duration_ms,
    clocks.wall_ms,
    clocks.usd_per_ms,
    clocks.slots,
    run_facts.duration_ms as run_duration_ms,
    coalesce(attempts.input_bytes, 0) + coalesce(attempts.shuffle_read_bytes, 0) as read_bytes,
    coalesce(attempts.input_records, 0) + coalesce(attempts.shuffle_read_records, 0) as read_records,
    medians.duration_ms as median_ms,
    medians.run_ms as median_run_ms,
    longest.run_ms as longest_run_ms,
    medians.read_bytes as median_read_bytes,
    medians.read_records as median_read_records,
    coalesce(medians.output_records, 0) + coalesce(medians.shuffle_write_records, 0) as median_written_records,
    medians.peak_execution_bytes as median_execution_bytes,
    attempts.execution_id is not null as is_sql,
    not regexp_matches(coalesce(run_facts.spark_version, ''), '^[12]\.') as has_adaptive,
    coalesce(adaptive_settings.is_adaptive, app_settings.is_adaptive, false) as is_adaptive,
    coalesce(adaptive_settings.shuffle_partitions, app_settings.shuffle_partitions) as shuffle_partitions,
from attempts
inner join clocks using (app_key, stage_id, stage_attempt)
inner join run_apps using (app_key)
inner join run_facts using (run_id)
inner join app_settings using (app_key)
left join adaptive_settings using (app_key, execution_id)
left join medians using (app_key, stage_id, stage_attempt)
left join longest using (app_key, stage_id, stage_attempt)
left join stage_operators using (app_key, stage_id)
