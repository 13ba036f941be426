-- One row per file of plans in all the lake, whatever the window, and name or path of a table that its plans read.
-- read_name: A table may be written by its path and read by its name, so a scan can give both.
-- per file: reads
with scan_names as (
    select distinct names.name
    from (select distinct name from all_hashed_plan_nodes) as names
    inner join plan_names on meaning = 'scan' and regexp_matches(names.name, plan_names.name)
),

scans as (
    select distinct file_name, name, without_ids(description) as description, metadata['Location'] as location
    from all_hashed_plan_nodes
    semi join scan_names using (name)
)

select distinct
    file_name,
    unnest([table_read(name, description, location), table_read('', '', coalesce(location, description))]) as read_name,
from scans
