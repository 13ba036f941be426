-- One row per stretch of time in which an interactive session ran no task.
-- idle_at: When its last stage ended, or else when it started.
-- woken_at: When the next stage began. NULL if none did.
-- per run: claims
-- empty without: sessions
with sessions as (
    select run_id, started_at from run_facts where is_session(platform) and has_event_log
),

-- A stage of a log that is still being written may have no end, and no pause follows it.
busy as (
    select run_id, started_at as from_at, started_at as until_at from sessions
    union all
    select run_id, stages.first_task_at, coalesce(stages.ended_at, apps.ended_at, 'infinity')
    from sessions
    inner join run_apps using (run_id)
    inner join apps using (app_key)
    inner join stages using (app_key)
    where stages.first_task_at is not null
)

select run_id, max(until_at) over so_far as idle_at, lead(from_at) over so_far as woken_at
from busy
window so_far as (partition by run_id order by from_at, until_at rows unbounded preceding)
qualify idle_at < coalesce(woken_at, 'infinity')
