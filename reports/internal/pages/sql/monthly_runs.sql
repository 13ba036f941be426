-- One row, with the runs that 30 days have at the window's rate, whatever the report's condition.
select count(*) * 30 / greatest(date_diff('day', min(started_at), max(started_at)), 28) as run_count
from run_facts
