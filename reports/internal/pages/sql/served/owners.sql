-- One row per owner of a run in the window.
select distinct owner from run_facts order by owner
