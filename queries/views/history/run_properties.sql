-- One row per property of a run, without those that differ on every run. What
-- its last query had set wins over its main application's log, and that over its record.
-- is_autotuned: Dataproc's autotuning set it.
-- autotuning_reason: Why it did.
-- per run: outcomes
-- promised
with records as (
    select
        run_facts.run_id,
        platform_runs.properties,
        platform_runs.autotuned_properties,
        platform_runs.autotuning_reasons,
    from run_facts
    inner join platform_runs using (record_id)
),

session_settings as (
    select run_id, arg_max(modified_configs, execution_id) as configs
    from sql_executions
    inner join main_apps using (app_key)
    group by run_id
),

stated as (
    select run_id, unnest(map_keys(configs)) as key, unnest(map_values(configs)) as value, 1 as precedence
    from session_settings
    union all
    select run_id, key, value, 2 from properties inner join main_apps using (app_key)
    union all
    select run_id, unnest(map_keys(autotuned_properties)), unnest(map_values(autotuned_properties)), 3 from records
    union all
    select run_id, unnest(map_keys(records.properties)), unnest(map_values(records.properties)), 4 from records
),

settled as (
    select run_id, key, arg_min(value, precedence) as value
    from stated
    where not is_volatile_property(key)
    group by run_id, key
)

select
    run_id,
    key,
    value,
    coalesce(records.autotuned_properties[key] = value, false) as is_autotuned,
    if(is_autotuned, records.autotuning_reasons[key], null) as autotuning_reason,
from settled
left join records using (run_id)
