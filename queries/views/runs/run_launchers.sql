-- One row per run, with its labels and what launched it.
-- labels: Its labels or tags, over those of its cluster.
-- pipeline: The Airflow DAG, Databricks job or dbt project that it ran for; dbt for a Python model, whose project
--   is not logged. NULL if that is unknown, or if it served several: see pipeline_costs.
-- task: The task of that DAG or job, or the dbt model.
-- is_launched_whole: Its launcher started the whole application, and not some of the Spark jobs in it.
-- dbt_file: The main file of a dbt Python model on Dataproc.
with clients as (
    select
        run_id,
        if(count(distinct pipeline) = 1, max(pipeline), null) as pipeline,
        if(count(distinct (pipeline, task)) = 1, max(task), null) as task,
    from run_clients
    where pipeline is not null
    group by run_id
    having sum(share) >= 0.5
),

main_files as (
    select run_id, max(environment['main_file']) as main_file
    from run_apps
    inner join apps using (app_key)
    group by run_id
),

-- Spark may have redacted the tags, which then are no JSON.
tags as (
    select run_id, unnest(try(from_json(facts['tags'], '[{"key": "varchar", "value": "varchar"}]'))) as tag
    from run_places
),

tagged as (
    select
        run_id,
        map_from_entries(list({key: tag.key, value: tag.value} order by tag.key)) as entries,
    from (
        select * from tags where tag.key is not null
        qualify row_number() over (partition by run_id, tag.key order by tag.value) = 1
    )
    group by run_id
),

clues as (
    select
        run_id,
        facts,
        map_concat(cluster_labels.labels, tagged.entries, run_outlines.labels) as labels,
        settings['spark.openlineage.parentJobName'] as parent,
        -- A DAG's id may hold dots too, and then only the root job's name tells where it ends.
        settings['spark.openlineage.rootParentJobName'] as root,
        if(starts_with(parent, root || '.'), root, nullif(split_part(parent, '.', 1), '')) as parent_dag,
        -- dbt gives every Python model's application this name.
        if(app_name = 'smallTest', parse_filename(coalesce(platform_runs.main_file, main_files.main_file)), null)
            as dbt_file,
    from run_outlines
    inner join run_places using (run_id)
    left join cluster_labels using (cluster_id)
    left join tagged using (run_id)
    left join platform_runs using (record_id)
    left join main_files using (run_id)
    where run_outlines.is_in_window
),

launched as (
    select
        *,
        [
            candidate for candidate in [
                {pipeline: labels['airflow-dag-id'], task: labels['airflow-task-id']},
                {pipeline: parent_dag, task: nullif(parent[length(parent_dag) + 2:], '')},
                {pipeline: labels['dag_id'], task: labels['task_id']},
                {pipeline: if(dbt_file is null, null, 'dbt'), task: regexp_replace(dbt_file, '\.py$', '')},
                {pipeline: if(facts['dbt_model'] is null, null, 'dbt'), task: facts['dbt_model']}
            ] if candidate.pipeline is not null
        ][1] as launcher,
    from clues
)

select
    run_id,
    labels,
    coalesce(launcher.pipeline, facts['pipeline'], clients.pipeline) as pipeline,
    if(launcher is null, clients.task, launcher.task) as task,
    launcher is not null as is_launched_whole,
    dbt_file,
from launched
left join clients using (run_id)
