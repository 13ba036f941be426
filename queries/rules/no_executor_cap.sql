-- No limit on executors was chosen, so a bad join has no limit on its cost.
-- needs: event_log
-- $max_cap = 900: The highest maxExecutors that counts as chosen. Dataproc's default is 1,000.
-- $headroom = 2: The limit must be this many times the most executors that the job has used.
with sized as (
    select
        run_id,
        app_settings.*,
        max(coalesce(ceil(peak_slots * task_cpus / nullif(executor_cores, 0)), 0))
        over (partition by job_key)::bigint as peak_executors,
    from run_apps
    inner join run_facts using (run_id)
    inner join app_settings using (app_key)
    left join app_peaks using (app_key)
)

select
    run_id,
    format(
        'Dynamic allocation is on with {}; no run of this job has used more than {}.',
        coalesce('a limit of ' || counted(max_executors, 'executor'), 'no limit of its own'),
        counted(peak_executors, 'executor')
    ) as evidence,
    'Set spark.dynamicAllocation.maxExecutors. embers tune replays the job to find the number.' as fix,
from sized
inner join platforms using (platform)
where is_dynamic and coalesce(max_executors > $max_cap, true) and not is_sized_by_type and not is_local
    and peak_executors > 0 and $headroom * peak_executors < coalesce(max_executors, $max_cap)
