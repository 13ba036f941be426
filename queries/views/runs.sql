-- One row per thing that is billed: a batch, session or job run, else an
-- application with all its attempts.
-- failure_cause: Why it failed or was stopped at its time limit; see run_failures. NULL if it did not.
-- accelerator_usd: The part of cost_usd for accelerators.
-- read_bytes: What it read from sources. NULL with no event log, or where sources count only records.
-- written_bytes: What it wrote to its outputs. NULL with no event log.
-- shuffled_bytes: What it shuffled. NULL with no event log.
-- promised
with outcomes as materialized (
    -- Joined apart from the sort, as on a large lake the two would not fit in memory together.
    select run_id, status, status_basis, failure_cause, input_bytes, output_bytes, shuffle_write_bytes
    from run_outcomes
    left join (select run_id, failure_cause from first_causes) using (run_id)
    left join run_totals using (run_id)
)

select
    run_facts.* replace (outcomes.status as status, outcomes.status_basis as status_basis),
    outcomes.failure_cause,
    outcomes.input_bytes as read_bytes,
    outcomes.output_bytes as written_bytes,
    outcomes.shuffle_write_bytes as shuffled_bytes,
from run_facts
inner join outcomes using (run_id)
order by run_facts.started_at, run_id
