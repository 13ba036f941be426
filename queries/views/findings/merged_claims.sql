-- One row per run and rule that fired, with the savings of all its claims.
-- worst: Its weightiest row of weighed_claims.
-- stage_ids: Every stage that has the problem.
-- wanted_ms: The time that they would save, before the cap at the run's.
-- wanted_usd: The same in money.
-- wanted_share: The share that they would save of what other findings leave of the cost.
with priced as (
    -- Spare memory is a finding only where the job's history and the platform allow a cut.
    select
        weighed_claims.* replace (
            saving_share * if(need = 'less_heap', greatest(1 - new_usd_per_hour / nullif(usd_per_hour, 0), 0), 1)
                as saving_share
        ),
    from weighed_claims
    left join requested_nodes using (run_id, process)
    where need is distinct from 'less_heap' or is_changed and direction = 'down'
),

relevant as (
    select * from priced
    qualify explained_by is null or bool_and(explained_by is not null) over (partition by run_id, rule)
)

select
    run_id,
    rule,
    arg_max(relevant, (is_serious, claimed_ms, -coalesce(stage_id, 0), app_key, evidence)) as worst,
    list_sort(list_distinct(list(stage_id))) as stage_ids,
    bool_or(is_serious) as is_serious,
    sum(saving_ms) as wanted_ms,
    sum(saving_usd) as wanted_usd,
    least(sum(saving_share), 1) as wanted_share,
from relevant
group by run_id, rule
