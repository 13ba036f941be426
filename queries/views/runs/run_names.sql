-- One row per run, with the recurring job and the owner that it belongs to.
-- cohort: The recurring job: by a rule of the config, else the platform's cohort, the Glue
--   job or the pipeline and task, else the name without its dates, counters and random suffixes.
-- owner: Who pays for it, by the first rule that fits; else unassigned.
with windowed as (
    select
        run_outlines.* exclude (labels),
        run_launchers.* exclude (run_id),
        fact_job_name(platform, settings) as job_name,
        fact_made_up_name(platform, settings, run_name := name) as made_up_name,
    from run_outlines
    inner join run_launchers using (run_id)
),

fits as (
    select
        windowed.run_id,
        naming_rules.subject,
        naming_rules.position,
        coalesce(
            naming_rules.value,
            label_value(windowed.labels, naming_rules.label),
            first_capture(windowed.name, naming_rules.name_pattern),
            first_capture(windowed.creator, naming_rules.creator_pattern),
            first_capture(windowed.project, naming_rules.project_pattern)
        ) as value,
    from windowed
    cross join naming_rules
    where fits_naming_rule(naming_rules, windowed.labels, windowed.name, windowed.creator, windowed.project)
),

ruled as (
    select
        run_id,
        arg_min(value, position) filter (subject = 'owner') as owner,
        arg_min(value, position) filter (subject = 'cohort') as cohort,
    from fits
    group by run_id
)

select
    run_id,
    coalesce(
        ruled.cohort,
        nullif(nullif(platform_runs.cohort, run_id), windowed.name),
        fact_cohort(windowed.platform, windowed.settings, run_name := windowed.name),
        -- A batch with no event log is known by its main file alone, and must join the same cohort.
        if(windowed.pipeline = 'dbt', windowed.dbt_file, null),
        windowed.pipeline || concat('.' || windowed.task, ''),
        stable_name(windowed.job_name),
        if(windowed.made_up_name is not null, coalesce(
            if(dataproc_resource(windowed.app_name) is null, stable_name(windowed.app_name), null),
            parse_filename(platform_runs.main_file)
        ), null),
        stable_name(windowed.name),
        windowed.name
    ) as cohort,
    coalesce(ruled.owner, 'unassigned') as owner,
from windowed
left join ruled using (run_id)
left join platform_runs using (record_id)
