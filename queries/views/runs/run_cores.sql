-- One row per run with an event log, with how much of its executors' core time its tasks held.
-- busy_share: busy_core_ms as a share of alive_core_ms. A task's end is logged a little after its core is
--   free, so the share is capped at 1.
-- working_share: The share of its time in which any task ran.
-- per run: claims
select
    run_id,
    sum(busy_core_ms)::bigint as busy_core_ms,
    sum(alive_core_ms)::bigint as alive_core_ms,
    if(sum(alive_core_ms) > 0, least(sum(busy_core_ms) / sum(alive_core_ms), 1), null) as busy_share,
    coalesce(sum(duration_ms) filter (busy_core_ms > 0) / sum(duration_ms), 0) as working_share,
from run_apps
inner join busy_cores using (app_key)
group by run_id
