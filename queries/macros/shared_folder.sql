-- The deepest folder that is, or holds, each of the paths. NULL if they are in different buckets or file systems.
create macro shared_folder(paths) as [
    folder for folder in [left(paths[1], size) for size in generate_series(length(paths[1]))]
    if regexp_matches(folder, '^\w+:/+[^/]')
    and list_bool_and([starts_with(other || '/', folder || '/') for other in paths])
][-1]
