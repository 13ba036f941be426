-- The monthly statements by owner, cohort, project, region, platform, creator, cluster, pipeline, task or
-- a label; "label:owner" is the label of that name. Its columns are those of
-- chargeback, with charged_to for owner. run_ids, if given, keeps to those runs, and to the idle
-- time of clusters that had no other run in the month.
create macro chargeback_by(dimension, run_ids := null) as table
with keyed as (
    -- Decimals give the same total however the rows are grouped.
    select *, cost_usd::decimal(28, 10) * 100 as cents from charges_by(dimension, run_ids := run_ids)
),

lines as (
    select
        month,
        charged_to,
        line_kind,
        count(distinct run_id) as runs,
        count(distinct run_id) filter (cents is null) as unpriced_runs,
        coalesce(sum(cents), 0) as line_cents,
        coalesce(sum(cents) filter (cost_basis = 'billed'), 0) / nullif(line_cents, 0) as billed_share,
        coalesce(sum(cents) filter (cost_basis = 'reported'), 0) / nullif(line_cents, 0) as reported_share,
        coalesce(sum(cents) filter (cost_basis = 'estimated'), 0) / nullif(line_cents, 0) as estimated_share,
    from keyed
    group by month, charged_to, line_kind
),

-- Every line is rounded down, and the cents that the total then lacks go to the largest remainders.
ranked as (
    select
        *,
        round(sum(line_cents) over same_month) - sum(floor(line_cents)) over same_month as spare_cents,
        row_number() over (same_month order by line_cents - floor(line_cents) desc, line_kind, charged_to) as turn,
        line_cents / nullif(sum(line_cents) over same_month, 0) as share,
    from lines
    window same_month as (partition by month)
)

select
    month,
    charged_to,
    line_kind as kind,
    runs,
    unpriced_runs,
    ((floor(line_cents) + (turn <= spare_cents)::int)::bigint * 0.01)::decimal(18, 2) as amount_usd,
    share,
    billed_share,
    reported_share,
    estimated_share,
from ranked
order by month, line_kind <> 'assigned', line_kind, line_cents desc, charged_to
