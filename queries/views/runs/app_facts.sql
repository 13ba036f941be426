-- One row per application attempt on a cluster, with what its platform's file finds in its log.
-- facts: What is known of the cluster, by the names of the platform's file.
-- per app: settings
with hosts as (
    select app_key, min(host) as host from executors group by app_key
),

logged as (
    select app_key, platform, map_concat(environment, map {'executor_host': hosts.host}, settings) as clues
    from apps
    inner join app_settings using (app_key)
    inner join platforms using (platform)
    left join hosts using (app_key)
    where not is_serverless
)

select
    app_key,
    map_from_entries([
        {key: fact, value: platform_fact(platform, fact, clues)}
        for fact in [
            'cluster_id', 'cluster_name', 'project', 'region', 'cloud', 'workload', 'fast_engine', 'driver_machine',
            'executor_machine', 'spot', 'on_demand_nodes', 'tags', 'pipeline', 'dbt_model'
        ]
    ]) as facts,
from logged
