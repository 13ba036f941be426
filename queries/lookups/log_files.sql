-- One row per file with log entries of the runs in table $1.
select distinct file_name as unit
from log_streams as streams
inner join log_placements as placed
    on streams.stream_key = placed.stream_key
    and streams.first_at <= placed.last_at
    and streams.last_at >= placed.first_at
where run_id in (select run_id from query_table($1))
