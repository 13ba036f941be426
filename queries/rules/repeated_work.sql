-- Several actions each compute the same costly part of a plan.
-- needs: sql_plans
-- effect: reads_less
-- per run
-- empty without: computed
-- $min_stage_ms = 2000: How long the repeated work takes each time.
-- $cache_row_ms = 0.003: The task time that caching one row is taken to cost.
-- $read_row_ms = 0.0005: The same for reading it back.
-- $task_ms = 50: The same for each task that reads a cache.
with computed as (
    select
        subplans.* exclude (output_rows),
        coalesce(subplans.output_rows, 0) as output_rows,
        stage_facts.* exclude (app_key, execution_id, node_id, stage_id),
        outermost_id,
        site,
        language,
    from subplans
    inner join stage_facts using (app_key, stage_id)
    inner join actions using (app_key, stage_id)
    inner join app_kinds using (app_key, run_id)
    where is_costly and scanned_rows > 0 and not reads_cache and kind <> 'cache_scan' and not is_stream
        and stage_attempt = 0 and status = 'complete' and len(table_names) > 0
        and not contains(table_names::varchar, '_delta_log')
    qualify row_number() over (partition by app_key, stage_id order by subplans.node_id) = 1
),

-- One action's stages for the same work add up. The cheapest action shows what they all share.
per_action as (
    select *, sum(task_ms) over (partition by app_key, work_key, outermost_id) as action_ms from computed
),

repeats as (
    select
        *,
        count(distinct outermost_id) over same_work as action_count,
        min(outermost_id) over same_work as first_id,
        arg_min(site, outermost_id) over same_work as first_site,
        min(action_ms) over same_work / action_ms as shared_share,
        min(output_rows) filter (output_rows > 0) over same_work as cached_rows,
        bool_or(kind = 'shuffle') over same_work as is_shuffled,
    from per_action
    window same_work as (partition by app_key, work_key)
),

-- Adaptive execution does not merge a cached plan's partitions, so the fix does.
costed as (
    select
        *,
        greatest(2 * slots, ceil(shuffle_write_bytes / (128 << 20)))::bigint as partitions,
        is_shuffled and shuffle_partitions > 2 * partitions as needs_merging,
        coalesce(cached_rows, 0) * ($cache_row_ms / (action_count - 1) + $read_row_ms) * task_ms / action_ms
        + if(is_shuffled, least(shuffle_partitions, 2 * partitions) * $task_ms, 0) as cache_ms,
        if(needs_merging, format('shared = shared.coalesce({}).cache()', partitions), 'shared.cache()') as line,
    from repeats
    where outermost_id > first_id and duration_ms * shared_share >= $min_stage_ms and task_ms > 0
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        '{} actions each compute the same result from {}, reading {} every time. The first is {}; '
        || 'stage {} repeats it for {}.',
        action_count, array_to_string(table_names[:3], ', '), counted(scanned_rows, 'row'), first_site, stage_id, site
    ) as evidence,
    concat(
        'Compute it once: ',
        code_in(language, line, java := line || ';', sql := 'CACHE TABLE shared'),
        ' before the first action, on the last DataFrame that they all share. Drop any count() that only logs.',
        if(needs_merging, format(
            ' Without coalesce the cache would keep all {} shuffle partitions, which can cost more than it saves.',
            shuffle_partitions
        ), '')
    ) as fix,
    duration_ms * (shared_share - cache_ms / task_ms) as saving_ms,
from costed
where cache_ms < 0.8 * shared_share * task_ms
