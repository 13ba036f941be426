-- A time span for people to read, such as 4 min 10 s.
create macro human_ms(span_ms) as [
    case
        when abs(ms) < 999.5 then printf('%d ms', ms::bigint)
        when abs(ms) < 9950 then printf('%.1f s', ms / 1000)
        when abs(ms) < 59500 then printf('%d s', (ms / 1000)::bigint)
        when abs(ms) < 3599500
            then printf('%d min %d s', (ms / 1000)::bigint // 60, abs((ms / 1000)::bigint) % 60)
        else printf('%d h %d min', (ms / 60000)::bigint // 60, abs((ms / 60000)::bigint) % 60)
    end
    for ms in [span_ms]
][1]
