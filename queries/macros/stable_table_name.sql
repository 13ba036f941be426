-- A table's name or path without quotes, and without the partitions, dates and
-- ids that differ from one run to the next.
create macro stable_table_name(given_name) as non_empty(
    (given_name)
    .replace('`', '')
    -- A masked secret is no glob, at which a path would end.
    .regexp_replace('\*+\(redacted\)?', '(redacted)', 'g')
    .regexp_replace('^spark_catalog\.', '')
    .regexp_replace('/(_delta_log|part-\d).*', '')
    -- A path ends at a partition or a glob that only files, numbers and more of its kind follow.
    .regexp_replace('/([^/]+=|\*)[^/]*(/([^/]*([.=*]|[_-]\d)|\d)[^/]*)*/?$', '')
    .regexp_replace('(/[^/=]+=)[^/]*', '\1*', 'g')
    .regexp_replace('[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}', '*', 'gi')
    .regexp_replace('(19|20)\d\d[-_/]?(0[1-9]|1[0-2])[-_/]?(0[1-9]|[12]\d|3[01])([-_/T]?\d{2,6})?', '*', 'g')
    .regexp_replace('(/\*?)+$', '')
)
