-- One row per message of run $1 of severity $2 or more, from component $3, that matches $4. Message $5 is marked.
select
    position as place,
    logged_at,
    severity,
    log_process(component, log_name, executor_id) as origin,
    if(position = $5, 'this line', null) as mark,
    message,
from run_messages
where run_id = $1
    and passes_log_filter(severity, component, log_name, $2, $3, '')
    and regexp_matches(run_messages.message, $4)
