-- One row per quantile of the tasks of application $1, stage $2 and attempt $3.
select *, quantile_name(quantile) as quantile_name
from stage_quantiles
where app_key = $1 and stage_id = $2 and attempt = $3 and quantile != 0.05
order by quantile
