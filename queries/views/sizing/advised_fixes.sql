-- One row per row of fix_requests, with the properties that make its fix.
-- change: The change in words, which takes the place of {change} in the fix. Empty if there is none.
-- fix_properties: The Spark properties to set, valid on the run's platform. Empty if the fix lies elsewhere.
with settings as (
    select
        run_id,
        cause,
        map(
            list(key order by position, key) filter (contains(key, '.')),
            list(value order by position, key) filter (contains(key, '.'))
        ) as fix_properties,
        string_agg(concat(key, ' to ', value, ' (now ' || current_value || ')'), ', ' order by position, key)
        filter (value is distinct from current_value) as changes,
        bool_or(is_sizing) as is_sized,
    from fix_settings
    group by run_id, cause
)

select
    run_id,
    cause,
    concat_ws(
        ' ',
        'Set ' || changes || '.',
        case
            when need not in ('more_heap', 'more_overhead') or need is null then null
            when is_short then concat_ws(
                ' ',
                format('The {} is at the largest node that it can have, so it must hold less.', process),
                platform_advice(platform, 'more_memory')
            )
            when is_sized is not true then coalesce(
                platform_advice(platform, 'more_memory'),
                format('Raise spark.{}.{}.', process, if(need = 'more_heap', 'memory', 'memoryOverhead'))
            )
        end
    ) as change,
    known_entries(settings.fix_properties) as fix_properties,
from fix_requests
inner join run_facts using (run_id)
left join settings using (run_id, cause)
left join requested_nodes using (run_id, process)
