-- One row per file and application that has rows in it.
-- digest: The sum of the rows' hashes.
-- per file: summaries
select file_name, app_key, sum(row_hash) as digest from hashed_app_rows group by all
