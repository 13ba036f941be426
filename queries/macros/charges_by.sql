-- The rows of charges, each with the line of a statement that it falls to: charged_to, and line_kind for the
-- kind of chargeback. The arguments are those of chargeback_by.
create macro charges_by(dimension, run_ids := null) as table
with marked as (
    select *, run_ids is null or run_id in (select unnest(run_ids::varchar[])) as is_kept from charges
),

kept as (
    select * exclude (is_kept)
    from marked
    qualify is_kept or kind = 'idle' and bool_and(is_kept) filter (kind = 'run') over (partition by cluster_id, month)
)

select
    *,
    if(kind <> 'unattributed', nullif(case dimension
        when 'owner' then nullif(owner, 'unassigned')
        when 'cohort' then cohort
        when 'project' then project
        when 'region' then region
        when 'platform' then platform
        when 'creator' then creator
        -- A label of one of these names says more than a log does.
        when 'cluster' then coalesce(labels['cluster'], cluster_id)
        when 'pipeline' then coalesce(labels['pipeline'], pipeline)
        when 'task' then coalesce(labels['task'], pipeline || concat('.' || task, ''))
        else label_value(labels, regexp_replace(dimension, '^label:', ''))
    end, ''), null) as charged_to,
    case when charged_to is not null then 'assigned' when kind = 'run' then 'unassigned' else kind end as line_kind,
from kept
