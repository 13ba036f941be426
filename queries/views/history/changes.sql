-- One row per lasting step in a job's duration or cost. A job is a cohort in one project and on one platform.
-- Figures are medians of the successful runs on each side.
-- kind: regression, growth (the input grew as well), improvement or shrinkage (the input fell as well).
-- first_run_id: The run where it began.
-- previous_run_id: The last successful run before that.
-- changed_at: When the first run started.
-- duration_before_ms: The duration before.
-- duration_after_ms: The duration after.
-- cost_before_usd: The cost before, on the cohort's one price basis.
-- cost_after_usd: The cost after, on the same basis.
-- input_before_bytes: The bytes read before.
-- input_after_bytes: The bytes read after.
-- input_before_records: The records read before.
-- input_after_records: The records read after.
-- monthly_change_usd: What it adds to a month's cost; negative for a saving.
-- changed_properties: The keys of the properties that changed.
-- runtime_before: The runtime version before, else the Spark version.
-- runtime_after: The same after.
-- summary: The change in words.
-- promised
-- empty without: cohort_steps
with spans as (
    select *, unnest(range(run_number - runs_before, run_number + runs_after)) as nearby_number from cohort_steps
),

levels as (
    select
        spans.job_key,
        cohort,
        platform,
        max(project) as project,
        spans.run_number,
        spans.measure,
        spans.step_ratio,
        spans.runs_before,
        spans.runs_after,
        max(run_id) filter (nearby_number = spans.run_number) as first_run_id,
        max(run_id) filter (nearby_number = spans.run_number - 1) as previous_run_id,
        max(started_at) filter (nearby_number = spans.run_number) as changed_at,
        max(coalesce(runtime_version, spark_version)) filter (nearby_number = spans.run_number - 1) as runtime_before,
        max(coalesce(runtime_version, spark_version)) filter (nearby_number = spans.run_number) as runtime_after,
        (median(duration_ms) filter (nearby_number < spans.run_number))::bigint as duration_before_ms,
        (median(duration_ms) filter (nearby_number >= spans.run_number))::bigint as duration_after_ms,
        median(comparable_usd) filter (nearby_number < spans.run_number) as cost_before_usd,
        median(comparable_usd) filter (nearby_number >= spans.run_number) as cost_after_usd,
        (median(input_bytes) filter (nearby_number < spans.run_number))::bigint as input_before_bytes,
        (median(input_bytes) filter (nearby_number >= spans.run_number))::bigint as input_after_bytes,
        (median(input_records) filter (nearby_number < spans.run_number))::bigint as input_before_records,
        (median(input_records) filter (nearby_number >= spans.run_number))::bigint as input_after_records,
    from spans
    inner join cohort_history
        on spans.job_key = cohort_history.job_key
        and spans.nearby_number = cohort_history.run_number
    group by all
),

judged as (
    select
        *,
        greatest(
            input_after_bytes / nullif(input_before_bytes, 0), input_after_records / nullif(input_before_records, 0)
        ) as input_ratio,
        case
            -- The input must account for half of the step, counted in doublings.
            when step_ratio < 1 then if(input_ratio <= sqrt(step_ratio), 'shrinkage', 'improvement')
            when input_ratio >= sqrt(step_ratio) then 'growth'
            else 'regression'
        end as kind,
        list_transform(property_changes, lambda change: change.key) as changed_properties,
    from levels
    inner join step_differences using (job_key, run_number)
),

cadences as (
    select job_key, monthly_rate(count(*), min(started_at), max(started_at)) as runs_per_month
    from run_facts
    group by job_key
)

select
    cohort,
    kind,
    first_run_id,
    previous_run_id,
    changed_at,
    measure,
    step_ratio,
    runs_before,
    runs_after,
    duration_before_ms,
    duration_after_ms,
    cost_before_usd,
    cost_after_usd,
    input_before_bytes,
    input_after_bytes,
    input_before_records,
    input_after_records,
    (cost_after_usd - cost_before_usd) * runs_per_month as monthly_change_usd,
    changed_properties,
    property_changes,
    runtime_before,
    runtime_after,
    added_operators,
    removed_operators,
    concat(
        format('A run went from {} to {}', human_ms(duration_before_ms), human_ms(duration_after_ms)),
        format(' and from {} to {}', human_usd(cost_before_usd), human_usd(cost_after_usd)),
        case
            when input_ratio is null then '; how much it reads is unknown.'
            when abs(input_ratio - 1) < 0.05 then ', on the same amount of input.'
            else format(', on {:.2f} times the input.', input_ratio)
        end,
        if(
            runtime_before <> runtime_after,
            format(' The runtime went from {} to {}.', runtime_before, runtime_after), ''
        ),
        ' Changed: ' || nullif(array_to_string(list_transform(property_changes[:4], lambda change: concat(
            change.key, ' from ', left(coalesce(change."before", 'unset'), 40), ' to ',
            left(coalesce(change."after", 'unset'), 40),
            if(change.is_autotuned, ' (by autotuning)', '')
        )), ', '), '') || if(len(property_changes) > 4, format(' and {} more.', len(property_changes) - 4), '.'),
        ' The plan gained ' || nullif(array_to_string(added_operators[:4], ', '), '') || '.',
        ' The plan lost ' || nullif(array_to_string(removed_operators[:4], ', '), '') || '.'
    ) as summary,
    platform,
    project,
    job_key,
from judged
left join cadences using (job_key)
order by changed_at desc, cohort, job_key
