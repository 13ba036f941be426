-- One row per moment at which a stage or a node of an application came or went,
-- with what held until the next. Time and money are divided evenly among the
-- stages that run at once, so no second belongs to two of them.
-- at_ms: The moment, in ms since the epoch.
-- span_ms: The time until the next moment.
-- active_stages: The stages running.
-- started_stages: The stages started so far.
-- slots: The tasks that could run at once. NULL if the executors' cores are unknown.
-- usd_per_ms: What the nodes cost.
-- previous_usd_per_ms: What they cost just before.
-- stage_clock_ms: The time so far that fell to a stage that ran throughout.
-- stage_clock_usd: The money so far that fell to such a stage.
-- slot_clock_ms: The slot time offered so far.
-- per run
with nodes as (
    select
        app_key,
        epoch_ms(run_nodes.started_at) as from_ms,
        epoch_ms(run_nodes.ended_at) as until_ms,
        run_nodes.is_driver and not is_local_mode(app_settings.platform) as runs_no_tasks,
        if(runs_no_tasks, null, executors.cores // greatest(app_settings.task_cpus, 1)) as slots,
        run_nodes.usd_per_hour / 3600000 as usd_per_ms,
    from run_nodes
    inner join executors using (app_key, executor_id)
    inner join app_settings using (app_key)
),

steps as (
    select app_key, from_ms as at_ms, 1 as stage_step, 1 as stage_starts from stage_spans
    union all by name
    select app_key, until_ms as at_ms, -1 as stage_step from stage_spans
    union all by name
    select app_key, from_ms as at_ms, slots as slot_step, usd_per_ms as usd_step from nodes
    union all by name
    select app_key, until_ms as at_ms, -slots as slot_step, -usd_per_ms as usd_step from nodes
),

levels as (
    select
        app_key,
        at_ms,
        coalesce(lead(at_ms) over so_far - at_ms, 0) as span_ms,
        coalesce(sum(sum(stage_step)) over so_far, 0)::bigint as active_stages,
        coalesce(sum(sum(stage_starts)) over so_far, 0)::bigint as started_stages,
        (sum(sum(slot_step)) over so_far)::bigint as slots,
        greatest(sum(sum(usd_step)) over so_far, 0) as usd_per_ms,
    from steps
    group by app_key, at_ms
    window so_far as (partition by app_key order by at_ms rows unbounded preceding)
)

select
    *,
    lag(usd_per_ms) over earlier as previous_usd_per_ms,
    coalesce(sum(span_ms / nullif(active_stages, 0)) over earlier, 0) as stage_clock_ms,
    coalesce(sum(span_ms * usd_per_ms / nullif(active_stages, 0)) over earlier, 0) as stage_clock_usd,
    coalesce(sum(span_ms * slots) over earlier, 0)::double as slot_clock_ms,
from levels
window earlier as (partition by app_key order by at_ms rows between unbounded preceding and 1 preceding)
