-- The rows of run_messages for a table of some rows of run_logs.
create macro messages_in(entries) as table
with counted as (
    select
        run_id, logged_at, insert_id, severity, log_name, component, node, executor_id, origin,
        is_whole, split_id, split_index,
        coalesce(message, payload, '') as line,
        count(*) over (partition by run_id, log_name, origin) as origin_lines
    from query_table(entries)
    -- A file with no times in it is dated anew when it grows.
    qualify origin = 'logging'
        or row_number() over (partition by run_id, origin, insert_id order by logged_at desc) = 1
),

-- The driver's output may have come from Cloud Logging and from its file; the fuller one is shown.
chosen as (
    select * from counted
    qualify origin = arg_max(origin, (origin_lines, origin)) over (partition by run_id, log_name)
        and (is_whole or not bool_or(is_whole) over (partition by run_id, split_id))
),

neighboured as (
    select
        *,
        row_number() over stream as line_number,
        lag(line) over stream as line_before,
        lag(severity) over stream as severity_before,
        epoch_us(logged_at) - lag(epoch_us(logged_at)) over stream as pause_us,
        coalesce(split_id = lag(split_id) over stream, false) as continues_piece
    from chosen
    window stream as (
        partition by run_id, log_name, component, node, executor_id
        order by logged_at, coalesce(split_id, insert_id), split_index
    )
),

marked as (
    select
        *,
        continues_piece or coalesce(pause_us <= 5000000 and case
            when regexp_matches(line, '^(\s|$|Caused by: |Suppressed: |: [\w.$]+(Exception|Error)|\) \[duplicate'
                || '|(Driver stacktrace|Serialization stack|JVM stacktrace):'
                || '|During handling of the above|The above exception was)')
                then true
            when starts_with(line, 'Traceback (most recent call last)')
                then regexp_matches(line_before, '(:|below\.)\s*$')
            -- An exception's name ends a Python stack, and follows the line that logs a JVM's.
            when regexp_matches(line, '^[\w.$]*(Exception|Error|Exit|Interrupt|Throwable)(:|$)')
                then starts_with(line_before, '  ')
                    or severity_before in ('WARNING', 'ERROR', 'CRITICAL') and not starts_with(line_before, e'\t')
        end, false) as continues
    from neighboured
),

numbered as (
    select
        *,
        max(line_number) filter (not continues) over in_order as first_line,
        not continues and not lead(continues, 1, false) over in_order as is_alone
    from marked
    window in_order as (partition by run_id, log_name, component, node, executor_id order by line_number)
),

-- Most messages have one line and need no list. An ordered aggregate would hold a buffer for each of the others.
joined as (
    select
        run_id, log_name, component, node, executor_id, first_line, logged_at, insert_id, severity,
        line as message,
        1::bigint as line_count
    from numbered
    where is_alone
    union all by name
    select
        run_id, log_name, component, node, executor_id, first_line,
        min(logged_at) as logged_at,
        arg_min(insert_id, line_number) as insert_id,
        arg_max(severity, log_severity_rank(severity)) as severity,
        array_to_string([
            part.text for part in list_sort(list(
                {number: line_number, text: if(continues and not continues_piece, chr(10), '') || line}
            ))
        ], '') as message,
        count(*) as line_count
    from numbered
    where not is_alone
    group by all
)

select
    run_id,
    logged_at,
    row_number() over (partition by run_id order by logged_at, insert_id, log_name, node, first_line) as position,
    case
        when log_severity_rank(severity) < log_severity_rank('ERROR')
            and regexp_matches(message, '^(Traceback \(most recent|Exception in thread )') then 'ERROR'
        else severity
    end as severity,
    log_name,
    component,
    node,
    executor_id,
    message,
    line_count,
    regexp_matches(message, '(?m)^\s+(at [\w$.]+.*\(|File ".*", line \d)') as is_stack_trace
from joined
