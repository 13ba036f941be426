-- One row per row of advised_nodes that some fix depends on. Where none does, findings need no sizing.
-- lazy
-- empty without: sizing_requests
select * from advised_nodes semi join sizing_requests using (run_id)
