-- One row per run whose logs complain of a quota, with the first complaint.
-- per run: outcomes
select run_id, arg_min(message, (logged_at, insert_id)) as message
from run_logs
where regexp_matches(message, 'LACK_OF_QUOTA|Insufficient ''?\w+''? quota')
group by run_id
