-- The deepest folder that is, or holds, both paths. NULL if they are in different buckets or file systems.
create macro shared_folder(one_path, other_path) as [
    folder for folder in [left(one_path, size) for size in generate_series(length(one_path))]
    if regexp_matches(folder, '^\w+:/+[^/]')
    and starts_with(one_path || '/', folder || '/') and starts_with(other_path || '/', folder || '/')
][-1]
