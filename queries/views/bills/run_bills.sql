-- One row per run that a bill has rows for.
-- billed_compute_usd: Its billed cost in compute, after credits.
-- billed_shuffle_usd: Its billed cost in shuffle storage, after credits.
-- billed_accelerator_usd: Its billed cost in accelerators, after credits.
-- billed_fee_usd: The part of billed_compute_usd that is a cluster platform's fee or DBUs.
-- billed_usd: What the bills have for it, after credits, whether or not that is all.
-- has_machines: The bills have rows for cores for all of its time, give or take a minute.
-- has_fee: The same for the platform's fee or DBUs.
-- is_bill_whole: The bills have rows for cores, and for any DBUs, for all of its time, give or take a minute.
-- empty without: billing, dbu_usage
with sums as (
    select
        bill_shares.run_id,
        exact_sum(share * (billed_usd - shuffle_usd - accelerator_usd)) as billed_compute_usd,
        exact_sum(share * shuffle_usd) as billed_shuffle_usd,
        exact_sum(share * accelerator_usd) as billed_accelerator_usd,
        exact_sum(share * fee_usd) as billed_fee_usd,
        sum(if(has_machines, overlap_ms(usage_started_at, usage_ended_at, started_at, ended_at), null)) as machines_ms,
        sum(if(has_fee, overlap_ms(usage_started_at, usage_ended_at, started_at, ended_at), null)) as fee_ms,
    from bill_shares
    inner join bill_periods using (period_id)
    inner join run_outlines on bill_shares.run_id = run_outlines.run_id
    group by all
),

judged as (
    select
        sums.*,
        if(status = 'running', null, coalesce(duration_ms - least(60000, duration_ms / 10), 0)) as needed_ms,
        coalesce(machines_ms >= needed_ms, false) as has_machines,
        coalesce(fee_ms >= needed_ms, false) as has_fee,
        has_machines and (has_fee or len(pricing.tariffs) = 0) as is_bill_whole,
    from sums
    inner join run_outlines using (run_id)
    inner join platforms using (platform)
)

select
    * exclude (machines_ms, fee_ms, needed_ms),
    billed_compute_usd + billed_shuffle_usd + billed_accelerator_usd as billed_usd,
from judged
