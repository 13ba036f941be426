-- A join shuffles both sides, though one is small enough to broadcast.
-- needs: sql_plans
-- symptom of: skew, row_explosion
-- per run
-- $max_small_bytes = 10485760: The size of the small side.
-- $min_ratio = 10: How many times as large the other side is.
-- $max_bytes_against_huge = 104857600: The size of the small side against a huge one.
-- $huge_ratio = 1000: How many times as large a huge side is.
with joins as (
    select
        *,
        right_bytes <= left_bytes as is_right_small,
        least(left_bytes, right_bytes) as small_bytes,
        greatest(left_bytes, right_bytes) as large_bytes,
        left_write_ms + right_write_ms as write_ms,
    from operator_inputs
    where kind = 'shuffle_join' and left_bytes > 0 and right_bytes > 0
)

select
    run_id,
    app_key,
    stage_id,
    stage_attempt,
    joins.execution_id,
    joins.node_id,
    joins.operator,
    format(
        '{} in stage {} shuffled {} to join it with only {}.', joins.operator, stage_id, human_bytes(large_bytes),
        human_bytes(small_bytes)
    ) as evidence,
    'Broadcast the ' || if(is_right_small, 'right', 'left')
    || ' side: give it a broadcast() hint, which needs no statistics. {change}' as fix,
    map {'spark.sql.autoBroadcastJoinThreshold': spark_size(greatest(2 * small_bytes, 10 << 20))} as fix_properties,
    (coalesce(write_ms, 0) + coalesce(fetch_wait_ms, 0)) / slots as saving_ms,
from joins
inner join stage_facts using (app_key, stage_id)
where stage_attempt = 0
    and (
        small_bytes <= $max_small_bytes and large_bytes >= $min_ratio * small_bytes
        or small_bytes <= $max_bytes_against_huge and large_bytes >= $huge_ratio * small_bytes
    )
    -- The side whose every row an outer join keeps cannot be broadcast.
    and regexp_matches(
        description,
        if(is_right_small, '\b(Inner|Cross|Left(Outer|Semi|Anti)|ExistenceJoin)\b', '\b(Inner|Cross|RightOuter)\b')
    )
