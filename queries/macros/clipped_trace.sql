-- An error in about so many characters. A longer one keeps its start and its root: the last cause of a JVM's
-- trace, or else the end, where Python names its exception.
create macro clipped_trace(trace, room) as case
    when length(trace) <= room then trace
    when contains(substr(trace, room // 2), e'\nCaused by: ') then left(trace, room // 2) || e'\n…\nCaused by: '
        || left(string_split(trace, e'\nCaused by: ')[-1], room // 2)
    when contains(trace, e'\nCaused by: ') then left(trace, room) || '…'
    else left(trace, room // 2) || e'\n…\n' || right(trace, room // 2)
end
