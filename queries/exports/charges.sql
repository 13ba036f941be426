-- One row per sum of money spent, on the day that it is charged to.
select *, charged_on as day from charges
