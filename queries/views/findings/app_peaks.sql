-- One row per application of a run, with the most task slots that it had.
-- peak_slots: The most slots at one time.
-- per run: claims
select app_key, max(slots) as peak_slots from app_moments group by app_key
