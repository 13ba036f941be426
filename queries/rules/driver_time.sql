-- Executors wait while the driver works.
-- needs: executor_cores
-- symptom of: large_collect, query_loop
-- muted with: idle_executors
-- per run
-- empty without: gaps
-- $min_gap_ms = 10000: How long no stage runs.
-- $usual_gap_ms = 3000: The part of a gap that any query needs for planning.
-- $startup_ms = 30000: The time before the first stage that is put down to start-up.
-- $min_expressions = 300: The columns that were defined in the gap, from which it is put down to analysing plans.
with gaps as (
    select driver_gaps.*, gap_ms - if(stage_before is null, $startup_ms, 0) as own_ms
    from driver_gaps
    where own_ms >= $min_gap_ms and coalesce(stage_before, stage_after) is not null
),

placed as (
    select
        gaps.*,
        earlier.site as site_before,
        later.site as site_after,
        earlier.outermost_id as id_before,
        later.outermost_id as id_after,
        epoch_ms(ending.ended_at) - from_ms > gap_ms / 2 as is_in_earlier,
        until_ms - epoch_ms(starting.started_at) > gap_ms / 2 as is_in_later,
    from gaps
    left join actions as earlier on gaps.app_key = earlier.app_key and stage_before = earlier.stage_id
    left join actions as later on gaps.app_key = later.app_key and stage_after = later.stage_id
    left join sql_executions as ending on gaps.app_key = ending.app_key and earlier.outermost_id = ending.execution_id
    left join sql_executions as starting
        on gaps.app_key = starting.app_key and later.outermost_id = starting.execution_id
),

-- Spark numbers columns as they are defined, so the highest number shows how many were, even if most were pruned.
plan_sizes as (
    select
        app_key,
        execution_id,
        max(list_max(regexp_extract_all(description, '#(\d{1,9})', 1)::integer[])) as last_id,
        last_id - coalesce(lag(last_id) over (partition by app_key order by execution_id), 0) as new_columns,
    from plan_nodes
    semi join gaps using (app_key)
    group by app_key, execution_id
),

waiting_costs as (
    select
        app_key,
        from_ms,
        sum(usd_per_hour * (least(epoch_ms(ended_at), until_ms) - greatest(epoch_ms(started_at), from_ms)))
        / max(gap_ms) as executor_usd_per_hour,
    from gaps
    inner join run_nodes using (app_key)
    where not is_driver and epoch_ms(started_at) < until_ms and epoch_ms(ended_at) > from_ms
    group by all
),

judged as (
    select
        placed.*,
        new_columns,
        case
            when is_in_earlier and id_before is distinct from id_after then 'committing'
            when is_in_later then 'planning'
            when new_columns >= $min_expressions then 'analysing'
        end as activity,
    from placed
    left join plan_sizes on placed.app_key = plan_sizes.app_key and id_after = plan_sizes.execution_id
)

select
    run_id,
    app_key,
    concat(
        format('No stage ran for {} while the driver worked', human_ms(gap_ms)),
        case activity
            when 'committing' then ', at the end of ' || site_before
            when 'planning' then ', inside ' || site_after
            else concat(', after ' || site_before, if(site_before is null, ',', ' and') || ' before ' || site_after)
        end,
        '.',
        if(activity = 'analysing', format(' About {} columns were defined meanwhile.', human_count(new_columns)), '')
    ) as evidence,
    case activity
        when 'committing' then 'The driver is committing files or updating the catalog. Write fewer, larger files and '
            || 'partitions, as with `df.repartition("day").write`, or use the store''s own committer or a table format.'
        when 'planning' then 'The driver is listing files or planning. Read fewer partitions and files, or read a '
            || 'catalog table in place of a path. Cut a very long lineage with `df.checkpoint()`.'
        when 'analysing' then 'Spark analyses the whole plan again for each withColumn or union in a loop. '
            || 'Add the columns at once: ' || code_in(
                language, 'df.withColumns({name: column, ...})',
                scala := 'df.withColumns(Map(name -> column, ...))',
                java := 'df.withColumns(Map.of(name, column, ...))'
            ) || '. Cut a long lineage with `df.checkpoint()`.'
        else 'Move what only the driver does out of the application'
            || if(stage_after is null, ', or call `spark.stop()` before it.', ', or spread it over the executors.')
            || ' ' || allocation_advice
    end as fix,
    if(activity is null, allocation_properties, null) as fix_properties,
    own_ms - $usual_gap_ms as saving_ms,
    -- Work of the driver's own would still have to be done somewhere.
    if(activity is null, saving_ms / 3600000 * executor_usd_per_hour, null) as saving_usd,
from judged
inner join allocation_fixes using (app_key)
left join waiting_costs using (app_key, from_ms)
inner join app_kinds using (app_key)
inner join (select app_key, platform from app_settings) using (app_key)
where not is_stream and not is_interactive and not is_local_mode(platform)
    -- A slow start, as while libraries are installed, is not the job's doing unless its first query shows it.
    and (stage_before is not null or activity is not null)
