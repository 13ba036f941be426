-- One row per run at which its cohort's duration or cost stepped to a new level
-- and stayed there. A level is the median of up to seven runs, so that a weekly
-- rhythm is no step.
-- measure: cost if that stepped, else duration.
-- step_ratio: The new level over the old.
-- runs_before: The runs that gave the old level.
-- runs_after: The runs that gave the new one.
with measured as (
    select job_key, run_number, 'duration' as measure, ln(duration_ms) as level from cohort_history
    union all
    select job_key, run_number, 'cost', ln(comparable_usd) from cohort_history where comparable_usd > 0
),

around as (
    select
        job_key,
        run_number,
        measure,
        min_runs,
        min_step,
        list_reverse(
            list(level) over (in_order rows between greatest(7, min_runs) preceding and 1 preceding)
        ) as earlier,
        list(level) over (in_order rows between current row and greatest(7, min_runs) - 1 following) as later,
    from measured
    cross join diagnosis_settings
    window in_order as (partition by job_key, measure order by run_number)
),

-- Materialized, or each test below would work out the medians again.
sized as materialized (
    select
        *,
        list_median(later) - list_median(earlier) as step,
        (list_median(later) + list_median(earlier)) / 2 as middle,
    from around
    where len(earlier) >= min_runs and len(later) >= min_runs and abs(exp(step) - 1) >= min_step - 1e-9
),

steps as (
    select
        *,
        list_transform(earlier, lambda level: (level - middle) * step < 0) as are_old,
        list_transform(later, lambda level: (level - middle) * step > 0) as are_new,
    from sized
    where
        -- It begins at this run,
        are_old[1] and are_new[1] and are_new[2]
        -- each side keeps to its level but for an odd run,
        and len(list_filter(are_old, lambda is_old: is_old)) >= greatest(min_runs, 0.8 * len(earlier))
        and len(list_filter(are_new, lambda is_new: is_new)) >= greatest(min_runs, 0.8 * len(later))
        -- and it is no steady drift.
        and (list_median(later[:3]) - list_median(earlier[:3])) / step > 0.6
),

-- Duration and cost may place one step a run or two apart.
distinct_steps as (
    select *
    from steps
    qualify arg_max((run_number, measure), (measure = 'cost', abs(later[1] - earlier[1]), -run_number)) over (
        partition by job_key order by run_number range between 2 preceding and 2 following
    ) = (run_number, measure)
)

select
    job_key,
    run_number,
    measure,
    exp(step) as step_ratio,
    len(earlier) as runs_before,
    len(later) as runs_after,
from distinct_steps
