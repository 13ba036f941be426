-- One row per period of a bill and run that pays for some of it.
-- share: The run's share of the period. Those of a job's period add up to 1; the rest of a cluster's is idle.
-- empty without: billing, dbu_usage
with shared as (
    select *, coalesce(cluster_id, job_id) as payer from bill_periods where run_id is null
),

payers as (
    select payer, job_id, min(usage_started_at) as first_at, max(usage_ended_at) as last_at from shared group by all
),

-- A job's runs weigh what an hour of each costs at list prices.
job_runs as (
    select
        run_id,
        run_places.project,
        run_places.region,
        run_outlines.started_at,
        run_outlines.started_at + to_milliseconds(greatest(duration_ms, 1)) as ended_at,
        coalesce(
            'applications/' || coalesce(platform_runs.application_id, logged.application_id),
            'job/' || run_outlines.name
        ) as resource,
        coalesce(reported_usd, estimated_usd) / greatest(duration_ms, 1) * 3600000 as usd_per_hour,
    from run_places
    inner join run_outlines using (run_id)
    inner join run_list_costs using (run_id)
    left join platform_runs using (record_id)
    left join (
        select run_id, max(environment['EMR_APPLICATION_ID']) as application_id
        from app_runs inner join apps using (app_key)
        group by run_id
    ) as logged using (run_id)
    where run_places.platform in ('glue', 'emr_serverless') and duration_ms is not null
),

holders as (
    select
        cluster_id as payer, run_id, started_at, ended_at, held_vcpus as vcpus, process_bytes / 2 ^ 30 as gb, dbus,
        compute_usd / nullif(billed_ms, 0) * 3600000 as usd_per_hour,
    from node_estimates
    inner join run_places using (run_id)
    union all by name
    select
        payer, run_id, started_at, ended_at,
        coalesce(nullif(usd_per_hour, 0), avg(nullif(usd_per_hour, 0)) over (partition by payer), 1) as usd_per_hour,
    from job_runs
    inner join payers on resource = regexp_extract(job_id, '(job|applications)/[^/]+$')
    -- Two regions or accounts can each have a job of one name.
    where coalesce(region = nullif(split_part(job_id, ':', 4), ''), true)
        and coalesce(project = nullif(split_part(job_id, ':', 5), ''), true)
),

-- Both sides are cut into hours, so that a node meets only the periods of its own time.
held_hours as (
    select holders.*, unnest(hours_between(greatest(started_at, first_at), least(ended_at, last_at))) as hour
    from holders
    inner join payers using (payer)
),

held as (
    select
        period_id,
        run_id,
        overlap_ms(started_at, ended_at, to_timestamp(hour * 3600), to_timestamp(hour * 3600 + 3600)) / 3600000
            as hours,
        vcpus, gb, dbus, usd_per_hour,
    from held_hours
    inner join (
        select period_id, payer, unnest(hours_between(usage_started_at, usage_ended_at)) as hour from shared
    ) using (payer, hour)
),

-- Where a bill does not give the cluster's size, its DBUs or its dollars have to.
claimed as (
    select
        period_id,
        held.run_id,
        job_id,
        greatest(0, if(job_id is not null, sum(hours * usd_per_hour), coalesce(
            if(vcpu_hours > 0, greatest(sum(hours * vcpus) / vcpu_hours, sum(hours * gb) / gb_hours), null),
            sum(hours * held.dbus) / shared.dbus,
            sum(hours * usd_per_hour) / nullif(billed_usd, 0)
        ))) as claim,
    from held
    inner join shared using (period_id)
    group by period_id, held.run_id, job_id, vcpu_hours, gb_hours, shared.dbus, billed_usd
)

select
    period_id,
    run_id,
    claim / greatest(sum(claim) over (partition by period_id), if(job_id is null, 1, 1e-12)) as share,
from claimed
union all
select period_id, run_id, 1 from bill_periods where run_id is not null
