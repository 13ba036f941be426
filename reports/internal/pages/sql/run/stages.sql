-- One row for each stage attempt that a run's page lists: in order if they are few,
-- and else those that matter first.
-- is_stand_in: It was skipped, because an earlier stage had written its output. Adaptive execution lists
--   each finished stage again in this way.
-- parent_ids: The stages whose output it read, in place of their stand-ins.
with twinned as (
    select
        *,
        coalesce(max(stage_id) filter (status != 'skipped' and rdd_id is not null) over (
            partition by app_key, rdd_id order by stage_id
        ), stage_id) as writer_id,
    from paged_stages
),

parents as (
    select app_key, child_id as stage_id, list_sort(list(distinct coalesce(writer_id, edges.stage_id))) as writer_ids
    from (select app_key, stage_id as child_id, unnest(parent_ids) as stage_id from twinned) as edges
    left join twinned using (app_key, stage_id)
    group by app_key, child_id
)

select
    run_id,
    app_key,
    app_attempt,
    stage_id,
    stage_attempt,
    stage_id || if(attempt > 0, '.' || attempt, '') as stage_name,
    left(name, 200) as name,
    status,
    rules,
    job_id,
    writer_id != stage_id as is_stand_in,
    writer_ids as parent_ids,
    operators[:12] as operators,
    submitted_at,
    epoch_ms(coalesce(ended_at, app_ended_at)) - epoch_ms(submitted_at) as duration_ms,
    brief_trace(failure_reason, 2000) as failure_reason,
    succeeded_tasks + failed_tasks + killed_tasks as task_count,
    failed_tasks,
    task_ms,
    input_bytes,
    shuffle_read_bytes,
    shuffle_write_bytes,
    output_bytes,
    disk_spill_bytes,
    is_detailed,
    attempt = max(attempt) over (partition by app_key, stage_id) as is_last_attempt,
    count(*) over (partition by run_id) as row_count,
from twinned
left join parents using (app_key, stage_id)
qualify is_detailed or stage_rank <= (select max_rows from report_settings)
order by run_id, row_count > 12 and rules is null, if(row_count > 12, stage_rank, 0), app_key, stage_id, attempt
