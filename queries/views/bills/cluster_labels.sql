-- One row per cluster that has a bill, with what the bill says of it.
-- name: Its name, where a tag gives it.
-- labels: The latest value of each of its labels or tags, but for those that the cloud sets itself.
-- empty without: billing, dbu_usage
with tags as (
    select cluster_id, usage_started_at, unnest(map_entries(labels), recursive := true)
    from billing_lines
    where cluster_id is not null
),

latest as (
    select cluster_id, key, arg_max(value, (usage_started_at, value)) as value from tags group by cluster_id, key
),

labelled as (
    select
        cluster_id,
        map_from_entries(
            list({key: key, value: value} order by key) filter (not regexp_matches(key, '^(aws[:_]|goog-)'))
        ) as labels,
        max(value) filter (key in ('goog-dataproc-cluster-name', 'ClusterName', 'cluster_name')) as name,
    from latest
    group by cluster_id
)

select cluster_id, max(platform) as platform, max(project) as project, max(region) as region, name, labelled.labels
from billing_lines
left join labelled using (cluster_id)
where cluster_id is not null
group by all
