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
    map {
        'cluster_id': fact_cluster_id(platform, clues),
        'cluster_name': fact_cluster_name(platform, clues),
        'project': fact_project(platform, clues),
        'region': fact_region(platform, clues),
        'cloud': fact_cloud(platform, clues),
        'workload': fact_workload(platform, clues),
        'fast_engine': fact_fast_engine(platform, clues),
        'driver_machine': fact_driver_machine(platform, clues),
        'executor_machine': fact_executor_machine(platform, clues),
        'spot': fact_spot(platform, clues),
        'on_demand_nodes': fact_on_demand_nodes(platform, clues),
        'tags': fact_tags(platform, clues),
        'pipeline': fact_pipeline(platform, clues),
        'dbt_model': fact_dbt_model(platform, clues)
    } as facts,
from logged
