-- One row per run whose Spark jobs name who asked for them, and per such client: a Databricks job run's task, or
-- a dbt model. One more row, with no pipeline, has the jobs that name nobody.
-- pipeline: The Databricks job or dbt project.
-- task: The job's task or dbt's model.
-- job_run_id: The Databricks job run.
-- share: Its share of the run's task time.
-- empty without: served
with commented as (
    select app_key, execution_id, dbt_node(description) as query_node from sql_executions where query_node is not null
),

marked as (
    select
        app_key,
        job_id,
        coalesce(dbt_node(description), query_node) as node,
        'job-' || launcher['spark.databricks.job.id'] as databricks_job,
        coalesce(databricks_job, split_part(node, '.', 2)) as pipeline,
        if(databricks_job is null, regexp_replace(node, '^([^.]*\.){2}', ''), launcher['spark.databricks.job.taskKey'])
            as task,
        coalesce(launcher['spark.databricks.job.parentRunId'], launcher['spark.databricks.job.runId']) as job_run_id,
    from jobs
    left join commented using (app_key, execution_id)
),

served as (
    select run_id, app_key from run_apps where app_key in (select app_key from marked where pipeline is not null)
),

work as (
    select app_key, job_id, sum(task_ms) as task_ms from stages semi join served using (app_key) group by all
)

select
    run_id,
    pipeline,
    task,
    job_run_id,
    sum(coalesce(task_ms, 0) + 1) / sum(sum(coalesce(task_ms, 0) + 1)) over (partition by run_id) as share,
from marked
inner join served using (app_key)
left join work using (app_key, job_id)
group by run_id, pipeline, task, job_run_id
