-- One name for a scan's paths: all of them, with commas. Where Spark cut the list short, the folder that they share.
create macro name_of_all(given_paths) as [
    if(
        len(paths) > 1 and ends_with(paths[-1], '...'),
        coalesce(shared_folder(paths[1], paths[-2]), list_aggregate(paths[:-2], 'string_agg', ', ')),
        paths.list_distinct().list_sort().list_aggregate('string_agg', ', ')
    )
    for paths in [given_paths]
][1]
