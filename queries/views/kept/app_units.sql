-- One row per application attempt that was bound, with the key by which a row of another table belongs to it.
-- unit: The attempt.
-- unit_at: When it started.
select app_key as unit, started_at as unit_at, app_key from apps
