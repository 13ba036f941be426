-- One row per period, SKU and thing that is billed, in dollars after credits. No charge is in it twice.
-- usage_started_at: The start of the period, on the hour.
-- usage_ended_at: Its end, on the hour.
-- run_id: The run that its labels or resource name. NULL if the lake knows no such run.
-- cluster_id: The cluster that it is for.
-- job_id: The ARN of the Glue job or EMR Serverless application whose runs share it.
-- labels: A cluster's labels or tags.
-- part: compute, shuffle or accelerator, as told from the SKU's description.
-- is_fee: It is a cluster platform's fee or DBUs, and not the machines.
-- is_for_cores: It pays for cores, and so shows that the bill has reached its period. Traffic and disks do not.
-- cost_usd: Its cost after credits, in those rows that have a price and an exchange rate.
-- unconverted_rows: Billing rows left out of cost_usd for want of a price or an exchange rate.
-- is_dataproc: It is for Dataproc, rather than another service in the same export.
-- is_spark: It is for Dataproc, EMR, Glue or Databricks.
-- empty without: billing, dbu_usage
with exported as (
    select *, 'google' as report from google_charges
    union all by name
    select * from restated_charges
),

priced as (
    select
        * exclude (cost, credits),
        (cost + credits) / if(upper(coalesce(currency, 'USD')) = 'USD', 1, nullif(currency_per_usd, 0)) as cost_usd,
    from exported
    union all by name
    select
        * exclude (workspace, dbus), workspace as project, dbus as usage_amount, 'DBU' as usage_unit,
        'databricks' as platform, 'Databricks' as service, 'databricks' as report,
    from dbu_charges
),

aimed as (
    select
        * exclude (usage_started_at, usage_ended_at, cluster_id),
        date_trunc('hour', usage_started_at) as from_at,
        date_trunc('hour', greatest(usage_ended_at - interval 1 second, usage_started_at)) + interval 1 hour
            as until_at,
        coalesce(
            labels['goog-dataproc-batch-uuid'],
            labels['goog-dataproc-session-uuid'],
            nullif(regexp_extract(labels['goog-dataproc-cluster-name'], '^srvls-(?:batch|session)-(.+)', 1), ''),
            nullif(regexp_extract(resource_id, '/jobruns/(\w+)$', 1), '')
        ) as labelled_id,
        if(labelled_id is null, coalesce(
            cluster_id, labels['goog-dataproc-cluster-uuid'],
            concat(project || '/', '') || labels['goog-dataproc-cluster-name']
        ), null) as named_cluster_id,
        if(regexp_matches(resource_id, '\bjob/[^/]+$|/applications/\w+$'), resource_id, null) as job_id,
        coalesce(labelled_id, named_cluster_id, job_id, concat(project, '/', coalesce(platform, service))) as target,
        named_cluster_id is not null
        and regexp_matches(concat(service, ' ', sku), '(?i)mapreduce|\bemr\b|databricks|dataproc') as is_fee,
    from priced
),

-- Two reports can have one charge, as a Cost and Usage Report and FOCUS do. An hourly one wins over a daily
-- one, and then the newest. A report's part that is much older than the others is left from an earlier delivery.
timed as (
    select *, min(until_at - from_at) over (partition by target, is_fee, from_at::date, report) as grain
    from aimed
),

finest as (
    select * from timed qualify rank() over (
        partition by target, is_fee, from_at::date, coalesce(invoice_month, strftime(from_at, '%Y%m'))
        order by grain > interval 1 hour
    ) = 1
),

newest as (
    select *
    from finest
    window charge as (partition by target, is_fee, from_at, coalesce(invoice_month, strftime(from_at, '%Y%m')))
    qualify report = arg_max(report, (coalesce(exported_at, 'infinity'), report)) over charge
        and (export_path is null or coalesce(exported_at > max(exported_at) over charge - interval 1 hour, true))
),

-- A log that lacks its Dataproc cluster's UUID knows the cluster by its name.
known as (
    select distinct cluster_id from run_places
)

select
    run_outlines.run_id,
    coalesce(by_id.cluster_id, by_project.cluster_id, by_name.cluster_id, named_cluster_id) as cluster_id,
    job_id,
    from_at as usage_started_at,
    until_at as usage_ended_at,
    if(labels['goog-dataproc-cluster-name'] is null and labels['goog-dataproc-cluster-uuid'] is null, newest.platform,
        'dataproc_cluster') as platform,
    service,
    sku,
    newest.project,
    newest.region,
    if(named_cluster_id is null, null, newest.labels) as labels,
    usage_unit,
    case
        when regexp_matches(sku, '(?i)shuffle|storage|disk|\bEBS:') then 'shuffle'
        when regexp_matches(sku, '(?i)accelerator|gpu') then 'accelerator'
        else 'compute'
    end as part,
    is_fee,
    coalesce(service = 'Virtual Machines', false) or coalesce(
        regexp_matches(sku, '(?i)compute|dcu|dpu|dbu|cpu|core|processing unit|usage\b|instance')
        and not regexp_matches(sku, '(?i)network|egress|transfer|shuffle|storage|disk|\bEBS|address'),
        true
    ) as is_for_cores,
    concat(service, sku, map_keys(newest.labels)::varchar).regexp_matches('(?i)dataproc|apache spark') as is_dataproc,
    is_dataproc or newest.platform is not null as is_spark,
    sum(usage_amount) as usage_amount,
    exact_sum(cost_usd) as cost_usd,
    count(*) - count(cost_usd) as unconverted_rows,
from newest
left join (select run_id from run_outlines) as run_outlines on labelled_id = run_outlines.run_id
left join known as by_id on named_cluster_id = by_id.cluster_id
left join known as by_project
    on newest.project || '/' || labels['goog-dataproc-cluster-name'] = by_project.cluster_id
left join known as by_name on labels['goog-dataproc-cluster-name'] = by_name.cluster_id
group by all
