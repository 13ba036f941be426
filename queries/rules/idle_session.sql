-- An interactive session is paid for, at premium prices, while it runs nothing.
-- needs: event_log
-- per run
-- empty without: session_pauses
-- $idle_ttl_ms = 600000: The idle TTL that the fix sets. Only the part of a pause beyond it is saved.
with spans as (
    select run_id, idle_at, coalesce(woken_at, started_at + to_milliseconds(duration_ms)) as until_at
    from session_pauses
    inner join run_facts using (run_id)
    where epoch_ms(until_at) - epoch_ms(idle_at) > $idle_ttl_ms
),

pauses as (
    select
        run_id,
        epoch_ms(until_at) - epoch_ms(idle_at) as pause_ms,
        sum(usd_per_hour * epoch(least(until_at, ended_at) - greatest(idle_at, started_at)) / 3600) as pause_usd,
    from spans
    inner join run_nodes using (run_id)
    where started_at < until_at and ended_at > idle_at
    group by run_id, idle_at, until_at
),

totals as (
    select
        run_id,
        count(*) as pause_count,
        sum(pause_ms) as idle_ms,
        max(pause_ms) as longest_ms,
        sum(pause_usd * (1 - $idle_ttl_ms / pause_ms)) as avoidable_usd,
    from pauses
    group by run_id
)

select
    run_id,
    concat(
        format(
            'The session ran nothing for {} of its {}, in {}; the longest was {}.',
            human_ms(idle_ms), human_ms(greatest(duration_ms, idle_ms)),
            counted(pause_count, 'long pause'), human_ms(longest_ms)
        ),
        ' Its idle TTL was ' || human_ms(platform_runs.idle_ttl_ms) || '.'
    ) as evidence,
    format(
        'Create sessions with an idle TTL of {}s (idleTtl in the session template), and run finished work as a batch '
        || 'at standard prices.',
        ($idle_ttl_ms / 1000)::bigint
    ) as fix,
    avoidable_usd as saving_usd,
from totals
inner join run_facts using (run_id)
left join platform_runs using (record_id)
