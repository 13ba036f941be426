-- One row per name by which an engine or a connector calls something that the plan rules read.
-- subject: operator, metric, or timer for a metric that times an operator without its inputs.
-- meaning: The kind of operator, or the column that the metric fills.
-- name: A regular expression for an operator's name, or a metric's name. The first that fits counts.
-- position: Its turn.
select *, row_number() over () as position
from (values
    ('operator', 'cache_scan', 'InMemoryTableScan'),
    ('operator', 'local_scan', '^(LocalTableScan|Scan (ExistingRDD|OneRowRelation)|Range)'),
    ('operator', 'scan', '^(Gpu|Photon|Comet|CometNative|Batch|Hive|HiveTable|FileSource)?Scan(Transformer)?\b'),
    ('operator', 'scan', '^Photon\w*Scan\b'),
    ('operator', 'write', 'InsertInto|SaveInto|AsSelect|^(AppendData|Overwrite|ReplaceData|WriteDelta)'),
    ('operator', 'write', 'WriteIntoDelta|(MergeInto|Update|Delete)(HoodieTable)?Command'),
    ('operator', 'python', 'EvalPython|In(Pandas|Arrow)|Arrow\w*Python'),
    ('operator', 'product', 'CartesianProduct|NestedLoopJoin'),
    ('operator', 'shuffle_join', 'SortMergeJoin|ShuffledHashJoin'),
    ('operator', 'join', 'Join'),
    ('operator', 'generate', 'Generate'),
    ('operator', 'aggregate', 'Aggregate|^Photon(Grouping)?Agg'),
    ('operator', 'window', 'Window$|^Photon\w*Window'),
    ('operator', 'filter', '^(Gpu|Photon|Comet)?Filter'),
    ('operator', 'shuffle', '^(Exchange|GpuColumnarExchange|Comet\w*Exchange|PhotonShuffleExchangeSink)$'),
    ('operator', 'coalesce', '^(Gpu|Comet)?Coalesce$'),
    ('operator', 'watermark', 'EventTimeWatermark'),

    -- Spark's file sources, which Delta and Hudi read and write through.
    ('metric', 'files', 'number of files read'),
    ('metric', 'files', 'number of written files'),
    ('metric', 'size_bytes', 'size of files read'),
    ('metric', 'size_bytes', 'written output'),
    ('metric', 'partitions', 'number of partitions read'),
    ('metric', 'partitions', 'number of dynamic part'),
    ('metric', 'scan_ms', 'scan time'),
    -- Spark's shuffles and Python workers.
    ('metric', 'output_rows', 'shuffle records written'),
    ('metric', 'size_bytes', 'data size'),
    ('metric', 'write_ns', 'shuffle write time'),
    ('metric', 'python_ms', 'time to run Python workers'),
    -- Iceberg.
    ('metric', 'files', 'number of result data files'),
    ('metric', 'size_bytes', 'total data file size (bytes)'),
    -- Delta's commands.
    ('metric', 'files', 'number of files added to target'),
    ('metric', 'size_bytes', 'number of target bytes added'),
    -- BigQuery.
    ('metric', 'output_rows', 'number of BQ rows read'),
    ('metric', 'size_bytes', 'number of BQ bytes read'),
    -- Photon.
    ('metric', 'files', 'files read'),
    ('metric', 'partitions', 'partitions read'),
    ('metric', 'size_bytes', 'num uncompressed bytes written'),
    ('metric', 'write_ns', 'total time spent producing shuffle files'),

    -- Photon and RAPIDS time every operator, and Spark only three.
    ('timer', 'timed_ms', 'exclusive time'),
    ('timer', 'timed_ms', 'op time'),
    ('timer', 'timed_ms', 'scan time'),
    ('timer', 'timed_ms', 'sort time'),
    ('timer', 'timed_ms', 'shuffle write time')
) as listed (subject, meaning, name)
