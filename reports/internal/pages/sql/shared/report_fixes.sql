-- One row per job and rule: top_fixes for the report's runs.
-- computed once
select
    * exclude (fix_properties) replace (if(is_resolved, 'resolved', severity) as severity),
    property_lines(fix_properties) as fix_lines,
from top_fixes_in((select coalesce(list(run_id), []) from report_runs))
