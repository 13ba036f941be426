-- One row per streaming query and group of its micro-batches, at most 200 groups to a query.
-- empty without: stream_batches
with grouped as (
    select
        run_id,
        coalesce(query_name, query_id) as stream,
        stream_batches.*,
        ntile(200) over (partition by run_id, stream order by started_at, batch_id, query_run_id) as group_id,
    from paged_apps
    inner join stream_batches using (app_key)
)

select
    run_id,
    stream,
    min(batch_id) as batch_id,
    count(*) as batch_count,
    min(started_at) as started_at,
    avg(duration_ms) as duration_ms,
    avg(input_rows) as input_rows,
    max(grouped.duration_ms) as longest_ms,
    arg_max(grouped.batch_id, (grouped.duration_ms, -grouped.batch_id)) filter (grouped.duration_ms is not null)
        as longest_id,
    max(grouped.input_rows) as most_rows,
    max(state_bytes) as state_bytes,
from grouped
group by run_id, stream, group_id
order by run_id, stream, group_id
