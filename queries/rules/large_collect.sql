-- Much data goes to the driver.
-- needs: event_log
-- per run
-- $min_bytes = 33554432: The results that one action brings to the driver.
-- $task_bytes = 16384: What each task sends back anyway, in metrics.
-- $min_bytes_per_ms = 2000: The slowest that a driver is taken to unpack results. A longer pause has other causes.
with last_stages as (
    select stage_facts.*, site, result_bytes - $task_bytes * succeeded_tasks as collected_bytes
    from stage_facts
    inner join actions using (app_key, stage_id)
    -- A broadcast goes through the driver too, but is never the last stage of its query.
    qualify (not is_sql or stage_id = max(stage_id) over (partition by app_key, outermost_id))
        and collected_bytes >= $min_bytes and coalesce(shuffle_write_bytes, 0) + coalesce(output_records, 0) = 0
        and (is_sql or regexp_matches(site, '(?i)collect|take|toLocalIterator|toPandas'))
),

with_arrow as (
    select run_id
    from run_properties
    where key in ('spark.sql.execution.arrow.pyspark.enabled', 'spark.sql.execution.arrow.enabled')
        and lower(value) = 'true'
)

select
    run_id,
    last_stages.app_key,
    execution_id,
    concat(
        format('Stage {} sent {} to the driver for {}.', stage_id, human_bytes(collected_bytes), site),
        ' No stage ran for ' || human_ms(gap_ms) || ' after it.'
    ) as evidence,
    concat(
        if(lacks_arrow, 'Let toPandas take whole columns through Arrow, and not one row at a time. {change} ', ''),
        if(lacks_arrow, 'Better still, aggregate', 'Aggregate'),
        ' before collecting, or write the result out: ',
        code_in(language, 'df.write.parquet(path)', java := 'df.write().parquet(path);'),
        '.'
    ) as fix,
    if(lacks_arrow, map {'spark.sql.execution.arrow.pyspark.enabled': 'true'}, null) as fix_properties,
    least(coalesce(gap_ms, 0), collected_bytes / $min_bytes_per_ms) as saving_ms,
from (
    select *, contains(site, 'toPandas') and run_id not in (select run_id from with_arrow) as lacks_arrow
    from last_stages
) as last_stages
inner join app_kinds using (app_key, run_id)
left join driver_gaps on last_stages.app_key = driver_gaps.app_key and stage_id = stage_before
