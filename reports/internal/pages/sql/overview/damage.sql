-- One row, with the damage that bears on the report's figures.
-- run_count: Its runs whose event log is damaged or has gaps.
-- file_count: Damaged files that belong to no one run, and are new enough to tell of the window.
with damaged as (
    select app_key, modified_at from sources where status in ('partial', 'failed')
)

select
    (
        select count(*) from report_runs
        where has_gaps or run_id in (select run_id from run_apps semi join damaged using (app_key))
    ) as run_count,
    count(*) as file_count,
from damaged
cross join report_settings
where app_key is null and coalesce(modified_at >= window_start_at, true)
