-- A kind of source that the lake has had has no new data.
-- $feed event_logs|logging|billing|records|monitoring =: Watch this one alone, even if it never had data.
--   Otherwise the first three are watched.
-- $after span = 2d: The age of the newest data at which it fires.
select
    concat_ws(' ', feed, newest_at) as key,
    -- Later, the feed may be missing only because a large lake's window has left it behind.
    coalesce(newest_at + $after, $now) + interval 8 week as clears_before,
    if(
        newest_at is null,
        concat('The feed ', feed, ' has no data in the lake', ' since ' || since_at::date, '.'),
        format(
            'The feed {} has nothing newer than {}, {} ago.', feed, human_time(newest_at),
            human_ms(epoch_ms($now) - epoch_ms(newest_at))
        )
    ) as message,
from feed_times($now)
cross join scope
where coalesce(feed = $feed, feed in ('event_logs', 'logging', 'billing') and newest_at is not null)
    and coalesce(newest_at < $now - $after, true)
order by feed
