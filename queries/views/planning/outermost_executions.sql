-- One row per SQL execution, with the outermost one around it that the log holds.
-- outermost_id: That execution; its own id if there is none.
-- lazy
-- per run
select
    executions.app_key,
    executions.execution_id,
    coalesce(roots.execution_id, executions.execution_id) as outermost_id,
from sql_executions as executions
left join sql_executions as roots
    on executions.app_key = roots.app_key and executions.root_execution_id = roots.execution_id
where executions.app_key in (select app_key from run_apps)
