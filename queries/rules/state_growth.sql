-- A stream's state grows without bound.
-- needs: stream_details
-- per run
-- empty without: stream_batches
-- $min_batches = 4: The batches with input that show it.
-- $min_rows = 100000: The rows that the state gains over them.
-- $min_rising_share = 0.9: The share of those batches in which it grows.
with batches as (
    select
        *,
        state_rows - lag(state_rows, 1, 0) over in_order as added_rows,
        ntile(2) over in_order = 2 as is_late,
    from stream_batches
    semi join run_apps using (app_key)
    where input_rows > 0 and state_rows is not null
    window in_order as (partition by app_key, query_run_id order by batch_id)
),

-- State is meant to grow until the watermark first passes.
watermarks as (
    select app_key, max(try_cast(regexp_extract(description, ', ([\w ]+)$', 1) as interval)) as delay
    from plan_operators
    where kind = 'watermark'
    group by app_key
),

growing as (
    select
        app_key,
        coalesce(min(query_name), min(query_id)) as query_name,
        count(*) as batch_count,
        max(started_at) - min(started_at) as span,
        arg_min(state_rows, batch_id) as first_rows,
        arg_max(state_rows, batch_id) as last_rows,
        arg_max(state_bytes, batch_id) as last_bytes,
    from batches
    group by app_key, query_run_id
    having batch_count >= $min_batches and last_rows - first_rows >= $min_rows
        and count(*) filter (added_rows > 0) >= $min_rising_share * batch_count
        and coalesce(sum(state_removed_rows), 0) = 0
        -- State with a fixed set of keys gains less and less for each row.
        and sum(added_rows) filter (is_late) / sum(input_rows) filter (is_late)
        >= 0.5 * (sum(added_rows) filter (not is_late) - first_rows)
        / (sum(input_rows) filter (not is_late) - arg_min(input_rows, batch_id))
),

stateful as (
    select app_key, mode(name) as operator
    from plan_nodes
    semi join growing using (app_key)
    where regexp_matches(name, '^(Streaming(Dedup|Symm)|StateStoreSave|SessionWindowStateStoreSave|.*WithState)')
    group by app_key
)

select
    run_id,
    app_key,
    operator,
    format(
        'The state of {}query {} grew from {} to {} ({}) in {} batches, and none was removed.',
        coalesce(operator || ' in ', ''), query_name, human_count(first_rows), counted(last_rows, 'row'),
        coalesce(human_bytes(last_bytes), 'size unknown'), human_count(batch_count)
    ) as evidence,
    case
        when contains(operator, 'WithState')
            then 'Give the state a timeout, as with `GroupStateTimeout.EventTimeTimeout` '
            || 'and a watermark, and remove it when that fires.'
        when contains(operator, 'Dedup') then 'Add a watermark, and drop duplicates within it: '
            || '`df.withWatermark("event_time", "1 hour").dropDuplicatesWithinWatermark(keys)`. '
            || 'Before Spark 3.5, add the time column to the keys of dropDuplicates.'
        else 'Add a watermark with `df.withWatermark("event_time", "1 hour")`, and put that column in the window or '
            || 'the join condition, so that old state can go.'
    end || ' As it is, the stream will run out of memory or disk. The change needs a new checkpoint.' as fix,
    true as is_serious,
from growing
inner join run_apps using (app_key)
left join watermarks using (app_key)
left join stateful using (app_key)
where delay is null or span > 2 * delay + interval 1 day
