-- The executors' peak heap stays far below what is paid for.
-- needs: memory_peaks
-- per run
-- $max_peak_share = 0.7: The highest peak, as a share of the heap.
-- $headroom = 1.2: The suggested heap, as a multiple of that peak.
-- $min_task_ms = 60000: The task time that the run must have for its samples to be trusted.
with peaks as (
    select app_key, max(peak_heap_bytes) as peak_bytes
    from executors
    where executor_id <> 'driver' and coalesce(resource_profile_id, 0) = 0
    group by app_key
),

executor_costs as (
    select run_id, sum(compute_usd) filter (not is_driver) as executor_usd from node_estimates group by run_id
)

select
    run_id,
    format(
        'No executor used more than {} of its {} heap ({}), and nothing spilled.',
        human_bytes(peak_bytes), human_bytes(executor_heap_bytes), human_share(peak_bytes, executor_heap_bytes)
    ) as evidence,
    '{change} Peaks are sampled, so watch the next run.' as fix,
    'less_heap' as need,
    'executor' as process,
    executor_usd / nullif(estimated_compute_usd, 0) * compute_usd / nullif(cost_usd, 0) as saving_share,
from run_demands
inner join peaks using (app_key)
inner join app_settings using (app_key)
inner join run_facts using (run_id)
inner join executor_costs using (run_id)
where status = 'succeeded' and is_at_ease and task_ms >= $min_task_ms
    and peak_bytes > 0 and peak_bytes < $max_peak_share * executor_heap_bytes
    and $headroom * peak_bytes < executor_heap_bytes
