-- One row, with the number of runs in the window, whatever the report's condition.
-- monthly_count: The runs that 30 days have at that rate.
select
    count(*) as run_count,
    count(*) * 30 / greatest(date_diff('day', min(started_at), max(started_at)), 28) as monthly_count,
from run_outlines
where is_in_window
