-- One row per application, with a number that changes when its rows do, and not when they move to other files.
select app_key, sum(digest) as digest from filed_digests group by app_key
