-- One row per way in which tasks failed in application $1, stage $2 and attempt $3.
select end_reason, failed_tasks, task_id, message
from task_failures
where app_key = $1 and stage_id = $2 and attempt = $3
order by task_id
