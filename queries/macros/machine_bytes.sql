-- The bytes of a process's memory or disk, as spark_bytes reads them. NULL past 64 TiB,
-- which no machine has and which would overflow the sums over a fleet.
create macro machine_bytes(size_text, bare_unit) as
[bytes for bytes in [spark_bytes(size_text, bare_unit)] if bytes <= 1::bigint << 46][1]
