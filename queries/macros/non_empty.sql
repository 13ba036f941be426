-- A text, or NULL for an empty one. nullif would have DuckDB plan its first argument twice.
create macro non_empty(given_text) as list_filter([given_text], lambda listed: listed <> '')[1]
