-- One row per message that a run logged: a log entry, or all entries of one stack
-- trace. Filter it by run_id, since it sorts every line that it is asked for.
-- position: Its place among the run's messages in time order, from 1.
-- logged_at: When its first line was logged.
-- severity: The highest of its lines. An uncaught exception is an ERROR at least,
--   though Dataproc logs it as plain output.
-- message: Its lines, with secrets masked. The payload, for an entry that has no text.
-- line_count: The number of entries that it is made of.
-- is_stack_trace: It has frames of a JVM or Python stack.
-- lazy
with logged as (
    -- A macro's argument does not count as a view that this one reads.
    select * from run_logs
)

select * from messages_in(logged)
