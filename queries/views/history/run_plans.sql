-- One row per run that has SQL plans.
-- plan_key: The same for runs whose plans have the same steps, but for their literals.
-- per run: claims
select run_id, hash(list_sort(list_distinct(list(shape)))) as plan_key
from run_apps
inner join plan_steps using (app_key)
group by run_id
