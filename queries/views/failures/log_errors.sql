-- One row per error in the logs of a run that failed, or that no platform vouches
-- for. Logs deliver a stack trace a line at a time; here it is one text again.
-- Of a flood it has the first and the last 100 errors, as many crashes, and of a huge error 500 lines from each end.
-- process: driver or executor: whose log it is in.
-- failed_at: When it was logged.
-- error_text: Its lines.
-- is_fatal: It is the last error that the driver did not catch, and no job began or succeeded after it.
-- per run
-- empty without: log_entries
with crashed as (
    select distinct run_id
    from run_logs
    where run_id in (select run_id from run_facts where status_basis is distinct from 'platform')
        and is_crash(message)
),

lines as (
    select
        run_id,
        if(coalesce(component, 'driver') = 'driver' or ends_with(log_name, 'output'), 'driver', 'executor') as process,
        concat_ws('/', origin, log_name, node, executor_id) as stream,
        logged_at,
        insert_id,
        log_severity_rank(severity) >= log_severity_rank('WARNING') as is_warning,
        -- Such lines follow an error and interrupt it. Cloud Logging gives INFO to whatever a process prints, so
        -- there they are known by their loggers.
        not is_warning and not is_crash(message) and (
            origin <> 'logging' and log_severity_rank(severity) > log_severity_rank('DEFAULT')
            or regexp_matches(message, '^([\d/-]{8,10}[ T][\d:,.]+ )?\[?(INFO|DEBUG)\b')
            or origin = 'logging' and regexp_matches(message, '^([A-Z][\w$]*)?(Context|Scheduler|Manager|Backend'
                || '|Endpoint|Connector|Coordinator|Plugin|Client|Handler|Initializer|Store|Impl|ManagerInfo|UI): ')
        ) as is_routine,
        regexp_matches(message, '(?i)error|exception|fail|lost|killed|exit|insufficient|timed out') as is_telling,
        clipped_trace(message, 40000) as message,
    from run_logs
    where run_id in (select run_id from run_facts where status in ('failed', 'cancelled') union from crashed)
        and trim(message) <> '' and coalesce(component, '') not in ('master', 'worker')
        and not regexp_matches(coalesce(log_name, ''), '^cloudaudit|autoscaler$')
),

marked as (
    select
        *,
        lag(message) over in_order as previous_message,
        lag(is_warning) over in_order as follows_warning,
        case
            when is_routine then true
            -- A traceback that the line above announces belongs to that line's error.
            when is_crash(message) then not regexp_matches(
                coalesce(previous_message, ''), '(below[.:]|occurred:|following exception:|Exception:)\s*$'
            )
            when regexp_matches(message, '^(\s|Caused by|: |[\w.$]+(Error|Exception)\b|Serialization stack'
                || '|Driver stacktrace|During handling|The above exception)') then false
            else is_warning
                or regexp_matches(message, '^(\d\d[\d/-]+[ T]\d\d:|Exception in thread)')
                or epoch_us(logged_at) - lag(epoch_us(logged_at)) over in_order > 2000000
        end as is_opening,
    from lines
    window in_order as (partition by run_id, process, stream order by logged_at, insert_id)
),

-- A running count with a filter takes time by the square of a stream's lines, and a sum does not.
numbered as (
    select *, sum(if(is_opening, 1, 0)) over in_order as error_number, row_number() over in_order as line_number
    from marked
    where is_telling or not is_routine
    window in_order as (partition by run_id, process, stream, is_routine order by logged_at, insert_id)
),

-- Lists cannot spill, so their lines are chosen first.
chosen as (
    select
        run_id, process, stream, is_routine, error_number,
        min(logged_at) as failed_at,
        min(line_number) as first_line,
        max(line_number) as last_line,
        bool_or(is_opening and is_crash(message)) as is_crash,
    from numbered
    group by run_id, process, stream, is_routine, error_number
    having bool_or(is_telling)
    window alike as (partition by run_id, process, is_crash, is_routine)
    qualify row_number() over (alike order by failed_at, stream, error_number)
        not between 101 and count(*) over alike - 100
),

-- An ordered aggregate holds a buffer for each long error, which a flood of them cannot afford, so lists are sorted.
grouped as (
    select
        run_id,
        process,
        failed_at,
        error_number,
        list_sort(list({logged_at: logged_at, insert_id: insert_id, message: message})) as error_lines,
        -- Python's logging puts a line of its own above a traceback that was caught.
        coalesce(regexp_matches(
            arg_min(previous_message, (logged_at, insert_id)) filter (is_opening and starts_with(message, 'Traceback')),
            '^(ERROR|WARNING|CRITICAL):\w|[-\[] ?(ERROR|WARNING) ?[-\]]|^Exception (ignored|in thread)'
        ), false) as was_caught,
        bool_or(is_opening and starts_with(message, 'Traceback') and follows_warning) as may_be_logged,
    from numbered
    inner join chosen using (run_id, process, stream, is_routine, error_number)
    where least(line_number - first_line, last_line - line_number) < 500
    group by run_id, process, stream, is_routine, error_number, failed_at
),

errors as (
    select * exclude (error_lines), array_to_string([line.message for line in error_lines], chr(10)) as error_text
    from grouped
),

last_jobs as (
    select run_id, max(if(status = 'succeeded', ended_at, submitted_at)) as worked_at
    from jobs
    inner join run_apps using (app_key)
    semi join errors using (run_id)
    group by run_id
),

judged as (
    select
        errors.*,
        process = 'driver' and is_crash(error_text) and not was_caught
        -- An uncaught traceback begins at the top of the program. Any other is too little to call a run failed.
        and not coalesce(may_be_logged and run_id in (select run_id from crashed) and not regexp_matches(
            error_text, 'call last\):\s+File [^\n]* in (<module>|_run_module_as_main)'
        ), false)
        -- A plain log's lines are timed to the second.
        and coalesce(last_jobs.worked_at <= failed_at + interval 1 second, true) as is_uncaught,
    from errors
    left join last_jobs using (run_id)
)

select
    run_id,
    process,
    failed_at,
    error_text,
    is_uncaught and row_number() over last_first = 1 as is_fatal,
from judged
window last_first as (partition by run_id, is_uncaught order by failed_at desc, error_number desc)
