-- One row per period of a bill, mostly an hour, and the run, cluster or job that it is for.
-- period_id: Identifies the row within this command.
-- billed_usd: Its cost after credits.
-- shuffle_usd: The part of that for disks and shuffle storage.
-- accelerator_usd: The part for accelerators.
-- fee_usd: The part that is a cluster platform's fee or DBUs.
-- has_machines: The bill has reached the period with its rows for cores.
-- has_fee: It has reached the period with the platform's fee or DBUs.
-- vcpu_hours: The vCPU-hours that a cluster was billed for. NULL if the bill does not tell.
-- gb_hours: The same for its memory.
-- dbus: The DBUs that it was billed for.
-- empty without: billing, dbu_usage
with typed as (
    select
        *,
        cluster_id is not null and is_for_cores as is_capacity,
        if(is_capacity, nullif(regexp_extract(sku, '\b[a-z]+\d[a-z0-9-]*\.(\d*x)?large\b'), ''), null) as machine_type,
    from billing_lines
    where coalesce(run_id, cluster_id, job_id) is not null
),

-- AWS bills hours of a machine type, and Google hours of cores and of memory.
sized as (
    select
        typed.*,
        usage_amount / if(contains(usage_unit, 'second'), 3600, 1) as hours,
        hours * coalesce(machine_vcpus, if(is_capacity and regexp_matches(sku, '(?i)\bcore\b|\bCPU cost'), 1, null))
            as vcpu_hours,
        hours * coalesce(machine_gb, if(regexp_matches(sku, '(?i)\bram\b'), 1, null))
        / if(starts_with(usage_unit, 'byte'), 2 ^ 30, 1) as gb_hours,
    from typed
    left join machines_named((select list(distinct machine_type) from typed)) using (machine_type)
)

select
    row_number() over () as period_id,
    run_id,
    cluster_id,
    job_id,
    usage_started_at,
    usage_ended_at,
    coalesce(exact_sum(cost_usd), 0) as billed_usd,
    coalesce(exact_sum(if(part = 'shuffle', cost_usd, 0)), 0) as shuffle_usd,
    coalesce(exact_sum(if(part = 'accelerator', cost_usd, 0)), 0) as accelerator_usd,
    coalesce(exact_sum(if(is_fee, cost_usd, 0)), 0) as fee_usd,
    sum(unconverted_rows) = 0 and bool_or(is_for_cores and not is_fee) as has_machines,
    sum(unconverted_rows) = 0 and bool_or(is_fee) as has_fee,
    -- A fee is charged on the same hours as the machines, so it stands in for them.
    nullif(coalesce(sum(sized.vcpu_hours) filter (not is_fee), sum(sized.vcpu_hours)), 0) as vcpu_hours,
    if(
        bool_or(machine_type is not null and sized.gb_hours is null), null,
        nullif(coalesce(sum(sized.gb_hours) filter (not is_fee), sum(sized.gb_hours)), 0)
    ) as gb_hours,
    nullif(sum(usage_amount) filter (contains(usage_unit, 'DBU')), 0) as dbus,
from sized
group by run_id, cluster_id, job_id, usage_started_at, usage_ended_at
having count(cost_usd) > 0
