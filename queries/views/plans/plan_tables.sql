-- One row per operator that reads or writes a table.
-- table_name: The table's name in the catalog, else its path without partitions and dates. NULL if the plan has none.
with known_paths as (
    -- An operator that gives both a table's name and its path names that path wherever else it is met.
    select path as target, min(found.target) as known_name
    from plan_targets as found
    where path <> found.target and not contains(path, '...')
    group by path
    having count(distinct found.target) = 1
)

select
    app_key,
    execution_id,
    node_id,
    access,
    -- BigQuery's connector writes through a temporary folder.
    if(contains(target, '/.spark-bigquery-'), null, coalesce(known_name, target)) as table_name,
from plan_targets as found
left join known_paths using (target)
