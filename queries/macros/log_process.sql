-- The process that logged an entry, as pages name it. The log's name stands in for a missing component.
create macro log_process(component, log_name, executor_id) as concat_ws(
    ' ', coalesce(component, regexp_extract(log_name, '[^/]*$')), nullif(executor_id, 'driver')
)
