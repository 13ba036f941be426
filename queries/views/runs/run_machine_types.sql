-- One row per run on a platform whose nodes come in machine types, with the type that it had.
-- is_recorded: The run's record names the type. If not, it is the smallest that has the log's cores or heap:
--   a job may claim more cores than its machine has, but not more heap.
-- empty without: sized
with sized as (
    select
        run_id,
        platform,
        run_outlines.platform_version,
        upper(platform_runs.worker_type) as recorded_type,
        machine_bytes(run_outlines.settings['spark.executor.memory'], 'm') / 2 ^ 20 as set_heap_mib,
        platforms.defaults.executor_cores as default_cores,
    from run_outlines
    inner join platforms using (platform)
    left join platform_runs using (record_id, platform)
    semi join run_places using (run_id)
    where is_sized_by_type
),

seen as (
    select run_id, max(executor_cores) as seen_cores
    from app_runs inner join app_settings using (app_key)
    group by run_id
),

compared as (
    select
        run_id,
        platform_shapes.*,
        coalesce(split_part(recorded_type, '.GRAVITON', 1) = upper(shape), false) as is_recorded,
        coalesce(cores >= coalesce(seen_cores, default_cores) or heap_mib >= set_heap_mib, false) as is_large_enough,
    from sized
    inner join platform_shapes using (platform, platform_version)
    left join seen using (run_id)
)

select * exclude (is_large_enough)
from compared
qualify row_number() over (
    partition by run_id order by is_recorded desc, is_large_enough desc, if(is_large_enough, position, -cores), position
) = 1
