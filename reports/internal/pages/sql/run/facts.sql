-- One row per run that has a page.
with logged as (
    select run_id, list_sort(list(distinct app_id))[:3] as app_ids
    from paged_apps
    group by run_id
),

links as (
    select run_id, list(link_text order by position) as link_texts, list(url order by position) as link_urls
    from run_links
    semi join paged_runs using (run_id)
    group by run_id
)

select
    report_runs.* exclude (labels),
    property_lines(report_runs.labels) as label_lines,
    logged.app_ids,
    run_totals.* exclude (run_id),
    run_cores.busy_share,
    -- In local mode there is no executor, and the master says how many cores the driver has.
    if(is_local_mode(report_runs.platform), '', counted(app_settings.driver_cores, 'core') || ', ')
    || human_bytes(app_settings.driver_heap_bytes) || ' heap' as driver_shape,
    if(is_local_mode(report_runs.platform), null, counted(app_settings.executor_cores, 'core') || ', ')
    || human_bytes(app_settings.executor_heap_bytes) || ' heap' as executor_shape,
    links.link_texts,
    links.link_urls,
    platform_runs.main_file,
    platform_runs.arguments,
from report_runs
inner join paged_runs using (run_id)
left join logged using (run_id)
left join links using (run_id)
left join run_totals using (run_id)
left join run_cores using (run_id)
left join main_apps using (run_id)
left join app_settings using (app_key)
left join platform_runs on report_runs.record_id = platform_runs.record_id
order by run_id
