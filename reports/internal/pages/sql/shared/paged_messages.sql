-- One row per message of a run with a page, if it may be a warning, an error or near an error. Most entries are
-- none of these, and putting them all together would take most of a report's time and memory.
with marked as (
    select
        *,
        log_severity_rank(severity) >= log_severity_rank('ERROR') or regexp_matches(
            coalesce(message, payload, ''), '^(\s|$)|\n\s|Exception|Error|Traceback'
        ) as may_be_error,
    from run_logs
    semi join paged_runs using (run_id)
),

-- A page shows eight messages before an error and four after. The rest is room for lines that came twice.
notable as (
    select *
    from marked
    qualify severity = 'WARNING' or split_id is not null or bool_or(may_be_error) over (
        partition by run_id, log_process(component, log_name, executor_id)
        order by logged_at, insert_id rows between 10 preceding and 18 following
    )
)

select * from messages_in(notable)
