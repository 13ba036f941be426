-- One row for each of the first ways in which the tasks of a stage failed.
select
    run_id, app_key, stage_id, stage_attempt, end_reason, failed_tasks, wasted_ms,
    brief_trace(if(contains(stack_trace, 'Caused by: '), stack_trace, message), 1000) as message,
from detailed_stages
inner join task_failures using (app_key, stage_id, attempt)
qualify row_number() over (partition by app_key, stage_id, attempt order by task_id) <= 5
order by run_id, app_key, stage_id, stage_attempt, task_id
