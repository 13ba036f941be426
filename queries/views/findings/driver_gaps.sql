-- One row per stretch of time in which an application had task slots and no stage ran.
-- from_ms: When it began, in ms since the epoch.
-- until_ms: When it ended.
-- gap_ms: How much of that time had task slots.
-- stage_before: The stage that ended last before it. NULL at the start.
-- stage_after: The stage that began next. NULL at the end.
-- per run
with gaps as (
    select app_key, min(at_ms) as from_ms, max(at_ms + span_ms) as until_ms, sum(span_ms)::bigint as gap_ms
    from app_moments
    where active_stages = 0 and slots > 0 and span_ms > 0
    group by app_key, started_stages
),

ends as (
    select app_key, until_ms, max(stage_id) as stage_id from stage_spans group by all
),

starts as (
    select app_key, from_ms, min(stage_id) as stage_id from stage_spans group by all
)

select gaps.*, ends.stage_id as stage_before, starts.stage_id as stage_after
from gaps
asof left join ends on gaps.app_key = ends.app_key and gaps.from_ms >= ends.until_ms
asof left join starts on gaps.app_key = starts.app_key and gaps.until_ms <= starts.from_ms
