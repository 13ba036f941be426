-- One row per message that a run's page shows, in time order.
-- empty without: log_entries
select * from paged_messages order by run_id, position, near
