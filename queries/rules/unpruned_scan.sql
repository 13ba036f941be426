-- Nearly all that a scan reads is thrown away by a filter that the source could have applied.
-- needs: sql_plans
-- effect: reads_less
-- per run
-- empty without: filtered
-- $max_kept_share = 0.1: The share of the rows that the filter keeps.
-- $min_rows = 1000000: The rows that the scan reads.
-- $reading_share = 0.75: The share of a warm stage that is taken to go on reading and filtering.
with stacked as (
    select
        *,
        {kind: kind, stage_id: stage_id, output_rows: output_rows, description: description} as outline,
        lag(outline) over in_order as above,
        lag(outline, 2) over in_order as further_above,
    from plan_operators
    where not is_reused
    window in_order as (partition by app_key, execution_id order by node_id)
),

-- A Python function in the condition runs between the scan and the filter.
filtered as (
    select *
    from (select *, if(above.kind = 'python', further_above, above) as filtering from stacked)
    where kind = 'scan' and filtering.kind = 'filter' and filtering.stage_id = stage_id
        and output_rows >= $min_rows and filtering.output_rows <= $max_kept_share * output_rows
),

described as (
    select
        filtered.*,
        table_name,
        without_ids(filtering.description).regexp_replace('^\w+ |, Some\([^()]*\)', '', 'g')
        .replace('( AND ', '(').replace(' AND )', ')').replace('() AND ', '') as condition,
        regexp_extract_all(concat(filtering.description, if(above.kind = 'python', above.description, '')), '(\w+)#', 1)
            as filter_columns,
        -- A file scan lists the partition columns, and its schema does not.
        if(contains(description, 'more fields') or partitions is null, [], list_filter(
            regexp_extract_all(regexp_extract(description, '\[[^\]]*\]'), '(\w+)#', 1),
            lambda field: not regexp_matches(metadata['ReadSchema'], '[<,]' || field || ':')
        )) as partition_columns,
        regexp_matches(condition, '\b(19|20)\d\d-\d\d|date_format|to_date|date_trunc|\b(year|month)\(| as date\)')
            as is_on_time,
        coalesce(
            list_intersect(partition_columns, filter_columns)[1],
            list_filter(partition_columns, lambda field: is_on_time
                and regexp_matches(field, '(?i)day|date|month|year|hour|week|time|(^|_)(dt|ds|ymd)($|_)'))[1]
        ) as partition_column,
        metadata['PartitionFilters'] = '[]' and partitions > 1 and partition_column is not null as misses_partitions,
        -- These sources filter by themselves, but only on a bare column.
        regexp_matches(name || description, 'JDBC|BigQuery|^BatchScan [\w`]+\.')
        and regexp_matches(condition, '\w\([^=<>]*\) (=|<|>|<=|>=|IN) ')
        and not regexp_matches(source_filters, '\w') as misses_pushdown,
    from filtered
    inner join (select app_key, execution_id, node_id, table_name, source_filters from plan_steps)
        using (app_key, execution_id, node_id)
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    described.execution_id,
    described.node_id,
    described.operator,
    format(
        'Stage {} read {} of {}{}, and the filter {} kept {} of them. The action is {}.',
        stage_id, counted(described.output_rows, 'row'), coalesce(table_name, described.operator),
        if(misses_partitions, format(' in all its {} partitions', human_count(partitions)), ''),
        left(condition, 160), human_share(filtering.output_rows, described.output_rows), site
    ) as evidence,
    if(
        misses_partitions,
        format('Filter on the partition column {} itself too, with no function around it: ', partition_column)
        || code_in(
            language,
            format('df.where(F.col("{}") == value)', partition_column),
            scala := format('df.where(col("{}") === value)', partition_column),
            java := format('df.where(col("{}").equalTo(value))', partition_column),
            sql := format('WHERE {} = value', partition_column)
        ),
        format(
            'Compare the bare column with values, so that the source can filter: `df.where("{0} >= first and {0} < '
            || 'next")`',
            filter_columns[-1]
        )
    ) || '.' as fix,
    -- The first tasks' warm-up would be paid anyway, and so would the work on the rows that are kept.
    least(duration_ms, median_ms * ceil(planned_tasks / slots)) * $reading_share
    * (1 - filtering.output_rows / described.output_rows)
    * least(described.output_rows / greatest(read_records, 1), 1) as saving_ms,
from described
inner join stage_facts using (app_key, stage_id)
inner join actions using (app_key, stage_id)
inner join app_kinds using (app_key, run_id)
where (misses_partitions or misses_pushdown) and stage_attempt = 0
