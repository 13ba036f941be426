-- One row per owner and component that text logs name, with its run and the zone of its clock.
-- owner_id: The application, job run or cluster that the logs name.
-- attempt_id: The attempt that they name.
-- component: driver or executor. A client's driver may keep another time than the cluster.
-- from_at: The row holds for entries from this time. Only a cluster has several rows, one for each run.
-- until_at: It holds for entries before this time.
-- started_at: When the attempt started.
-- ended_at: The last that is known of it. NULL if the lake has only other attempts.
-- utc_offset: How far the logs' clock is ahead of UTC, as the run's own times show.
-- empty without: log_entries
with spans as (
    select
        coalesce(app_id, platform_run_id, cluster_name) as owner_id,
        attempt_id,
        component,
        min(first_at) as stored_at,
        min(first_at) filter (time_basis = 'local') as first_at,
        max(last_at) filter (time_basis = 'local') as last_at,
        min(context_at) as context_at,
    from log_streams
    where origin = 'text_log'
    group by all
),

timed_runs as (
    select
        run_id,
        fact_cluster_id(platform, settings) as cluster_id,
        started_at,
        coalesce(ended_at, started_at + to_milliseconds(duration_ms)) as ended_at,
    from run_outlines
),

lives as (
    select 1 as rank, app_id as owner_id, attempt_id, run_id, started_at, coalesce(ended_at, last_event_at) as ended_at
    from app_lives
    inner join app_runs using (app_key)
    union all by name
    select 2 as rank, run_id as owner_id, run_id, started_at, ended_at from timed_runs
),

-- Two applications can share an id, so the nearest in time is taken.
named as (
    select
        spans.*,
        lives.run_id,
        lives.started_at,
        lives.ended_at,
        coalesce(spans.attempt_id = lives.attempt_id, true) as is_own_attempt,
    from spans
    inner join lives using (owner_id)
    qualify row_number() over (
        partition by owner_id, spans.attempt_id, component
        order by rank, is_own_attempt desc, abs(epoch(stored_at - started_at))::bigint // 86400, started_at desc, run_id
    ) = 1
),

zones as (
    select to_minutes(unnest(range(-720, 841, 60) || [-210, -150, 210, 270, 330, 345, 390, 570, 630])) as utc_offset
),

fits as (
    select
        named.*,
        zones.utc_offset,
        epoch(first_at - utc_offset - started_at) as late_start_s,
        epoch(ended_at - (last_at - utc_offset)) as early_end_s,
        -- The driver logs this line within moments of the application's start.
        abs(epoch(context_at - utc_offset - started_at)) as context_gap_s,
    from named
    cross join zones
),

-- With no such line, the log should lie within the run and, unless it is a part, start or end with it.
zoned as (
    select * from fits
    qualify row_number() over (
        partition by owner_id, attempt_id, component
        order by
            context_gap_s,
            (greatest(-late_start_s, 0) + greatest(-early_end_s, 0))::bigint // 300,
            least(abs(late_start_s), abs(early_end_s)) > 60,
            abs(epoch(utc_offset)),
            utc_offset
    ) = 1
)

select
    owner_id, attempt_id, component, run_id,
    '-infinity'::timestamptz as from_at,
    'infinity'::timestamptz as until_at,
    started_at,
    if(is_own_attempt, greatest(ended_at, last_at - utc_offset + interval 1 millisecond), null) as ended_at,
    utc_offset,
from zoned
union all by name
select
    owner_id, component, run_id,
    -- A cluster logs for some minutes before its application starts.
    if(row_number() over in_turn = 1, '-infinity', started_at - interval 2 minutes) as from_at,
    coalesce(lead(started_at) over in_turn - interval 2 minutes, 'infinity') as until_at,
    started_at,
    ended_at,
from spans
inner join timed_runs on spans.owner_id = timed_runs.cluster_id
window in_turn as (partition by owner_id, component order by started_at, run_id)
