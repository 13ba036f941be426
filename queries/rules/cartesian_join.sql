-- A large product or nested-loop join compares every row with every other.
-- needs: sql_plans
-- per run
-- $min_pairs = 10000000: The pairs of rows compared.
-- $min_ratio = 100: The pairs for each row in. A join to a handful of rows is harmless.
with products as (
    select
        operator_inputs.*,
        stage_facts.run_id,
        stage_facts.stage_attempt,
        stage_facts.duration_ms,
        left_rows + right_rows as input_rows,
        -- A product reads each side again for every partition of the other, and counts those rows again.
        operator_inputs.operator = 'CartesianProduct' and (left_bytes is null or right_bytes is null) as is_reread,
        greatest(output_rows, left_rows::double * right_rows / if(is_reread, greatest(planned_tasks, 1), 1)) as pairs,
    from operator_inputs
    inner join stage_facts using (app_key, stage_id)
    where kind = 'product' and stage_attempt = 0
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    execution_id,
    node_id,
    operator,
    concat(
        format('{} in stage {} compared about {} pairs of rows', operator, stage_id, human_count(pairs)),
        ' and kept ' || human_count(output_rows), '.'
    ) as evidence,
    'Add an equality to the join condition; for a range, join on a bucket of it. Until then, cap the executors so that '
    || 'the cost has a limit. The saving holds only if not every pair is needed.' as fix,
    duration_ms * (1 - input_rows / pairs) as saving_ms,
from products
where pairs >= $min_pairs and pairs >= $min_ratio * input_rows
