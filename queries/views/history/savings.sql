-- One row per warning that went away from a job, with what it promised and what has been saved since.
-- Costs are medians of up to ten successful runs on each side, on one price basis. Warnings that went away together
-- share the saving in proportion to their promises, so the rows can be added up.
-- status: measured; too_few_runs, with under three on either side; or came_back.
-- fixed_at: When the first run without it started.
-- first_run_id: That run.
-- changed_properties: The keys of the properties that differ from those of the run before.
-- what_changed: The change in words, as far as the logs show it.
-- runs_before: The runs with it that are compared.
-- runs_after: The runs without it that are compared.
-- input_ratio: The size of their work after, over that before. The cost before is scaled by it. NULL if unknown.
-- promised_monthly_usd: What the finding promised for a month.
-- measured_monthly_usd: What has been measured; negative if the job costs more. NULL with too few runs, and 0 once
--   the finding has come back.
-- saved_usd: The money saved so far, in the runs without it.
-- promised
with moments as (
    select
        job_key,
        fixed_number,
        greatest(max(first_number), fixed_number - 10, lag(fixed_number) over in_order) as from_number,
        least(min(last_number), fixed_number + 9, lead(fixed_number) over in_order - 1) as until_number,
        sum(promised_run_usd) as all_promised_usd,
        count(*) as fix_count,
        bool_or(reads_less) as reads_less,
    from finding_episodes
    inner join rules using (rule)
    group by job_key, fixed_number
    window in_order as (partition by job_key order by fixed_number)
),

-- Some fixes make a job read less. Its size then shows in what it writes.
compared as (
    select
        moments.*,
        cohort,
        platform,
        max(project) as project,
        count(comparable_usd) filter (run_number < fixed_number) as runs_before,
        count(comparable_usd) filter (run_number >= fixed_number) as runs_after,
        median(comparable_usd) filter (run_number < fixed_number) as before_usd,
        median(comparable_usd) filter (run_number >= fixed_number) as after_usd,
        nullif(median(work_size) filter (run_number >= fixed_number), 0)
        / nullif(median(work_size) filter (run_number < fixed_number), 0) as input_ratio,
        max(run_id) filter (run_number = fixed_number) as first_run_id,
        arg_max(run_id, run_number) filter (run_number < fixed_number and has_event_log) as previous_run_id,
        max(started_at) filter (run_number = fixed_number) as fixed_at,
    from moments
    inner join cohort_history using (job_key)
    left join (select run_id, output_records from run_totals) using (run_id)
    cross join lateral (select if(reads_less, output_records, input_records) as work_size)
    where run_number between from_number and until_number
    group by all
),

sides as (
    select first_run_id, unnest([previous_run_id, first_run_id]) as run_id from compared
),

differences as (
    select first_run_id, list(key order by key) as changed_properties
    from (
        select first_run_id, key
        from sides
        inner join run_properties using (run_id)
        group by all
        having count(*) = 1 or min(value) <> max(value)
    )
    group by first_run_id
),

replanned as (
    select first_run_id from sides inner join run_plans using (run_id) group by all having count(distinct plan_key) > 1
),

cadences as (
    select job_key, monthly_rate(count(*), min(started_at), max(started_at)) as runs_per_month
    from cohort_history
    group by job_key
),

judged as (
    select
        *,
        least(runs_before, runs_after) >= 3 as has_enough,
        if(has_enough, before_usd * coalesce(input_ratio, 1) - after_usd, null)
        * coalesce(promised_run_usd / nullif(all_promised_usd, 0), 1 / fix_count) as run_saving_usd,
    from finding_episodes
    inner join compared using (job_key, fixed_number)
    inner join cadences using (job_key)
    left join differences using (first_run_id)
)

select
    cohort,
    platform,
    rule,
    case when has_come_back then 'came_back' when has_enough then 'measured' else 'too_few_runs' end as status,
    fixed_at,
    first_run_id,
    coalesce(changed_properties, []) as changed_properties,
    coalesce(nullif(concat_ws(
        ' ',
        'Properties changed: ' || array_to_string(changed_properties[:5], ', ') || '.',
        if(first_run_id in (select first_run_id from replanned), 'The plan changed.', null)
    ), ''), 'No property changed, so the change is in the code or the data.') as what_changed,
    runs_before,
    runs_after,
    input_ratio,
    promised_run_usd * runs_per_month as promised_monthly_usd,
    if(has_come_back, 0, run_saving_usd * runs_per_month) as measured_monthly_usd,
    run_saving_usd * (last_number - fixed_number + 1) as saved_usd,
    project,
from judged
order by measured_monthly_usd desc nulls last, fixed_at desc, cohort, job_key, rule
