-- One row per UTC day that has a run or a charge, and that does not begin before the window.
select day
from (select started_at::date as day from runs union select charged_on from charges)
cross join scope
where day >= coalesce(since_at, '-infinity')
order by day
