-- Many small queries differ only in a literal.
-- needs: sql_plans
-- effect: reads_less
-- per run
-- empty without: repeating
-- $min_queries = 10: The queries of one shape, from one place in the code.
-- $max_median_ms = 30000: The duration of their median. Larger queries gain little from being one.
-- $max_gap_ms = 5000: The longest pause before a query that counts as the loop's own.
with repeating as (
    select app_key from outermost_executions group by app_key having count(*) >= $min_queries
),

plans as (
    select
        app_key,
        outermost_id as execution_id,
        hash(list_sort(list_distinct(list(shape)))) as shape_key,
        hash(list_sort(list_distinct(list(step)))) as query_key,
        hash(list_sort(list((table_name, output_rows)) filter (kind = 'scan'))) as data_key,
        min(table_name) as table_name,
        arg_max(regexp_extract(shape, '(\w+) (=|<|>|<=|>=|IN|LIKE) \?', 1), -node_id) filter (contains(shape, '?'))
            as varied_column,
    from plan_steps
    inner join outermost_executions using (app_key, execution_id)
    semi join repeating using (app_key)
    group by app_key, outermost_id
),

work as (
    select app_key, outermost_id as execution_id, sum(run_ms / slots) as work_ms
    from stage_facts
    inner join actions using (app_key, stage_id)
    group by all
),

timed as (
    select
        plans.*,
        work_ms,
        description,
        -- The JVM names a call from Python differently once it has been made a few times.
        stable_query_text(call_site(description)) as place,
        epoch_ms(ended_at) - epoch_ms(started_at) as query_ms,
        epoch_ms(started_at) - lag(epoch_ms(ended_at)) over (partition by app_key, shape_key, place order by started_at)
            as gap_ms,
        -- One query would still read each set of rows once.
        row_number() over (partition by app_key, shape_key, place, data_key order by work_ms) = 1 as is_new_data,
    from plans
    inner join sql_executions using (app_key, execution_id)
    inner join work using (app_key, execution_id)
    where status = 'succeeded'
),

loops as (
    select
        app_key,
        count(*) as query_count,
        min(execution_id) as execution_id,
        min(description) as description,
        min(table_name) as table_name,
        coalesce(nullif(min(varied_column), ''), 'key') as varied_column,
        median(query_ms) as median_ms,
        -- Queries of several threads overlap, so their gaps are negative.
        sum(query_ms + if(gap_ms <= $max_gap_ms, greatest(gap_ms, -query_ms), 0)) as loop_ms,
        greatest(max(query_ms), sum(work_ms) filter (is_new_data)) as single_ms,
    from timed
    group by app_key, shape_key, place
    having query_count >= $min_queries and median_ms <= $max_median_ms and count(distinct query_key) > query_count / 2
)

select
    run_id,
    app_key,
    execution_id,
    format(
        '{} queries{} differ only in a value, and take {} in all; the median takes {}. The action is {}.',
        human_count(query_count), coalesce(' on ' || table_name, ''), human_ms(loop_ms), human_ms(median_ms),
        call_site(description)
    ) as evidence,
    format(
        'Replace the loop with one query over all the values: {}, or `partitionBy("{}")` if each one writes.',
        code_in(language, format('df.groupBy("{}").agg(...)', varied_column), sql := 'GROUP BY ' || varied_column),
        varied_column
    ) as fix,
    loop_ms - single_ms as saving_ms,
from loops
inner join app_kinds using (app_key)
where loop_ms > single_ms and not is_stream and not is_interactive
