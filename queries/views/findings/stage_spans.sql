-- One row per stage attempt that ran a task, with the time in which it did.
-- stage_attempt: The stage's attempt, from 0.
-- from_ms: When its first task was launched, in ms since the epoch.
-- until_ms: When it ended, or else the log does.
-- lazy
-- per run
select
    app_key,
    stages.stage_id,
    stages.attempt as stage_attempt,
    epoch_ms(stages.first_task_at) as from_ms,
    greatest(epoch_ms(coalesce(stages.ended_at, apps.last_event_at)), from_ms) as until_ms,
from stages
inner join apps using (app_key)
semi join run_apps using (app_key)
where stages.first_task_at is not null
