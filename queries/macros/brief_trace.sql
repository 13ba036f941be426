-- An error to show in about so many characters. The deep frames of a JVM's trace are the first to go.
create macro brief_trace(trace, room) as clipped_trace(
    if(length(trace) > room, regexp_replace(trace, '((?:\n\s+at .*){4})(?:\n\s+at .*)+', e'\\1\n\t…', 'g'), trace),
    room
)
