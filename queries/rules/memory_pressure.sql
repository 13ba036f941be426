-- The driver or an executor is close to its memory limit.
-- needs: memory_peaks
-- symptom of: gc_pressure, executor_loss, row_explosion
-- per run
-- $min_peak_share = 0.95: The peak, as a share of the heap, the container or the machine.
-- $min_gc_share = 0.1: The share of its life in GC that shows that a full heap is not just garbage.
with processes as (
    select
        run_id,
        executors.*,
        if(is_driver, 'driver', 'executor') as process,
        if(is_driver, driver_heap_bytes, coalesce(executors.heap_bytes, executor_heap_bytes)) as limit_bytes,
        limit_bytes + if(is_driver, driver_overhead_bytes, executor_overhead_bytes + executor_extra_bytes)
            as container_bytes,
        peak_jvm_rss_bytes + coalesce(peak_python_rss_bytes, 0) + coalesce(peak_other_rss_bytes, 0) as resident_bytes,
        epoch_ms(run_nodes.ended_at) - epoch_ms(run_nodes.started_at) as life_ms,
        if(is_driver, 'The driver', 'Executor ' || executor_id) as subject,
    from executors
    inner join run_nodes using (app_key, executor_id)
    inner join app_settings using (app_key)
    -- A peak well over the limit means that the log does not give the real limit.
    where peak_heap_bytes <= 1.05 * limit_bytes
),

signs as (
    select
        run_id,
        process,
        'more_heap' as need,
        peak_heap_bytes / limit_bytes as fullness,
        format(
            '{} used {} of its {} heap and spent {} of its life in garbage collection.',
            subject, human_bytes(peak_heap_bytes), human_bytes(limit_bytes), human_share(total_gc_ms, life_ms)
        ) as evidence,
    from processes
    where total_gc_ms >= $min_gc_share * life_ms and life_ms > 0
    union all
    select
        run_id,
        process,
        'more_overhead',
        resident_bytes / container_bytes,
        format(
            '{} and its child processes held up to {} of the {} allowed.', subject, human_bytes(resident_bytes),
            human_bytes(container_bytes)
        ),
    from processes
    union all
    select
        run_id,
        if(regexp_matches(concat(metric_labels, resource_labels), '-m\b|\b(driver|master)\b'), 'driver', 'executor')
            as process,
        'more_overhead',
        max(value) / 100,
        format(
            'Monitoring shows the memory of {} machine {:.0f}% used.', if(process = 'driver', 'the driver''s', 'a'),
            max(value)
        ),
    from run_metric_points
    where ends_with(metric, 'memory/percent_used') and coalesce(metric_labels['state'], 'used') = 'used'
    group by run_id, process
)

select
    run_id,
    evidence,
    '{change} A little more data would end the run.' as fix,
    need,
    process,
    true as is_serious,
from signs
where fullness >= $min_peak_share
qualify row_number() over (partition by run_id order by fullness desc, evidence) = 1
