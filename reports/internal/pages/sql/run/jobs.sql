-- One row for each of the failed and the longest jobs of a run.
select
    run_id,
    app_attempt,
    job_id,
    left(coalesce(description, name), 200) as description,
    status,
    submitted_at,
    epoch_ms(coalesce(ended_at, app_ended_at)) - epoch_ms(submitted_at) as duration_ms,
    list_sort(stage_ids)[:20] as stage_ids,
    brief_trace(error_message, 600) as error_message,
    count(*) over (partition by run_id) as row_count,
from paged_apps
inner join jobs using (app_key)
qualify row_number() over (
    partition by run_id order by status = 'failed' desc, duration_ms desc nulls last, app_key, job_id
) <= (select max_rows from report_settings)
order by run_id, app_key, job_id
