-- Data is cached and then read only once, or does not fit in the cache.
-- needs: event_log
-- effect: reads_less
-- per run
-- empty without: reads, rdds
-- $min_stage_ms = 2000: How long the stage that fills the cache lasts.
-- $value_ms = 0.0005: The task time that caching one value is taken to cost, where the log does not show it.
-- $max_share = 0.5: The most of the stage that is then put down to caching.
with reads as (
    select
        subplans.*,
        scan.output_rows as read_rows,
        len(string_split(scan.description, '#')) - 1 as read_columns,
        count(*) over same_cache as read_count,
        max(scan.output_rows) over same_cache as cached_rows,
        max(scan.output_rows) over (
            same_cache order by execution_id, node_id rows between unbounded preceding and 1 preceding
        )
            as earlier_rows,
    from subplans
    inner join plan_operators as scan using (app_key, execution_id, node_id)
    where subplans.kind = 'cache_scan'
    window same_cache as (partition by app_key, cache_key)
),

-- The stage that fills a cache is the last in its execution, up to the one that reads it, with a cached RDD and no
-- input from the cache; before Spark 3.5 the two are one.
filled as (
    select
        reads.* exclude (stage_id),
        min(stage_facts.stage_id) as stage_id,
    from reads
    inner join stage_facts using (app_key, execution_id)
    where scanned_rows > 0 and (read_count = 1 or earlier_rows = cached_rows)
        and stage_facts.stage_id <= reads.stage_id
            and (len(cached_rdd_ids) > 0 or stage_facts.stage_id = reads.stage_id)
    group by all
),

scans as (
    select app_key, stage_id, sum(scan_ms) as scan_ms
    from plan_operators
    group by all
    having not bool_or(kind in ('python', 'aggregate', 'generate', 'window', 'product', 'cache_scan'))
),

frames as (
    select
        stage_facts.*,
        read_count > 1 as is_too_large,
        format('{} from {}', counted(cached_rows, 'row'), coalesce(table_names[1], 'memory')) as cached,
        case
            when is_too_large then $max_share
            -- A stage that only reads, filters and looks up spends the rest of its time on the cache.
            when scan_ms > 0 and stage_facts.stage_id < reading.stage_id then 1 - scan_ms / task_ms
            else least(cached_rows * greatest(read_columns, 10) * $value_ms / task_ms, $max_share)
        end as wasted_share,
    from filled
    inner join stage_facts using (app_key, stage_id)
    inner join (select app_key, execution_id, node_id, stage_id from reads) as reading
        on filled.app_key = reading.app_key and filled.execution_id = reading.execution_id
        and filled.node_id = reading.node_id
    left join scans on filled.app_key = scans.app_key and filled.stage_id = scans.stage_id
    where task_ms > 0
),

-- Keeping an RDD's objects costs memory, and no time that the log shows.
rdds as (
    select distinct app_key, min(stage_id) as stage_id
    from (select app_key, stage_id, is_sql, unnest(cached_rdd_ids) as rdd_id from stage_facts)
    group by app_key, rdd_id
    having count(distinct stage_id) = 1 and not bool_or(is_sql)
),

wasted as (
    select * from frames
    union all
    select stage_facts.*, false, 'an RDD', 0 from stage_facts semi join rdds using (app_key, stage_id)
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    format(
        if(
            is_too_large,
            'Stage {} had to compute a cache of {} again, since it did not fit or was lost. The action is {}.',
            'Stage {} cached {}, and nothing read that cache a second time. The action is {}.'
        ),
        stage_id, cached, site
    ) as evidence,
    if(
        is_too_large,
        'Cache less, or let it go to disk: ' || code_in(
            language, 'df.select(needed).persist(StorageLevel.DISK_ONLY)',
            java := 'df.select(needed).persist(StorageLevel.DISK_ONLY());'
        ) || '.',
        'Remove the call to cache() or persist(): write `df` for `df.cache()`. '
        || 'Spark can then read only the columns and rows that are needed.'
    ) as fix,
    duration_ms * wasted_share as saving_ms,
from wasted
inner join actions using (app_key, stage_id)
inner join app_kinds using (app_key, run_id)
-- A run that stopped early, or that someone is still working in, may have had more use for it.
semi join (select run_id from run_facts where status = 'succeeded') using (run_id)
where duration_ms >= $min_stage_ms and stage_attempt = 0 and not is_interactive and not is_stream
