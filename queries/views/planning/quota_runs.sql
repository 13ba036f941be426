-- One row per run that a quota refused, or kept from scaling up. What such a
-- run wanted and did not get is missing from the peaks.
-- effect: refused or capped.
-- message: What the platform said.
select
    run_id,
    runs.name,
    runs.cohort,
    runs.owner,
    runs.project,
    runs.region,
    runs.started_at,
    if(runs.failure_cause = 'quota', 'refused', 'capped') as effect,
    if(effect = 'refused', coalesce(runs.platform_message, complaints.message), complaints.message) as message,
from runs
left join quota_complaints as complaints using (run_id)
where runs.failure_cause = 'quota' or complaints.message is not null
order by runs.started_at desc, run_id
