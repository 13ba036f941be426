-- One row per run, with its status once its driver's log has been heard. The
-- platform's word stands; a clean event log gives way to a crash in the log.
-- per run: outcomes
with judged as (
    select
        run_id,
        status,
        status_basis,
        status_basis is distinct from 'platform' and status <> 'failed'
        -- A session lives on after a cell's error.
        and not is_session(platform)
        and run_id in (select run_id from log_errors where is_fatal) as has_crashed,
    from run_facts
)

select run_id, if(has_crashed, 'failed', status) as status, if(has_crashed, 'logs', status_basis) as status_basis
from judged
