-- A run's name without what differs from one run of a job to the next. NULL if
-- nothing else is left.
create macro stable_name(run_name) as non_empty(
    (run_name)
    -- UUIDs
    .regexp_replace('[-_ .:/]*[0-9a-f]{8}([-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}', '', 'gi')
    -- dates, with any time after them
    .regexp_replace(
        '(^|[-_ .:/=]+|([a-z(\[]))(19|20)\d\d[-_/.]?(0[1-9]|1[0-2])[-_/.]?(0[1-9]|[12]\d|3[01])([-_t :.+]?\d+z?)*'
        || '($|[^0-9a-z])',
        '\2\7', 'gi')
    -- dates with the year last, and the second date of a range
    .regexp_replace('[-_ .:/=]+[0-3]?\d[-/.][0-3]?\d[-/.](19|20)\d\d([-_t :.+]\d+z?)*($|[^0-9a-z])', '\3', 'gi')
    .regexp_replace('([(\[])[-_ ,.:/]*((19|20)\d\d[-_/.]?\d\d[-_/.]?\d\d([-_t :.+]?\d+z?)*)?([)\]])', '\1\5', 'gi')
    -- epoch times
    .regexp_replace('[-_ .:]*\d{9,}($|[^0-9a-z])', '\1', 'gi')
    -- counters and random suffixes at the end: numbers, hex, or letters between digits
    -- (but not db2s3, where 2 is a word)
    .regexp_replace(
        '([-_ .:#]+(\d+|[0-9a-f]{6,}|([a-z0-9]*[013-9]|([a-z0-9]*\d[a-z]*|[a-z]?)2)[a-z]+\d[a-z0-9]*))+$'
        || '|\s*(\(\d*\)|\[\d*\])$', '', 'i')
    .trim('-_ .:/')
)
