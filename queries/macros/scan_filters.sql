-- A scan's PartitionFilters, DataFilters or PushedFilters, without expression ids, or NULL if it has none. Its
-- metadata has them whole, where Spark cuts its description short. Hive and Iceberg have forms of their own.
create macro scan_filters(which, metadata, description) as nullif(coalesce(
    metadata[which],
    regexp_extract(description, case
        when contains(description, which) then which || ': (\[.*?(?:\]|\.\.\.))(?:,? [A-Z]\w+:|$)'
        when which = 'PartitionFilters' then 'Partition Cols: .*\], (\[.*\])$'
        when which = 'PushedFilters' then '\[filters=(.*?)(?:, groupedBy=|\](?: Runtime|$))'
        else '^()'
    end, 1)
).regexp_replace('#\d+L?|^\[|\]$', '', 'g'), '')
