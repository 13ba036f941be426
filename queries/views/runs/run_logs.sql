-- One row per log entry of a run: by the UUID that it names, else by its batch id and time, else by the id of its
-- job on a cluster. A text log's entries have their times in UTC here.
-- lazy
-- per run
-- promised
-- empty without: log_entries
select
    placed.run_id,
    entry.* replace (
        -- The last words of a log, if they have no time, were printed as the process ended.
        coalesce(greatest(
            case entry.time_basis
                when 'local' then entry.logged_at - placed.utc_offset
                when 'none' then placed.started_at
                else entry.logged_at
            end,
            if(entry.ends_log, placed.ended_at, null)
        ), entry.logged_at) as logged_at
    ),
from log_entries as entry
inner join log_placements as placed
    on log_stream_of(entry) = placed.stream_key and entry.logged_at between placed.first_at and placed.last_at
