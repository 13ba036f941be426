-- One name for a scan's paths: all of them, with commas. For files, or a list that Spark cut short, their folder.
create macro name_of_all(given_paths) as [
    coalesce(
        if(len(paths) > 1 and regexp_matches(paths[-1], '\.[^/]*$'), shared_folder(list_filter(
            paths, lambda path: not ends_with(path, '...')
        )), null),
        list_filter(paths, lambda path: path <> '...').list_distinct().list_sort().list_aggregate('string_agg', ', ')
    )
    for paths in [given_paths]
][1]
