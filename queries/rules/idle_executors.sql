-- Executors are paid for while they run no task, and no other finding explains it.
-- needs: executor_cores
-- symptom of: driver_time, query_loop, large_collect
-- per run
-- $min_idle_share = 0.5: The share of the executors' core time that is idle.
-- $min_idle_ms = 15000: The idle core time for each core.
-- $startup_ms = 30000: The time before the first task that is put down to start-up.
with first_tasks as (
    select app_key, min(first_task_at) as first_task_at from stage_facts group by app_key
),

intervals as (
    select
        app_key,
        busy_cores.duration_ms,
        alive_core_ms,
        if(
            busy_cores.started_at < least(first_task_at, apps.started_at + to_milliseconds($startup_ms::bigint)),
            0, greatest(alive_core_ms - busy_core_ms, 0)
        ) as idle_core_ms,
        -- Only whole executors can be given back.
        busy_cores.duration_ms * executor_cores as executor_core_ms,
        floor(idle_core_ms / nullif(executor_core_ms, 0) + 0.05) * executor_core_ms as spare_core_ms,
    from busy_cores
    inner join apps using (app_key)
    inner join app_settings using (app_key)
    left join first_tasks using (app_key)
    where not is_local_mode(platform) and not is_session(platform)
),

totals as (
    select
        run_id,
        sum(alive_core_ms) as alive_ms,
        sum(idle_core_ms) as idle_ms,
        sum(spare_core_ms) as spare_ms,
        max(alive_core_ms / nullif(duration_ms, 0)) as peak_cores,
    from intervals
    inner join run_apps using (app_key)
    group by run_id
),

tails as (
    select run_id, app_key, stage_id, stage_attempt, max(saving_ms) as tail_ms
    from (
        select * from claims_of_skew
        union all select * from claims_of_straggler
        union all select * from claims_of_single_task
    )
    group by all
),

explained as (
    select run_id, sum(tail_ms * wall_ms / duration_ms * slots * task_cpus) as explained_ms
    from tails
    inner join stage_facts using (run_id, app_key, stage_id, stage_attempt)
    inner join app_settings using (app_key)
    group by run_id
),

driver_only as (
    select run_id, sum(gap_ms) as driver_only_ms from driver_gaps inner join run_apps using (app_key) group by run_id
),

executor_shares as (
    select run_id, sum(cost_usd) filter (not is_driver) / nullif(sum(cost_usd), 0) as cost_share
    from run_nodes
    group by run_id
),

idle as (
    select
        *,
        idle_ms - coalesce(explained_ms, 0) as unexplained_ms,
    from totals
    inner join main_apps using (run_id)
    inner join allocation_fixes using (app_key)
    left join explained using (run_id)
    left join driver_only using (run_id)
    left join executor_shares using (run_id)
    where unexplained_ms >= $min_idle_share * alive_ms and unexplained_ms >= $min_idle_ms * peak_cores and alive_ms > 0
)

select
    run_id,
    concat(
        format(
            'Up to {} executor cores were idle for {} of their time.', round(peak_cores)::bigint,
            human_share(idle_ms, alive_ms)
        ),
        ' For ' || human_ms(driver_only_ms) || ' no stage ran at all.'
    ) as evidence,
    allocation_advice || ' Move work that only the driver does out of the run.' as fix,
    allocation_properties as fix_properties,
    coalesce(cost_share, 1) * least(spare_ms, unexplained_ms) / alive_ms as saving_share,
from idle
