-- A recurring YARN job runs its driver on the host that submits it.
-- needs: event_log
-- empty without: on_client
-- $min_runs = 3: The runs of its cohort that make it recurring.
with on_client as (
    select distinct run_id
    from app_settings
    inner join run_apps using (app_key)
    inner join apps using (app_key)
    inner join platforms using (platform)
    -- A shell cannot run in cluster mode, and Dataproc's jobs are submitted from the cluster's own master.
    where starts_with(master, 'yarn') and deploy_mode = 'client' and not hosts_client_driver
        and not regexp_matches(coalesce(app_name, ''), '(?i)spark.?shell|^SparkSQL::|zeppelin|thrift')
),

recurring as (
    select run_id, count(*) over (partition by cohort) as cohort_runs from run_facts
)

select
    run_id,
    'This job has run ' || counted(cohort_runs, 'time')
    || ', and its driver runs in client mode, on the host that submits it.' as evidence,
    'Submit it with --deploy-mode cluster, so that the driver''s traffic stays in the cluster and the run outlives '
    || 'that host.' as fix,
    map {'spark.submit.deployMode': 'cluster'} as fix_properties,
from on_client
inner join recurring using (run_id)
where cohort_runs >= $min_runs
