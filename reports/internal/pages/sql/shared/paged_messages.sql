-- One row per message that a run's page shows: each warning, error or stack trace at its first time,
-- errors before warnings, and whatever the same process logged around the first error and the last.
-- near: first or last, if it is around that error.
-- mark: It is that error.
-- is_cut: The run's errors have so many lines that only the first and last were read. Otherwise NULL.
-- computed once
-- per run: paged
with marked as (
    select
        -- A page shows only the ends of a long message.
        * replace (clipped_trace(coalesce(message, payload), 12000) as message, null::varchar as payload),
        log_severity_rank(severity) >= log_severity_rank('ERROR') or regexp_matches(
            coalesce(message, payload, ''), '^(\s|$)|\n\s|Exception|Error|Traceback'
        ) as may_be_error,
    from run_logs
    semi join paged_runs using (run_id)
),

-- Most entries are no warning, no error and near none, and joining them all would take most of a report's time.
-- A page shows eight messages before an error and four after. The rest is room for lines that came twice.
nearby as (
    select
        *,
        bool_or(may_be_error) over (
            partition by run_id, log_process(component, log_name, executor_id)
            order by logged_at, insert_id rows between 10 preceding and 18 following
        ) as is_near_error,
    from marked
    qualify severity = 'WARNING' or split_id is not null or is_near_error
),

-- The lines of a stack trace are joined in memory, so a flood of them loses its middle.
notable as (
    select
        *,
        sum(may_be_error::int) over run as error_lines,
        sum(may_be_error::int) over (run order by logged_at, insert_id) as lines_so_far,
    from nearby
    window run as (partition by run_id)
    qualify not is_near_error or lines_so_far <= 50000 or lines_so_far > error_lines - 50000
),

messages as (
    select
        run_id,
        position,
        logged_at,
        severity,
        message,
        log_process(component, log_name, executor_id) as origin,
        log_severity_rank(severity) >= log_severity_rank('ERROR') or is_stack_trace as is_error,
        row_number() over (partition by run_id, origin order by position) as line_number,
    from messages_in(notable)
),

ends as (
    select
        run_id,
        arg_min((origin, line_number), position) as first_error,
        arg_max((origin, line_number), position) as last_error,
    from messages
    where is_error
    group by run_id
),

placed as (
    select
        messages.*,
        case
            when origin = first_error[1] and line_number - first_error[2] between -8 and 4 then 'first'
            when origin = last_error[1] and line_number - last_error[2] between -8 and 4 then 'last'
        end as near,
        case (origin, line_number) when first_error then 'first error' when last_error then 'last error' end as mark,
    from messages
    left join ends using (run_id)
),

problems as (
    select
        run_id,
        severity,
        message,
        min(position) as position,
        min(logged_at) as logged_at,
        arg_min(origin, position) as origin,
        count(*) as repeats,
        count(*) over (partition by run_id) as row_count,
    from messages
    where is_error or severity = 'WARNING'
    group by run_id, severity, message
    qualify row_number() over (
        partition by run_id order by bool_or(is_error) desc, min(position)
    ) <= (select max_rows from row_limit) / 3
)

select
    * replace (brief_trace(message, if(mark is null, 2000, 6000)) as message),
    nullif(run_id in (select run_id from notable where error_lines > 100000), false) as is_cut,
from (
    select run_id, position, logged_at, severity, message, origin, near, mark from placed where near is not null
    union all by name
    select * from problems
)
