-- One row per step of a cohort, with what differs between the runs on either side of it.
-- property_changes: The properties that changed: key, before, after and is_autotuned.
-- added_operators: The plan operators that only the first run of the new level has.
-- removed_operators: Those that only the last run of the old level has.
-- empty without: cohort_steps
with neighbours as (
    select job_key, cohort_steps.run_number, nearby.run_id, nearby.has_event_log, places.place
    from cohort_steps
    cross join (values (-2), (-1), (0), (1)) as places (place)
    inner join cohort_history as nearby using (job_key)
    where nearby.run_number = cohort_steps.run_number + places.place
),

-- A run without its event log shows fewer properties and no plan, which is no change.
comparable as (
    select job_key, run_number, count(distinct has_event_log) filter (place in (-1, 0)) = 1 as is_comparable
    from neighbours
    group by all
),

compared as (
    select
        job_key,
        run_number,
        key,
        max(value) filter (place = -2) as before_that,
        max(value) filter (place = -1) as "before",
        max(value) filter (place = 0) as "after",
        max(value) filter (place = 1) as after_that,
        coalesce(bool_or(is_autotuned) filter (place in (-1, 0)), false) as is_autotuned,
    from run_properties
    inner join neighbours using (run_id)
    group by job_key, run_number, key
),

changed as (
    select
        job_key,
        run_number,
        list(
            {key: key, "before": "before", "after": "after", is_autotuned: is_autotuned} order by key
        ) as property_changes,
    from compared
    inner join comparable using (job_key, run_number)
    where "before" is distinct from "after" and (is_comparable or "before" <> "after")
        -- A value that also differed the run before and the run after differs on every run.
        and (is_autotuned or before_that is not distinct from "before" or after_that is not distinct from "after")
    group by job_key, run_number
),

operators as (
    select
        job_key,
        run_number,
        trim(regexp_replace(name, ' \(\d+\)$| \[.*', '')) as operator,
        bool_or(place = -1) as is_before,
        bool_or(place = 0) as is_after,
    from plan_nodes
    inner join run_apps using (app_key)
    inner join neighbours using (run_id)
    where not regexp_matches(name, '^(WholeStageCodegen|InputAdapter|ColumnarToRow)|QueryStage$')
    group by all
),

replanned as (
    select
        job_key,
        run_number,
        list(operator order by operator) filter (is_after and not is_before) as added_operators,
        list(operator order by operator) filter (is_before and not is_after) as removed_operators,
    from operators
    inner join comparable using (job_key, run_number)
    where is_comparable
    group by job_key, run_number
)

select
    job_key,
    run_number,
    coalesce(property_changes, []) as property_changes,
    coalesce(added_operators, []) as added_operators,
    coalesce(removed_operators, []) as removed_operators,
from cohort_steps
left join changed using (job_key, run_number)
left join replanned using (job_key, run_number)
