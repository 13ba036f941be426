-- The name of the table that a scan reads, by the first pattern that fits. Else that of its paths, or NULL.
create macro table_read(operator_name, description, location) as list_filter([
    -- Hive, and Delta, Hudi or files in a catalog
    regexp_extract_all(operator_name, '^\w*Scan [a-zA-Z-]+ ([\w.`]+)$', 1),
    regexp_extract_all(description, 'JDBCRelation\((.+?)\) \[numPartitions', 1),
    regexp_extract_all(description, '(?:BigQueryRelation|Reading table )\[([^\]]+)\]', 1),
    -- Hudi's own relations, which the table's name follows
    regexp_extract_all(operator_name, '^\w*Scan .*Relation.*[) ] ?(\w+(?:\.\w+)+)$', 1),
    regexp_extract(
        coalesce(location, description), 'FileIndex(?:\(\d+ paths\))? ?\[([^,\]]+(?:, (?:\w+:/[^,\]]*|\.\.\.))*)', 1
    ).string_split(', '),
    -- Iceberg and other sources of version 2, from Spark 3.4 and before it
    regexp_extract_all(description, '^\w*BatchScan ([\w.`-]+)(?:\[|$)', 1),
    regexp_extract_all(description, '^\w*BatchScan\[[^\]]*\] (\w+(?:\.[\w`-]+)+) [\[(]', 1)
], lambda found: found[1] <> '')[1]
.list_transform(lambda found: stable_table_name(found)).name_of_all()
