-- A long stage runs far fewer tasks than there are slots.
-- needs: executor_cores
-- symptom of: row_explosion, cartesian_join
-- effect: spreads_work
-- per run
-- empty without: narrow
-- $max_slot_share = 0.25: The most tasks that it has, as a share of the slots. One or two tasks count from half.
-- $min_task_ms = 10000: How long its longest task runs.
with sources as (
    select
        app_key,
        stage_id,
        bool_or(list_contains(rdd_names, 'JDBCRDD')) as reads_jdbc,
        bool_or(list_contains(rdd_names, 'CoalescedRDD') and list_contains(operators, 'Coalesce'))
        or bool_or(list_contains(operators, 'coalesce') and coalesce(shuffle_read_bytes, 0) = 0) as is_coalesced,
        bool_or(operators::varchar like '%Limit%' or operators::varchar like '%TakeOrdered%') as is_limited,
    from stages
    group by app_key, stage_id
),

operators as (
    select
        app_key,
        stage_id,
        arg_max(plan_operators, size_bytes) filter (kind = 'scan') as scan,
        arg_max(table_name, size_bytes) filter (kind = 'scan') as table_name,
        bool_or(kind = 'window') as has_window,
    from plan_operators
    left join plan_tables using (app_key, execution_id, node_id)
    where kind in ('scan', 'window') and not is_reused
    group by app_key, stage_id
),

shuffles as (
    select app_key, list_max(stage_ids) as stage_id, bool_or(contains(description, 'REPARTITION')) as is_repartitioned
    from plan_operators
    where kind = 'shuffle' and len(stage_ids) > 1
    group by all
),

narrow as (
    select
        stage_facts.*,
        table_name,
        scan,
        shuffle_read_bytes > read_bytes / 2 as is_shuffled,
        case
            when is_coalesced then 'coalesce'
            when contains(operator, 'JDBC') or reads_jdbc then 'jdbc'
            when (has_window or contains(operator, 'Window')) and planned_tasks = 1 and is_shuffled then 'window'
            when is_shuffled and is_repartitioned then 'repartition'
            when is_shuffled and is_sql and shuffle_partitions <= planned_tasks then 'setting'
            when is_shuffled and is_limited then 'limit'
            when is_shuffled then 'shuffle'
            -- Spark gives a file that it can split to several tasks, once it is larger than a few MiB.
            when scan.files <= planned_tasks and regexp_matches(scan.name, '(?i)Scan (csv|json|text|xml)') then 'text'
            when input_bytes > 0 then 'files'
        end as cause,
        2 * slots as partitions,
    from stage_facts
    left join sources using (app_key, stage_id)
    left join operators using (app_key, stage_id)
    left join shuffles using (app_key, stage_id)
    -- A later attempt reruns only the tasks that were lost.
    where stage_attempt = 0 and longest_run_ms >= $min_task_ms
        and (planned_tasks <= $max_slot_share * slots or planned_tasks <= least(2, slots / 2))
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    concat(
        format(
            'Stage {} ran {} for {} while {} slots were there.', stage_id, counted(planned_tasks, 'task'),
            human_ms(duration_ms), slots
        ),
        if(read_records > 0, ' It read ' || counted(read_records, 'record'), ''),
        if(read_records > 0, concat(if(cause = 'jdbc', ' over JDBC', ' from ' || table_name), '.'), ''),
        ' The action is ' || site || '.'
    ) as evidence,
    case cause
        when 'coalesce' then format(
            'coalesce({0}) leaves all the work before it in as few tasks. Shuffle in its place, which keeps that work '
            || 'parallel: `df.repartition({0})`.',
            planned_tasks
        )
        when 'jdbc' then format(
            'Read the table in parallel: set the JDBC options partitionColumn (an evenly spread number or date), '
            || 'lowerBound, upperBound and numPartitions={0}. The database must bear {0} connections.',
            least(slots, 32)
        ) || coalesce(' ' || platform_advice(platform, 'parallel_jdbc'), '')
        when 'window' then 'A window with no partition sends every row to one task. Give it one: '
            || '`Window.partitionBy(key).orderBy(...)`. For a total over all rows, add up within partitions first.'
        when 'repartition' then format(
            'The code asks for {}, and all that follows runs in as few tasks. Ask for more: `df.repartition({})`. '
            || 'Each partition that is written makes a file.',
            counted(planned_tasks, 'partition'), partitions
        )
        when 'setting' then 'The shuffle has too few partitions. {change}'
        when 'limit' then format(
            'A limit leaves its rows in one partition. Spread them again: `df.limit(n).repartition({})`.', partitions
        )
        when 'shuffle' then format(
            'The shuffle before it leaves few partitions, though each is much work. Ask for more: '
            || '`df.repartition({})`.',
            partitions
        )
        when 'text' then format(
            'Spark cannot split this input, which is so of gzip files and of the multiLine option. Have it stored as '
            || '{0} files or more, or as Parquet. Meanwhile, `df.repartition({0})` after reading spreads the rest.',
            partitions
        )
        when 'files' then format(
            'The input comes in too few splits. Lower spark.sql.files.maxPartitionBytes, have it written as more files '
            || 'or row groups, or add `df.repartition({})` after reading.',
            partitions
        )
        else format('Split the work into {} partitions or more.', partitions)
    end as fix,
    if(cause = 'setting', map {'spark.sql.shuffle.partitions': partitions::varchar}, null) as fix_properties,
    longest_run_ms - run_ms / if(cause = 'jdbc', least(slots, 32), slots) as saving_ms,
from narrow
left join actions using (app_key, stage_id)
