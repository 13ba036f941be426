-- One row per run with a claim or a failure whose fix depends on the sizing.
with requests as (
    select run_id, need, fix_properties from weighed_claims where explained_by is null or need is not null
    union all
    select run_id, need, asked_properties from failure_proofs
)

select distinct run_id
from requests
where need is not null
    or map_contains(fix_properties, 'spark.sql.shuffle.partitions')
    or list_has_any(map_keys(fix_properties), (select list(key) from spark_properties where takes_memory))
