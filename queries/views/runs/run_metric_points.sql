-- One row per Monitoring point of a run: by the UUID that it names, else by its
-- batch id and time.
-- lazy
-- empty without: metric_points
with assigned as (
    select coalesce(metric_points.platform_run_id, name_periods.run_id) as run_id, metric_points.*
    from metric_points
    left join name_periods
        on metric_points.project = name_periods.project
        and metric_points.region = name_periods.region
        and coalesce(metric_points.batch_id, metric_points.session_id) = name_periods.name
        and metric_points.measured_at >= name_periods.from_at
        and metric_points.measured_at < name_periods.until_at
)

select * from assigned where run_id in (select run_id from run_outlines where is_in_window)
