-- One row for each of the functions that a profile found at the end of most stacks.
-- empty without: profile_samples
with summed as (
    select run_id, profile, stack[-1] as function, round(sum(amount), 3) as own_amount from paged_stacks group by all
)

select *, own_amount / sum(own_amount) over (partition by run_id, profile) as own_share
from summed
qualify row_number() over (partition by run_id, profile order by own_amount desc, function) <= 30
order by run_id, profile, own_amount desc, function
