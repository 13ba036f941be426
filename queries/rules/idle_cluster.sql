-- A cluster is billed for machines that no application holds. The finding is on its latest run.
-- empty without: clusters
-- $min_idle_share = 0.3: The share of its bill that is idle.
-- $min_idle_usd = 1: Its idle cost in the window.
select
    last_run_id as run_id,
    concat(
        format(
            'No application held {} of cluster {}, which is {} of its bill of {}.',
            human_share(idle_usd, billed_usd), coalesce(name, cluster_id), human_usd(idle_usd), human_usd(billed_usd)
        ),
        if(empty_hours > 0, format(
            ' In {} of its {} nothing ran at all.', empty_hours::bigint, counted(billed_hours::bigint, 'billed hour')
        ), '')
    ) as evidence,
    concat_ws(
        ' ',
        if(
            empty_usd >= idle_usd / 2,
            coalesce(advice['auto_termination'], 'Have the cluster end itself when it is idle.'),
            coalesce(advice['cluster_autoscaling'], 'Turn autoscaling on, or use fewer machines.')
        ),
        if(run_facts.tier = 'jobs', null, advice['job_clusters'])
    ) as fix,
    -- The money is no part of any run's cost, so it cannot be a run's saving.
    true as is_serious,
from clusters
inner join platforms using (platform)
inner join (select run_id as last_run_id, tier from run_facts) as run_facts using (last_run_id)
where idle_usd >= $min_idle_usd and idle_usd >= $min_idle_share * billed_usd
