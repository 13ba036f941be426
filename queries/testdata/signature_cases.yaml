# For each signature, in their order: an error that it must match, a like one that it must not, and words of its fix.
# TASK: stands for the words with which Spark reports a task's last failure.
- signature: ttl_exceeded
  fires: "Cancelling batch as ttl exceeded"
  nearly: "KeyError: 'ttl'"
- signature: compute_quota
  fires: "Insufficient 'DISKS_TOTAL_GB' quota. Requested 1200.0"
  nearly: "ValueError: insufficient quota of samples"
  fix_has: "DISKS_TOTAL_GB"
- signature: zone_stockout
  fires: "The zone does not have enough resources available"
  nearly: "ValueError: not enough values"
- signature: concurrent_runs
  fires: "ConcurrentRunsExceededException: Concurrent runs exceeded"
  nearly: "ConcurrentModificationException"
- signature: capacity_limit
  fires: "Worker could not be allocated as the application has exceeded maximumCapacity settings: [cpu: 16 vCPU]"
  nearly: "ValueError: maximum capacity"
- signature: no_addresses
  fires: "Insufficient free IP addresses in the subnetwork"
  nearly: "ValueError: bad IP addresses"
- signature: private_google_access
  fires: "Subnetwork 'a' does not support Private Google Access"
  nearly: "TypeError: does not support item assignment"
- signature: no_route_to_storage
  fires: "VPC S3 endpoint validation failed for SubnetId: subnet-1"
  nearly: "ValueError: endpoint validation failed"
- signature: workers_unreachable
  fires: "Timed out waiting for at least 1 worker(s) registered"
  nearly: "TimeoutError: Timed out waiting for the lock"
- signature: driver_never_started
  fires: "Driver compute node failed to initialize for batch in 600 seconds"
  nearly: "RuntimeError: model failed to initialize"
- signature: agent_lost
  fires: "Task was not acquired"
  nearly: "RuntimeError: lock was not acquired"
- signature: resource_manager_api
  fires: "Failed to get secure tag key"
  nearly: "KeyError: 'tag'"
- signature: image_not_pulled
  fires: "Failed to pull container image: repo/etl:9"
  nearly: "ValueError: cannot identify image file"
- signature: container_too_large
  fires: "IllegalArgumentException: Required executor memory (20480), overhead (2048 MB) is above the max threshold (12288 MB) of this cluster"
  nearly: "ValueError: above the threshold"
- signature: broadcast_too_large
  fires: "java.lang.OutOfMemoryError: Not enough memory to build and broadcast the table"
  nearly: "ValueError: could not broadcast input array"
- signature: broadcast_timeout
  fires: "SparkException: Could not execute broadcast in 300 secs."
  nearly: "TimeoutException: Futures timed out after [300 seconds]"
- signature: result_too_large
  fires: "Total size of results (1025 MiB) is bigger than spark.driver.maxResultSize"
  nearly: "KeyError: spark.driver.maxResultSize"
- signature: task_too_large
  fires: "Serialized task 3:4 was 250906987 bytes, which exceeds max allowed: spark.rpc.message.maxSize (134217728 bytes)."
  nearly: "KeyError: spark.rpc.message.maxSize"
- signature: block_too_large
  fires: "FetchFailedException: Too large frame: 2624680416"
  nearly: "FetchFailedException: Failed to connect"
  fix_has: "partitions"
- signature: value_too_large
  fires: "TASK: IllegalArgumentException: Cannot grow BufferHolder by size 32 because the size after growing exceeds size limitation 2147483632"
  nearly: "ValueError: size exceeds 10"
- signature: plan_too_large
  fires: "java.lang.StackOverflowError"
  nearly: "OverflowError: int too large"
- signature: kryo_buffer
  fires: "TASK: SparkException: Kryo serialization failed: Buffer overflow"
  nearly: "java.nio.BufferOverflowException"
- signature: not_serializable
  fires: "SparkException: Task not serializable\nCaused by: java.io.NotSerializableException: shop.Db$Link"
  nearly: "TypeError: Object of type date is not JSON serializable"
  fix_has: "class shop.Db$Link serializable"
- signature: python_mismatch
  fires: "TASK: RuntimeError: Python in worker has different version 3.8 than that in driver 3.9"
  nearly: "RuntimeError: file has different version"
- signature: not_picklable
  fires: "PicklingError: Could not serialize object: TypeError: cannot pickle '_thread.lock' object"
  nearly: "UnpicklingError: invalid load key"
  fix_has: "'_thread.lock'"
- signature: disk_full
  fires: "TASK: java.io.IOException: No space left on device"
  nearly: "TASK: java.io.IOException: Stream closed"
- signature: executor_preempted
  fires: "TASK: ExecutorLostFailure Reason: Container released on a *lost* node"
  nearly: "TASK: ExecutorLostFailure Reason: worker lost"
- signature: off_heap_full
  fires: "TASK: GlutenException: OutOfMemoryException: Not enough spark off-heap execution memory."
  nearly: "TASK: java.lang.OutOfMemoryError: Java heap space"
  fix_has: "spark.memory.offHeap.size"
- signature: gpu_memory_full
  fires: "TASK: RuntimeError: CUDA out of memory."
  nearly: "TASK: RuntimeError: CUDA driver is missing"
- signature: oom_while_reducing
  fires: "TASK: java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.spark.storage.ShuffleBlockFetcherIterator.next(S.scala:1)"
  nearly: "TASK: java.lang.OutOfMemoryError: Java heap space"
  fix_has: "48m to 12m"
- signature: executor_native_memory
  fires: "TASK: java.lang.OutOfMemoryError: Direct buffer memory"
  nearly: "TASK: java.lang.OutOfMemoryError: Java heap space"
  fix_has: "memoryOverhead"
- signature: executor_heap
  fires: "TASK: ExecutorLostFailure Reason: Command exited with code 52"
  nearly: "TASK: ExecutorLostFailure Reason: Command exited with code 520"
  fix_has: "spark.executor.memory"
- signature: executor_killed_for_memory
  fires: "TASK: ExecutorLostFailure Reason: Command exited with code 137"
  nearly: "TASK: ExecutorLostFailure Reason: Container exited with a non-zero exit code 143"
  fix_has: "spark.executor.memoryOverhead"
- signature: python_worker_crashed
  fires: "TASK: SparkException: Python worker exited unexpectedly (crashed)"
  nearly: "TASK: PythonException: ValueError: crashed"
- signature: driver_native_memory
  fires: "java.lang.OutOfMemoryError: Metaspace"
  nearly: "java.lang.OutOfMemoryError: Java heap space"
- signature: driver_heap
  fires: "java.lang.OutOfMemoryError: Java heap space"
  nearly: "TASK: java.lang.OutOfMemoryError: GC overhead limit exceeded"
  fix_has: "spark.driver.memory"
- signature: driver_killed
  fires: "Driver received SIGTERM/SIGKILL signal and exited with 137 code"
  nearly: "ValueError: row 137"
- signature: native_crash
  fires: "TASK: ExecutorLostFailure Reason: Command exited with code 134"
  nearly: "TASK: ExecutorLostFailure Reason: Command exited with code 1340"
- signature: executor_stalled
  fires: "TASK: ExecutorLostFailure Reason: Executor heartbeat timed out after 130000 ms"
  nearly: "TimeoutError: heartbeat"
- signature: executor_lost
  fires: "TASK: ExecutorLostFailure Reason: Remote RPC client disassociated"
  nearly: "TASK: ExecutorLostFailure Reason: Command exited with code 52"
- signature: checkpoint_block_lost
  fires: "TASK: SparkException: Checkpoint block rdd_4_1 not found!"
  nearly: "ValueError: checkpoint not found"
- signature: leftover_file
  fires: "TASK: org.apache.hadoop.fs.FileAlreadyExistsException: part-00021"
  nearly: "org.apache.hadoop.mapred.FileAlreadyExistsException: Output directory gs://out already exists"
- signature: served_by_dead_executor
  fires: "MetadataFetchFailedException: Missing an output location for shuffle 0"
  nearly: "FetchFailedException: Failed to connect"
- signature: fetch_failed
  fires: "FetchFailedException: Failed to connect\nCaused by: java.net.ConnectException: Connection refused"
  nearly: "FetchError: no rows"
  fix_has: "maxRetries to 60"
- signature: write_conflict
  fires: "io.delta.exceptions.ConcurrentAppendException: Files were added by a concurrent update."
  nearly: "java.util.ConcurrentModificationException"
- signature: shared_output_folder
  fires: "java.io.FileNotFoundException: File gs://out/_temporary/0 does not exist"
  nearly: "java.io.FileNotFoundException: File gs://in/temporary does not exist"
- signature: input_changed
  fires: "TASK: java.io.FileNotFoundException: gs://in/part-1\nIt is possible the underlying files have been updated."
  nearly: "java.io.FileNotFoundException: gs://in/part-1"
  fix_has: "replaced"
- signature: missing_argument
  fires: "GlueArgumentError: the following arguments are required: --day, --JOB_NAME"
  nearly: "TypeError: f() missing 1 required positional argument: 'day'"
  fix_has: "--day, --JOB_NAME to"
- signature: bigquery_bucket
  fires: "IllegalArgumentException: Either temporary or persistent GCS bucket must be set"
  nearly: "IllegalArgumentException: bucket"
- signature: library_mismatch
  fires: "ValueError: numpy.dtype size changed, may indicate binary incompatibility."
  nearly: "AttributeError: 'DataFrame' object has no attribute 'amt'"
- signature: missing_module
  fires: "ModuleNotFoundError: No module named 'pandas'"
  nearly: "AttributeError: module 'pandas' has no attribute 'x'"
  fix_has: "'pandas'"
- signature: package_not_installed
  fires: "java.lang.RuntimeException: [unresolved dependency: io.delta#delta-spark;9: not found]"
  nearly: "ValueError: unresolved name"
- signature: missing_connector
  fires: "ClassNotFoundException: Failed to find data source: bigquery. Please find packages"
  nearly: "ValueError: bad data source"
  fix_has: "connector bigquery to"
- signature: jar_mismatch
  fires: "TASK: java.io.InvalidClassException: a.B; local class incompatible: stream classdesc serialVersionUID = 1"
  nearly: "java.lang.ClassNotFoundException: a.B"
- signature: missing_class
  fires: "java.lang.ClassNotFoundException: org.postgresql.Driver"
  nearly: "NoClassDefFoundError: Could not initialize class shop.Config"
  fix_has: "org.postgresql.Driver"
- signature: missing_extension
  fires: "[DELTA_CONFIGURE_SPARK_SESSION_WITH_EXTENSION_AND_CATALOG] This Delta operation requires"
  nearly: "[DELTA_OPERATION_NOT_ALLOWED] Operation not allowed"
- signature: storage_throttled
  fires: "TASK: AmazonS3Exception: Please reduce your request rate. (Status Code: 503; Error Code: SlowDown)"
  nearly: "ValueError: slow query"
- signature: connection_pool
  fires: "TASK: SdkClientException: Unable to execute HTTP request: Timeout waiting for connection from pool"
  nearly: "TimeoutError: waiting for the pool"
- signature: database_connections
  fires: "TASK: PSQLException: FATAL: sorry, too many clients already"
  nearly: "ValueError: too many values to unpack"
- signature: open_files
  fires: "TASK: java.io.FileNotFoundException: /tmp/a (Too many open files)"
  nearly: "java.io.FileNotFoundException: /tmp/a"
- signature: storage_api_quota
  fires: "StatusRuntimeException: RESOURCE_EXHAUSTED"
  nearly: "StatusRuntimeException: INTERNAL"
- signature: service_throttled
  fires: "AWSGlueException: Rate exceeded (Status Code: 400; Error Code: ThrottlingException)"
  nearly: "ValueError: rate must be positive"
- signature: read_session_expired
  fires: "TASK: StatusRuntimeException: FAILED_PRECONDITION: there was an error operating on 'streams/T1': session expired at 2026-12-25"
  nearly: "KeyError: 'session'"
- signature: credentials_expired
  fires: "TASK: AmazonS3Exception: The provided token has expired. (Status Code: 400; Error Code: ExpiredToken)"
  nearly: "ValueError: unexpected token"
- signature: credentials_missing
  fires: "NoAuthWithAWSException: No AWS Credentials provided by SimpleAWSCredentialsProvider"
  nearly: "KeyError: 'credentials'"
- signature: login_refused
  fires: "TASK: SQLServerException: Login failed for user 'etl'."
  nearly: "KeyError: 'login'"
- signature: bigquery_read_session
  fires: "PERMISSION_DENIED: the user does not have 'bigquery.readsessions.create' permission"
  nearly: "PERMISSION_DENIED: bigquery.tables.get"
- signature: permission_denied
  fires: "403 Forbidden: etl does not have storage.objects.list access"
  nearly: "ValueError: 403 rows"
  fix_has: "storage.objects.list"
- signature: certificate
  fires: "javax.net.ssl.SSLHandshakeException: PKIX path building failed"
  nearly: "KeyError: 'certificate'"
- signature: stream_data_gone
  fires: "IllegalStateException: Partition a-0's offset was changed from 9 to 2. Some data may have been missed."
  nearly: "ValueError: offset out of range"
- signature: stream_checkpoint
  fires: "StateSchemaNotCompatible: Provided schema doesn't match to the schema for existing state!"
  nearly: "ValueError: schema not compatible"
- signature: stream_source_changed
  fires: "[DELTA_SCHEMA_CHANGED] The source differs"
  nearly: "[DELTA_SCHEMA_NOT_SET] Table schema is not set."
- signature: kafka_metadata
  fires: "TASK: org.apache.kafka.common.errors.TimeoutException: Topic clicks not present in metadata after 60000 ms."
  nearly: "KeyError: 'metadata'"
- signature: record_too_large
  fires: "TASK: RecordTooLargeException: The message is 2000000 bytes"
  nearly: "ValueError: record too large"
- signature: corrupt_file
  fires: "TASK: java.lang.RuntimeException: gs://in/a.csv is not a Parquet file. Expected magic number at tail"
  nearly: "ValueError: not a file"
- signature: file_schema_mismatch
  fires: "TASK: QueryExecutionException: Parquet column cannot be converted in file gs://in/a. Expected: int, Found: INT64"
  nearly: "ValueError: column cannot be converted"
- signature: block_missing
  fires: "TASK: BlockMissingException: Could not obtain block"
  nearly: "KeyError: 'block'"
- signature: output_exists
  fires: "AnalysisException: path gs://out/day=1 already exists."
  nearly: "AnalysisException: Column a already exists"
- signature: empty_input
  fires: "AnalysisException: Unable to infer schema for Parquet. It must be specified manually."
  nearly: "TypeError: Can not infer schema for type: <class 'str'>"
- signature: malformed_path
  fires: "java.lang.IllegalArgumentException: Wrong FS: gs://in/a, expected: hdfs://m"
  nearly: "ValueError: wrong path"
- signature: missing_output_folder
  fires: "in <module>\n    with open(path, \"w\") as out:\n         ~~~~^^^^^^^^^^^\nFileNotFoundError: [Errno 2] No such file"
  nearly: "in <module>\n    with open(join(root, \"a\")) as given, open(path, \"w\") as out:\nFileNotFoundError: [Errno 2] No such file"
- signature: missing_path
  fires: "AnalysisException: [PATH_NOT_FOUND] Path does not exist: gs://in/day=1."
  nearly: "AnalysisException: [PATH_ALREADY_EXISTS]"
  fix_has: "gs://in/day=1 is"
- signature: missing_table
  fires: "AnalysisException: [TABLE_OR_VIEW_NOT_FOUND] The table or view `sales` cannot be found"
  nearly: "AnalysisException: [TABLE_OR_VIEW_ALREADY_EXISTS]"
  fix_has: "`sales`"
- signature: duplicate_merge_keys
  fires: "[DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE] Cannot perform Merge"
  nearly: "[DELTA_MERGE_MISSING_WHEN] There must be a WHEN clause"
- signature: table_schema_mismatch
  fires: "[DELTA_FAILED_TO_MERGE_FIELDS] Failed to merge fields 'a' and 'a'"
  nearly: "KeyError: 'schema'"
- signature: unknown_column
  fires: "AnalysisException: [UNRESOLVED_COLUMN.WITH_SUGGESTION] A column with name `amt` cannot be resolved"
  nearly: "KeyError: 'amt'"
  fix_has: "`amt`"
- signature: bad_property
  fires: "[INVALID_CONF_VALUE.TIME_ZONE] The value 'x' in the config is invalid."
  nearly: "KeyError: 'config'"
- signature: unsupported_table_feature
  fires: "[DELTA_UNSUPPORTED_FEATURES_FOR_READ] Unsupported Delta read feature"
  nearly: "[DELTA_UNSUPPORTED_SUBQUERY] Subqueries are not supported"
- signature: unreachable
  fires: "java.net.UnknownHostException: db.internal"
  nearly: "ValueError: unknown host column"
- signature: connection_dropped
  fires: "TASK: java.net.SocketException: Connection reset"
  nearly: "KeyError: 'connection'"
- signature: service_timeout
  fires: "TASK: java.net.SocketTimeoutException: Read timed out"
  nearly: "KeyError: 'timeout'"
- signature: service_error
  fires: "TASK: GoogleJsonResponseException: 503 Service Unavailable"
  nearly: "ValueError: 503 rows"
- signature: bad_data
  fires: "[CAST_INVALID_INPUT] The value 'x' of the type STRING cannot be cast to INT"
  nearly: "[AMBIGUOUS_REFERENCE] Reference `a` is ambiguous"
- signature: bad_query
  fires: "ParseException: \n[PARSE_SYNTAX_ERROR] Syntax error at or near 'form'"
  nearly: "java.text.ParseException: Unparseable date: \"x\""
- signature: code_error
  fires: "ZeroDivisionError: division by zero"
  nearly: "RuntimeError: the licence server is busy"
  fix_has: "ZeroDivisionError"
- signature: raised_by_job
  fires: "java.lang.NullPointerException\n\tat shop.Margin.of(Margin.scala:31)"
  nearly: "java.lang.NullPointerException\n\tat org.apache.hudi.Table.of(Table.java:31)\n\tat shop.Margin.of(Margin.scala:31)"
  fix_has: "NullPointerException"
- signature: internal_error
  fires: "[INTERNAL_ERROR] The Spark SQL phase optimization failed with an internal error."
  nearly: "[TASK_WRITE_FAILED] Task failed while writing rows"
- signature: exception
  fires: "com.example.VendorException: code 17"
  nearly: "Google Cloud Dataproc Agent reports job failure."
