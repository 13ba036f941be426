-- A stream falls behind its source.
-- needs: stream_details
-- per run
-- empty without: stream_batches
-- $recent_batches = 30: The latest batches that are judged.
-- $min_batches = 4: The batches that it takes.
-- $min_busy_share = 0.95: The share of the time in which a batch is running.
-- $min_growth = 2: How many times as large the batches, or the backlog, become.
with recent as (
    select *
    from stream_batches
    semi join run_apps using (app_key)
    where input_rows > 0
    qualify row_number() over (partition by app_key, query_run_id order by batch_id desc) <= $recent_batches
),

thirds as (
    select *, ntile(3) over (partition by app_key, query_run_id order by batch_id) as third from recent
),

compared as (
    select
        app_key,
        coalesce(min(query_name), min(query_id)) as query_name,
        count(*) as batch_count,
        sum(duration_ms) / (max(epoch_ms(started_at) + duration_ms) - min(epoch_ms(started_at))) as busy_share,
        sum(input_rows) * 1000 / sum(duration_ms) as rows_per_second,
        median(duration_ms) filter (third = 1) as early_ms,
        median(duration_ms) filter (third = 3) as late_ms,
        median(input_rows) filter (third = 1) as early_rows,
        median(input_rows) filter (third = 3) as late_rows,
        median(backlog) filter (third = 1) as early_backlog,
        median(backlog) filter (third = 3) as late_backlog,
        -- With no limit on a trigger, the backlog shows as batches that grow.
        late_ms >= $min_growth * early_ms and late_rows >= $min_growth * early_rows as has_growing_batches,
        -- A long backlog need not double to be a problem: it is enough that it gains a batch's worth.
        late_backlog > 0 and late_backlog >= least($min_growth * early_backlog + 1, early_backlog + late_rows)
            as has_growing_backlog,
    from thirds
    group by app_key, query_run_id
)

select
    run_id,
    app_key,
    concat(
        format(
            'Query {} processes {} rows a second, and more than that arrive. ', query_name, human_count(rows_per_second)
        ),
        if(
            has_growing_backlog,
            format('Its backlog grew from {} to {}', human_count(early_backlog), human_count(late_backlog)),
            format(
                'Its batches grew from {} in {} to {} in {}',
                counted(early_rows, 'row'), human_ms(early_ms), human_count(late_rows), human_ms(late_ms)
            )
        ),
        format(' over its last {} batches.', batch_count)
    ) as evidence,
    concat(
        'Make a batch faster: mend this run''s other findings, or add task slots and as many source partitions.',
        if(
            has_growing_backlog,
            ' If a limit on each trigger holds it back, raise that.',
            ' Until then, keep a batch within memory with `.option("maxOffsetsPerTrigger", n)`, or maxFilesPerTrigger.'
        )
    ) as fix,
    true as is_serious,
from compared
inner join run_apps using (app_key)
where batch_count >= $min_batches and (has_growing_backlog or has_growing_batches and busy_share >= $min_busy_share)
