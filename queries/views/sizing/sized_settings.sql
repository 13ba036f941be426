-- One row per row of advised_properties that the fix of a finding or a failure sets.
-- empty without: sizing_requests
with topics as (
    select run_id, cause, process as topic
    from fix_requests
    inner join advised_nodes using (run_id, process)
    where is_changed and direction = if(need = 'less_heap', 'down', 'up') and need is not null
    union all
    select run_id, cause, 'partitions'
    from fix_requests
    inner join advised_partitions using (run_id)
    where new_partitions <> shuffle_partitions and sign(new_partitions - shuffle_partitions)
        = sign(try_cast(asked_properties['spark.sql.shuffle.partitions'] as bigint) - shuffle_partitions)
)

select run_id, cause, position, key, value, current_value
from topics
semi join sizing_requests using (run_id)
inner join advised_properties as advised using (run_id)
where if(
    advised.topic = topics.topic,
    -- Cores, heap and overhead are given together, since a platform may derive one from another.
    value is distinct from current_value
    or regexp_matches(key, '\.memory(Overhead)?$')
    or ends_with(key, '.cores') and run_id in (select run_id from advised_nodes where has_shapes),
    -- A machine type is set once, under the executors, whichever process needs it.
    topics.topic = 'driver' and advised.topic = 'executor' and not starts_with(key, 'spark.')
)
