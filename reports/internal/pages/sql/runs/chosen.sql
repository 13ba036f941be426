-- One row for each of the $1 runs that get a page. Each reason for a page ranks the
-- runs, and the reasons take turns. Those that other pages point at take more turns.
with reasons as (
    select run_id, fix_rank / 4 as turn from report_fixes
    union all
    select run_id, stage_rank / 2 from worst_stages
    union all
    select run_id, row_number() over (order by last_known_at desc, run_id) / 2 from report_failures
    union all
    select unnest([first_run_id, previous_run_id]), row_number() over (order by changed_at desc, cohort)
    from report_changes
    union all
    select run_id, row_number() over (order by started_at desc, run_id) from report_runs
    union all
    select run_id, row_number() over (order by round(cost_usd, 6) desc nulls last, run_id) from report_runs
    union all
    select run_id, row_number() over (order by started_at desc, run_id)
    from report_runs
    where run_id in (select run_id from run_profiles)
)

select run_id, name
from reasons
inner join report_runs using (run_id)
group by all
order by min(turn), run_id
limit $1
