-- A kind of source that the lake has had has no new data.
-- $feed event_logs|logging|billing|records|monitoring =: Watch this one alone, even if it never had data.
--   Otherwise the first three are watched.
-- $after span = 2d: The age of the newest data at which it fires.
select
    concat_ws(' ', feed, newest_at) as key,
    $now + interval 90 day as clears_before,
    if(
        newest_at is null,
        format('The feed {} has no data in the lake.', feed),
        format(
            'The feed {} has nothing newer than {}, {} ago.', feed, human_time(newest_at),
            human_ms(epoch_ms($now) - epoch_ms(newest_at))
        )
    ) as message,
from feed_times($now)
where coalesce(feed = $feed, feed in ('event_logs', 'logging', 'billing') and newest_at is not null)
    and coalesce(newest_at < $now - $after, true)
order by feed
