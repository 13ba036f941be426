-- Rows go to Python and back, and that is much of a stage's time.
-- needs: event_log
-- symptom of: repeated_work, skew, single_task
-- per run
-- empty without: waiting
-- $min_rows = 100000: The rows that go to Python.
-- $min_share = 0.3: The share of the stage's task time that the JVM spends waiting for Python.
-- $max_row_ms = 0.02: The most that sending one row is taken to cost. Time beyond that is the function's own work.
-- $arrow_share = 0.5: The share of that time that is saved where the function already takes Arrow batches.
with operators as (
    select
        app_key,
        stage_id,
        arg_max(plan_operators, (output_rows, node_id)) filter (kind = 'python') as udf,
        sum(python_ms) as python_ms,
        sum(scan_ms) as scan_ms,
    from plan_operators
    where kind in ('python', 'scan') and not is_reused
    group by app_key, stage_id
),

rdd_stages as (
    select distinct app_key, stage_id, true as is_rdd from stages where list_contains(rdd_names, 'PythonRDD')
),

-- The JVM's CPU time leaves out Python's. Where the workers are not timed, waits for the source must be taken off.
waiting as (
    select
        stage_facts.*,
        udf,
        coalesce(udf.output_rows, read_records) as python_rows,
        coalesce(regexp_matches(udf.operator, 'Arrow|Pandas'), false) as is_arrow,
        least(
            run_ms - cpu_ns / 1e6 - gc_ms - coalesce(fetch_wait_ms, 0)
            - if(python_ms is null, coalesce(scan_ms, 0), 0),
            python_ms,
            python_rows * $max_row_ms
        ) as waited_ms,
        coalesce(
            nullif(regexp_extract(without_ids(udf.description), '([\w<>]+\([^()]*\))', 1), ''), 'a function on an RDD'
        ) as function_name,
    from stage_facts
    left join operators using (app_key, stage_id)
    left join rdd_stages using (app_key, stage_id)
    where (udf is not null or is_rdd) and cpu_ns is not null and status = 'complete'
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    udf.execution_id,
    udf.node_id,
    udf.operator,
    format(
        'Stage {} sent {} to Python for {}, and waited for it for about {} of its task time. The action is {}.',
        stage_id, counted(python_rows, 'row'), function_name, human_share(waited_ms, run_ms), site
    ) as evidence,
    case
        when udf is null then 'Use DataFrame operations in place of the RDD''s, so that rows stay in the JVM: '
            || '`df.select(F.upper("name"))` for `df.rdd.map(lambda row: row.name.upper())`.'
        else concat(
            'Write it with built-in functions, so that rows stay in the JVM: ',
            '`F.lower(F.trim(column))` for `F.udf(lambda text: text.strip().lower())(column)`.',
            if(is_arrow, '', ' If none will do, give it whole columns with `@F.pandas_udf`, which saves less.')
        )
    end as fix,
    duration_ms * waited_ms / task_ms * if(is_arrow, $arrow_share, 1) as saving_ms,
from waiting
inner join actions using (app_key, stage_id)
where python_rows >= $min_rows and waited_ms >= $min_share * run_ms and task_ms > 0
