-- A join or generator emits far more rows than it takes in.
-- needs: sql_plans
-- symptom of: cartesian_join
-- per run
-- $min_join_ratio = 10: The rows out of a join for each row in.
-- $min_generator_ratio = 100: The same for a generator such as explode, which is meant to add rows.
-- $min_rows = 1000000: The rows out.
with exploding as (
    select
        operator_inputs.*,
        stage_facts.run_id,
        stage_facts.stage_attempt,
        stage_facts.duration_ms,
        kind = 'generate' as is_generator,
        left_rows + coalesce(right_rows, 0) as input_rows,
    from operator_inputs
    inner join stage_facts using (app_key, stage_id)
    -- A union below it hides rows from the plan's count, but not from the stage's.
    where output_rows >= if(is_generator, $min_generator_ratio, $min_join_ratio) * greatest(input_rows, read_records, 1)
        and output_rows >= $min_rows and input_rows is not null and stage_attempt = 0
        and kind <> 'product'
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    execution_id,
    node_id,
    operator,
    format(
        '{} in stage {} turned {} into {}, {} times as many.',
        operator, stage_id, counted(input_rows, 'row'), human_count(output_rows),
        human_count(output_rows / greatest(input_rows, 1))
    ) as evidence,
    if(
        is_generator,
        'Filter or aggregate the arrays before exploding them.',
        'Keys repeat on both sides. Deduplicate or aggregate one side first, or add the missing join condition.'
    ) || ' The saving holds only if the extra rows are not needed.' as fix,
    duration_ms * (1 - input_rows / output_rows) as saving_ms,
from exploding
