-- One row for each of the heaviest call stacks of a profile, and one for all the others.
-- empty without: profile_samples
with ranked as (
    select
        *,
        row_number() over (
            partition by run_id, profile order by amount desc, stack
        ) <= (select max_rows from report_settings) as is_kept,
    from paged_stacks
)

select run_id, profile, unit, if(is_kept, stack, ['(lighter stacks)']) as frames, sum(amount) as amount
from ranked
group by all
order by all
