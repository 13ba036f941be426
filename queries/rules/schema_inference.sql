-- Text is read once to learn its schema, and again to use it.
-- needs: event_log
-- effect: reads_less
-- per run
-- empty without: inferring
-- $min_bytes = 16777216: What the first pass reads.
-- $min_stage_ms = 1000: How long it lasts.
with inferring as (
    select stage_facts.*, stages.name
    from stage_facts
    inner join stages using (app_key, stage_id)
    -- Such a job starts at the reader's call site, outside any query, and writes nothing.
    where stages.attempt = 0 and stage_attempt = 0 and not is_sql
        and regexp_matches(stages.name, '^(json|csv|xml|load|createTable) at ')
        and stage_facts.input_bytes >= $min_bytes and stage_facts.duration_ms >= $min_stage_ms
        and coalesce(stage_facts.output_records, 0) + coalesce(stage_facts.shuffle_write_bytes, 0) = 0
),

next_scans as (
    select inferring.app_key, inferring.stage_id, arg_min(table_name, (scan.stage_id, scan.node_id)) as table_name
    from inferring
    inner join plan_operators as scan on inferring.app_key = scan.app_key and scan.stage_id > inferring.stage_id
    inner join plan_tables
        on scan.app_key = plan_tables.app_key and scan.execution_id = plan_tables.execution_id
        and scan.node_id = plan_tables.node_id
    where scan.kind = 'scan' and scan.size_bytes between 0.9 * input_bytes and 1.1 * input_bytes
    group by all
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        'Stage {} read {}{} only to learn its schema, for {}.',
        stage_id, human_bytes(input_bytes), coalesce(' of ' || table_name, ''), call_site(name)
    ) as evidence,
    format(
        'Give the reader the schema: {}. Or learn it from a sample with the option samplingRatio, which saves less.',
        code_in(
            language, 'spark.read.schema("id long, name string")',
            java := 'spark.read().schema("id long, name string")'
        )
    ) as fix,
    -- The next stage would pay for the warm-up.
    least(duration_ms, median_ms * ceil(planned_tasks / slots)) as saving_ms,
from inferring
inner join app_kinds using (app_key, run_id)
left join next_scans using (app_key, stage_id)
