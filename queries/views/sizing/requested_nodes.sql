-- One row per row of advised_nodes for a run in sizing_requests. With no such run, findings need no sizing.
-- lazy
-- empty without: sizing_requests
select * from advised_nodes semi join sizing_requests using (run_id)
