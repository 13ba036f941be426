-- One row per run that failed or was stopped at its time limit, with the proof, and the fix before it is sized.
-- message: The line that names the error, without Spark's wrapping; of nested errors, the deepest.
--   For an unknown cause, it has all the lines of that message.
-- pattern: The message, with <id> and <n> for what differs from run to run.
-- proof_lines: The lines of the error that show the cause.
-- user_file: The user's own file that is deepest in the stack trace.
-- user_line: The line in that file.
-- can_retry_help: The same job may succeed if it runs again. NULL if unknown.
-- process: driver or executor, whichever failed.
-- need: more_heap or more_overhead, if the process ran out of memory.
-- asked_properties: The Spark properties that its signature proposes.
-- per run: outcomes
-- empty without: first_causes
with frames as (
    select
        run_id,
        arg_min(user_frame(clues.error_text), (clues.error_text <> first_causes.error_text, clues.failed_at)) as frame,
    from failure_clues as clues
    inner join first_causes using (run_id, position)
    where clues.is_fatal or clues.error_text = first_causes.error_text
    group by run_id
),

split as (
    select
        first_causes.*,
        failure_signatures.* exclude (position, signature, failure_cause, process),
        frames.frame,
        regexp_extract_all(error_text, '[^\r\n]*\S[^\r\n]*') as error_lines,
        list_filter(
            error_lines, lambda line: not regexp_matches(line, '^\s+(at|raise|except|File|Suppressed:) |^\t+Caused by')
        ) as prose_lines,
        list_filter(prose_lines, lambda line: regexp_matches(line, failure_signatures.pattern)) as matching_lines,
    from first_causes
    left join failure_signatures using (position)
    left join frames using (run_id)
),

-- Java prints the deepest of nested errors last, and Python first.
located as (
    select
        *,
        first_traceback(error_text) as root_text,
        list_position(error_lines, coalesce(
            list_filter(matching_lines, lambda line: contains(root_text, line))[-1],
            matching_lines[-1],
            list_filter(prose_lines, lambda line: regexp_matches(line, '\w(Error|Exception):|\[[A-Z_.]{6,}\] '))[-1],
            prose_lines[1]
        )) as message_from,
        -- The message goes on up to a stack frame, another error or a query plan.
        message_from - 1 + list_position(list_transform(
            error_lines[message_from + 1:message_from + 40],
            lambda line: regexp_matches(line, '^\s+at |^[\s:]*\+- |^''?[A-Z]\w+ \[|^\d\d[\d/-]+[ T]\d\d:'
                || '|^\s*(Caused by|Suppressed|\w+ stacktrace|Traceback|File "|During handling|The above exception)')
        ) || [true], true) as message_until,
    from split
),

worded as (
    select
        *,
        list_transform(error_lines, lambda line, number: if(
            number = 1 or number between message_from and message_until
            or regexp_matches(line, '^Caused by|object not serializable')
            or contains(line, frame.file) and regexp_matches(line, '\b' || frame.line || '\b'),
            excerpt(trim(line, ' ' || chr(9)), coalesce(pattern, '$^')), null
        )) as shown_lines,
        regexp_replace(
            shown_lines[message_from],
            '^(.*Lost task \S+ in stage \S+ \([^)]*\)( \([^)]*\))?: |Caused by: |Exception in thread "[^"]*" |: )', ''
        ) as message_line,
        if(
            failure_cause = 'unknown' or ends_with(message_line, ':'),
            array_to_string([message_line] || shown_lines[message_from + 1:message_until], chr(10)),
            message_line
        ) as message,
        nullif(regexp_extract(error_text, coalesce(detail_pattern, '()'), 1), '') as detail,
        coalesce(replace(fix, '{detail}', left(detail, 300)), regexp_replace(fix, ' ?\{detail\}', '', 'g'))
            as filled_fix,
    from located
)

select
    run_id,
    worded.failure_cause,
    signature,
    source,
    failed_at,
    message,
    message_pattern(coalesce(left(message_line, 500), 'No message')) as pattern,
    -- A trace repeats its causes. Of a long chain, the message and the first few are enough.
    coalesce(list_filter(
        shown_lines,
        lambda line, number: number = list_position(shown_lines, line) and line is not null
        and (number between message_from and message_until or list_count(shown_lines[:number]) <= 8)
    ), []) as proof_lines,
    frame.file as user_file,
    try_cast(coalesce(frame.line, first_capture(error_text, 'Failed Line Number: (\d+)')) as bigint) as user_line,
    filled_fix || case
        when worded.failure_cause <> 'ttl_exceeded' then ''
        when has_event_log then ' Its findings and longest stages show where the time went.'
        else ' It has no event log; set spark.eventLog.enabled to see where the time goes.'
    end as fix,
    can_retry_help,
    case worded.failure_cause when 'driver_oom' then 'driver' when 'executor_oom' then 'executor' else process end
        as process,
    'more_' || raised_memory as need,
    map(fix_keys, fix_values) as asked_properties,
from worded
inner join run_facts using (run_id)
