-- One row, with the newest run that has an event log, or else the newest.
select run_id from run_facts order by has_event_log desc, started_at desc, run_id limit 1
