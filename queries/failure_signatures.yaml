# The texts by which a failure's cause is known. Of those that match one error the first counts, so what is specific
# stands above what is general. The keys are those of failure_signatures in embers.yaml (see docs/failures.md), and:
#
#   any_of           several patterns, in place of one long one
#   reads_frames     the pattern also sees the JVM's stack frames, which are otherwise left out for speed
#   needs_own_frame  the deepest exception must have been raised in the job's own code
#
# An error that names an error class is matched with a line "SQLSTATE: ..." added, from error_classes.yaml.

# The platform ended the run, or never started it.
- name: ttl_exceeded
  cause: ttl_exceeded
  pattern: '(?i)ttl (is |was )?exceeded|^TIMEOUT\b|exceeded (its |the )?execution timeout'
  fix: The run reached its time limit. Make it faster, or raise the TTL or timeout.
  retry: false
- name: compute_quota
  cause: quota
  pattern: 'Insufficient ''\w+'' quota|Quota ''\w+'' exceeded'
  detail: '''(\w+)'''
  fix: Raise the {detail} quota, stagger the runs that share it, or ask for fewer executors and smaller disks.
  retry: true
- name: zone_stockout
  cause: quota
  any_of:
    - 'does not have enough resources available|ZONE_RESOURCE_POOL_EXHAUSTED'
    - 'InsufficientInstanceCapacity|(?i:insufficient capacity)'
  fix: The zone had no machines left. Retry later, or run in another region.
  retry: true
- name: concurrent_runs
  cause: quota
  any_of:
    - 'ConcurrentRunsExceededException|ResourceNumberLimitExceededException'
    - 'Exceeded maximum concurrent compute capacity'
  fix: Runs overlap. Raise the limit on concurrent runs, or turn job run queuing on.
  retry: true
- name: capacity_limit
  cause: quota
  any_of:
    - 'ApplicationMaxCapacityExceededException|ServiceQuotaExceededException|exceeded quota: '
    - '(?i:maximumCapacity settings)'
  fix: The application, account or namespace is at its limit. Raise the limit, or ask for fewer executors.
  retry: true
- name: no_addresses
  cause: network
  any_of:
    - 'Insufficient free IP addresses'
    - 'does not have enough free addresses|InsufficientFreeAddressesInSubnet'
  fix: Use a larger subnet, or run fewer executors in it.
  retry: true
- name: private_google_access
  cause: network
  pattern: 'does not support Private Google Access'
  fix: Turn Private Google Access on for the subnet.
  retry: false
- name: no_route_to_storage
  cause: network
  any_of:
    - 'VPC S3 endpoint validation failed|Could not find S3 endpoint or NAT gateway'
    - 'At least one security group must open all'
  fix: >-
    The job's subnet is not set up for the platform. Add the S3 endpoint, NAT gateway or security group rule that the
    message names.
  retry: false
- name: workers_unreachable
  cause: network
  pattern: 'Timed out waiting for at least \d+ worker'
  fix: The nodes could not reach each other. Add a firewall rule that allows all traffic within the subnet.
  retry: false
- name: driver_never_started
  cause: network
  pattern: 'Driver compute node failed to initialize'
  fix: >-
    The driver never reported in. Check the subnet's routes and firewall, then that the service account has
    roles/dataproc.worker, then the quota.
  retry: false
- name: agent_lost
  cause: network
  pattern: 'Task was not acquired'
  fix: >-
    The platform lost its agent on the driver's machine, through the network or a lack of memory. Retry; if it recurs,
    give the driver more memory.
  retry: true
- name: resource_manager_api
  cause: permission
  pattern: 'Failed to get secure tag key'
  fix: Enable the Cloud Resource Manager API in the project.
  retry: false
- name: image_not_pulled
  cause: missing_dependency
  any_of:
    - 'ErrImagePull|ImagePullBackOff|InvalidImageName'
    - '(?i:(failed|unable) to pull (the )?(container |docker )?image)'
  fix: The container image could not be pulled. Check its name and tag, and that the job may read its registry.
  retry: false
- name: container_too_large
  cause: bad_config
  pattern: 'is above the max threshold|InvalidResourceRequestException|more than the maximum memory capability'
  fix: The job asks for a larger container than the cluster allows. Lower its memory or cores.
  retry: false

# Limits of Spark's own, whose errors often wrap a more general one.
- name: broadcast_too_large
  cause: broadcast_failure
  pattern: 'Not enough memory to build and broadcast|Cannot broadcast the table'
  fix: >-
    The table is too large to broadcast. Remove any broadcast hint and set spark.sql.autoBroadcastJoinThreshold to -1.
  fix_properties: {spark.sql.autoBroadcastJoinThreshold: "-1"}
  retry: false
- name: broadcast_timeout
  cause: broadcast_failure
  reads_frames: true
  any_of:
    - 'Could not execute broadcast in \d+ secs'
    - '(?s)Futures timed out after.*BroadcastExchange'
  fix: >-
    The broadcast side took too long to compute. Raise spark.sql.broadcastTimeout, or stop broadcasting with
    spark.sql.autoBroadcastJoinThreshold at -1.
  fix_properties: {spark.sql.autoBroadcastJoinThreshold: "-1"}
  retry: true
- name: result_too_large
  cause: result_too_large
  pattern: 'is bigger than spark\.driver\.maxResultSize'
  fix: >-
    Write the result out instead of collecting it. If it must be collected, raise spark.driver.maxResultSize and the
    driver's memory together.
  retry: false
- name: task_too_large
  cause: size_limit
  any_of:
    - 'exceeds max allowed: spark\.(rpc\.message\.maxSize|akka\.frameSize)'
    - 'which exceeds spark\.rpc\.message\.maxSize'
  fix: >-
    The driver put too much data into a task. Read the data from storage, broadcast it or split it into more partitions,
    or else raise spark.rpc.message.maxSize.
  retry: false
- name: block_too_large
  cause: fetch_failure
  pattern: 'Too large frame|(?s:FetchFailed.*Size exceeds Integer\.MAX_VALUE)'
  fix: A shuffle block is over 2 GB. Use more shuffle partitions, or remove the skew that fills one of them.
  retry: false
- name: value_too_large
  cause: size_limit
  any_of:
    - 'Size exceeds Integer\.MAX_VALUE|Cannot grow BufferHolder|Requested array size exceeds VM limit'
    - 'OversizedAllocationException|can not serialize object larger than 2G'
  fix: >-
    One row, group or partition is over 2 GB, which more memory does not allow. Use more partitions, and collect less
    into one value.
  retry: false
- name: plan_too_large
  cause: size_limit
  pattern: 'StackOverflowError|grows beyond 64 KB|SQLSTATE: 54001'
  fix: >-
    The plan or a call chain is too deep, as when columns or unions are added in a loop. Build it in fewer steps or
    checkpoint it, or raise the stack size with -Xss.
  retry: false
- name: kryo_buffer
  cause: not_serializable
  pattern: 'Kryo serialization failed: Buffer overflow'
  fix: One object is larger than Kryo's buffer. Raise spark.kryoserializer.buffer.max, which must stay below 2g.
  fix_properties: {spark.kryoserializer.buffer.max: 2047m}
  retry: false
- name: not_serializable
  cause: not_serializable
  pattern: 'Task not serializable|NotSerializableException|not serializable result'
  detail: '(?:object not serializable \(class|NotSerializableException|not serializable result): ([\w.$]+)'
  fix: Make the captured class {detail} serializable or, if it is a connection, build it inside the task.
  retry: false
- name: python_mismatch
  cause: missing_dependency
  any_of:
    - 'Python in worker has different version|PYTHON_VERSION_MISMATCH|Cannot run program "[^"]*python[^"]*"'
    - 'code\(\) takes at most \d+ arguments|code expected at \w+ \d+ arguments'
    - 'an integer is required \(got type bytes\)|(?s:Could not serialize object: IndexError: tuple index)'
  fix: >-
    The driver, the executors and PySpark do not agree on a version of Python. Set PYSPARK_PYTHON and
    PYSPARK_DRIVER_PYTHON to one that every node has and this Spark supports.
  retry: false
- name: not_picklable
  cause: not_serializable
  pattern: 'PicklingError|cannot pickle '''
  detail: 'cannot pickle (''[\w.]+'')'
  fix: >-
    A function captures an object {detail} that Python cannot pickle. Build it inside the task, and keep the Spark
    session out of tasks.
  retry: false

# Memory and disk.
- name: disk_full
  cause: disk_full
  any_of:
    - 'No space left on device|DISK_NO_SPACE_ERROR'
    - 'low on resource: ephemeral-storage|ephemeral local storage usage exceeds|Usage of EmptyDir volume'
    - 'DiskPressure'
    - 'local-dirs (are bad|usable space is below)|Could not find any valid local directory|Disk quota exceeded'
    - 'There is not enough space on the disk'
  fix: >-
    Spill or shuffle filled a disk. Fix any skew, or give executors larger disks (spark.dataproc.executor.disk.size on
    Dataproc, a larger worker on Glue).
  retry: false
- name: executor_preempted
  cause: executor_lost
  any_of:
    - '(?i)\*lost\* node|container preempted|was preempted|spot instance (preemption|interruption|termination)'
    - '(?i)imminent node shutdown|deleted by a user or the framework'
  fix: >-
    The machines under the executors were taken away. Use fewer spot or preemptible nodes, or set
    spark.decommission.enabled so that executors hand over their data.
  retry: true
- name: off_heap_full
  cause: executor_oom
  any_of:
    - 'Not enough spark off-heap|ThrowOnOomMemoryTarget|MEM_CAP_EXCEEDED|Photon ran out of memory'
    - 'Additional allocation failed|Failed to acquire \d+ bytes'
  fix: >-
    A native engine used up the executor's off-heap memory. Raise spark.memory.offHeap.size, or use more partitions. A
    larger heap does not help.
  retry: false
- name: gpu_memory_full
  cause: executor_oom
  pattern: 'CUDA out of memory|std::bad_alloc.*(CUDA|RMM|rmm)|Gpu(Split)?(And)?RetryOOM'
  fix: The GPU's memory ran out. Use smaller batches, or run fewer tasks on each GPU.
  retry: false
- name: oom_while_reducing
  cause: executor_oom
  reads_frames: true
  process: executor
  any_of:
    - '(?s)OutOf(Direct)?MemoryError.*(ShuffleBlockFetcherIterator|OneForOneBlockFetcher|BlockStoreShuffleReader)'
    - '(?s)FetchFailedException: (Java heap space|failed to allocate|Direct buffer memory|Cannot reserve)'
  raise: heap
  fix: >-
    Memory ran out while fetching shuffle data. Lower spark.reducer.maxSizeInFlight from 48m to 12m, at the cost of more
    round trips.
  fix_properties: {spark.reducer.maxSizeInFlight: 12m}
  retry: false
- name: executor_native_memory
  cause: executor_oom
  process: executor
  any_of:
    - 'OutOfDirectMemoryError'
    - 'OutOfMemoryError: (Direct buffer|Cannot reserve|Metaspace|Compressed class|unable to create)'
    - 'arrow\.memory\.OutOfMemoryException|Cannot allocate memory|low on resource: memory'
  raise: overhead
  fix: An executor ran out of memory outside its heap.
  retry: false
- name: executor_heap
  cause: executor_oom
  process: executor
  any_of:
    - 'OutOfMemoryError|(?i:exit\w*( with)?[ _]?(code|status))[:=]? ?52\b|OUT_OF_MEMORY_ERROR'
    - 'SQLSTATE: (53200|82)'
  raise: heap
  fix: An executor's heap was full. Smaller partitions, or less skew, need less.
  retry: false
- name: executor_killed_for_memory
  cause: executor_oom
  process: executor
  any_of:
    - '(?i:exit\w*( with)?[ _]?(code|status))[:=]? ?137\b|OOMKilled|exceeding (physical )?memory limits'
    - 'beyond physical memory limits'
    - 'beyond virtual memory limits|exceeding virtual memory limits|killed as memory usage exceeded'
  raise: overhead
  fix: An executor was killed, as happens when it uses more memory than its container allows.
  retry: false
- name: python_worker_crashed
  cause: executor_oom
  process: executor
  pattern: 'Python worker exited unexpectedly|\bMemoryError\b'
  raise: overhead
  fix: A Python worker died, most often for lack of memory, else through a crash in native code.
  retry: false
- name: driver_native_memory
  cause: driver_oom
  process: driver
  any_of:
    - 'OutOfDirectMemoryError'
    - 'OutOfMemoryError: (Direct buffer|Cannot reserve|Metaspace|Compressed class|unable to create)'
    - 'arrow\.memory\.OutOfMemoryException|Cannot allocate memory|low on resource: memory'
  raise: overhead
  fix: The driver ran out of memory outside its heap.
  retry: false
- name: driver_heap
  cause: driver_oom
  process: driver
  any_of:
    - 'OutOfMemoryError|OUT_OF_MEMORY_ERROR'
    - 'SQLSTATE: (53200|82)'
  raise: heap
  fix: The driver's heap was full. Collect and broadcast less.
  retry: false
- name: driver_killed
  cause: driver_oom
  process: driver
  any_of:
    - 'Driver received SIGTERM/SIGKILL signal|(?i:exit\w*( with)?[ _]?(code|status))[:=]? ?137\b|\bMemoryError\b'
    - 'OOMKilled|beyond (physical|virtual) memory limits|killed as memory usage exceeded'
  raise: overhead
  fix: The driver's machine ran short of memory. Collect less, also with toPandas.
  retry: false
- name: native_crash
  cause: executor_lost
  process: executor
  pattern: 'SIGSEGV|SIGABRT|(?i:exit\w*( with)?[ _]?(code|status))[:=]? ?13[49]\b'
  fix: Native code crashed the JVM. Read the hs_err file in the executor's log to see which library it was.
  retry: false

# These are often symptoms, and give way to an earlier lack of memory or disk.
- name: executor_stalled
  cause: executor_lost
  pattern: 'Executor heartbeat timed out'
  fix: An executor stopped answering. Look for long garbage collection and a full heap on it.
  retry: true
- name: executor_lost
  cause: executor_lost
  any_of:
    - 'ExecutorLostFailure|Remote RPC client disassociated|Lost executor \d|non-zero exit code 143'
    - 'Max number of executor failures'
  fix: Executors died and left no sign of why. Read the end of their logs, and see whether their hosts were preempted.
  retry: true
- name: checkpoint_block_lost
  cause: executor_lost
  pattern: 'Checkpoint block \S+ not found|CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND|DELTA_MERGE_MATERIALIZE_SOURCE_FAILED'
  fix: >-
    The executor that held a local checkpoint is gone. Use a reliable checkpoint, or keep executors that hold cached
    data.
  retry: true
- name: leftover_file
  cause: executor_lost
  process: executor
  pattern: 'FileAlreadyExistsException|File already exists: ?s3'
  fix: An earlier attempt of the task died and left its file behind. The error of that first attempt is the real cause.
  retry: true
- name: served_by_dead_executor
  cause: fetch_failure
  pattern: 'ExecutorDeadException|MetadataFetchFailedException'
  fix: >-
    The executor that held the shuffle data was gone. If it was scaled down, set
    spark.reducer.fetchMigratedShuffle.enabled to true on Dataproc, and keep executors with shuffle tracking elsewhere.
  retry: true
- name: fetch_failed
  cause: fetch_failure
  any_of:
    - 'FetchFailed'
    - 'shuffle map stage with indeterminate output was failed'
  fix: >-
    Shuffle blocks could not be fetched, as during a long GC pause of the executor that serves them. Raise
    spark.shuffle.io.maxRetries to 60 and spark.shuffle.io.retryWait to 60s.
  fix_properties: {spark.shuffle.io.maxRetries: "60", spark.shuffle.io.retryWait: 60s}
  retry: true

# Another writer.
- name: write_conflict
  cause: write_conflict
  any_of:
    - 'Concurrent(Append|DeleteRead|DeleteDelete|Transaction|Write)Exception|(Metadata|Protocol)ChangedException'
    - 'SQLSTATE: (2D521|40)'
    - 'CommitFailedException|Found (new )?conflicting (files|delete)|Cannot commit, (missing data files|found new)'
    - 'Missing required files to delete'
    - 'HoodieWriteConflictException|Cannot resolve conflicts for overlapping writes|Unable to acquire lock'
    - 'HoodieLockException'
    - '(?i)deadlock (detected|found|victim)|was deadlocked|Lock wait timeout exceeded|could not serialize access'
    - '(?i)serializable isolation violation|Multiple streaming queries are concurrently using'
    - '(?i)Concurrent update to the (commit )?log'
    - 'glue\.model\.ConcurrentModificationException|412 Precondition Failed'
  fix: >-
    Another writer changed the same data first. Keep the writers apart, by time or by naming their partitions in the
    write's condition.
  retry: true
- name: shared_output_folder
  cause: write_conflict
  pattern: 'FileNotFoundException.*/_temporary/|No lease on \S*/_temporary/'
  fix: >-
    Two jobs wrote to one folder at once, and the first to finish removed their common _temporary folder. Give each job
    a folder of its own, or run them in turn.
  retry: true
- name: input_changed
  cause: input_changed
  reads_frames: true
  any_of:
    - 'It is possible the underlying files have been updated|FAILED_READ_FILE\.FILE_NOT_EXIST'
    - 'RemoteFileChangedException'
    - 'A file referenced in the transaction log cannot be found|DELTA_FILE_NOT_FOUND_DETAILED'
    - '(?s:(FileNotFoundException|NoSuchKey).*FileScanRDD)|SQLSTATE: 51024|DELTA_SCHEMA_CHANGE_SINCE_ANALYSIS'
  fix: >-
    The input was replaced or deleted while the job read it. Keep its writer or clean-up from running at the same time,
    never overwrite the path that is being read, and refresh a cached table.
  retry: true

# What the job was given.
- name: missing_argument
  cause: missing_argument
  pattern: 'the following arguments are required|argument --?[\w-]+ is required'
  detail: '(?:arguments are required:|argument) (-[\w-]+(?:, -[\w-]+)*|\w+(?:, \w+)*)'
  fix: Pass the required argument {detail} to the job.
  retry: false
- name: bigquery_bucket
  cause: missing_argument
  pattern: 'Either temporary or persistent GCS bucket must be set'
  fix: Give the BigQuery write the option temporaryGcsBucket, or writeMethod=direct.
  retry: false
- name: library_mismatch
  cause: missing_dependency
  any_of:
    - 'may indicate binary incompatibility|compiled using NumPy 1\.x|object has no attribute ''iteritems'''
    - 'module ''numpy'' has no attribute'
    - 'Can''t get attribute ''\w+'' on <module ''(pyspark|pandas|numpy|cloudpickle)|GLIBC(XX)?_[\d.]+'' not found'
    - 'undefined symbol: '
    - '(?i)(pandas|pyarrow|grpcio) >= [\d.]+ must be installed|PACKAGE_NOT_INSTALLED|UNSUPPORTED_PACKAGE_VERSION'
    - '(?i)Py4JException: (Method|Constructor) \S*(spark|Session)'
    - '(site|dist)-packages[^\n]*\n( {4}[^\n]*\n){0,2}\s*(Name|Syntax)Error'
  fix: >-
    A Python package is missing, or does not fit the versions beside it. Pin versions that work together and with this
    Spark, on the driver and the executors alike.
  retry: false
- name: missing_module
  cause: missing_dependency
  pattern: 'No module named|ImportError|IMPORT_ERROR'
  detail: '(?:No module named|cannot import name) (''?[\w.]+''?)'
  fix: Ship the module {detail} with the job, in its Python files or its image.
  retry: false
- name: package_not_installed
  cause: missing_dependency
  any_of:
    - 'unresolved dependency: |download failed: |No matching distribution found'
    - '(?i:Python module installer indicates modules that failed|installation of additional python modules failed)'
  fix: >-
    A package could not be installed at start-up. Check its name and version, and that the job can reach the repository.
  retry: false
- name: missing_connector
  cause: missing_dependency
  any_of:
    - 'Failed to find (the )?data source'
    - 'DATA_SOURCE_NOT_FOUND|No FileSystem for scheme|is not a valid Spark SQL Data Source'
  detail: '(?:data source: |for scheme:? "?)([\w.-]*\w)'
  fix: Add the jar of the connector {detail} to the job.
  retry: false
- name: jar_mismatch
  cause: missing_dependency
  any_of:
    - 'InvalidClassException|NoSuch(Method|Field)Error|AbstractMethodError|IncompatibleClassChangeError'
    - 'java\.lang\.(Verify|Linkage)Error'
    - 'UnsupportedClassVersionError|Unsupported class file major version|IllegalAccessError'
    - 'InaccessibleObjectException'
    - 'cannot assign instance of (java\.lang\.invoke\.SerializedLambda|scala\.collection)'
    - 'requires Jackson Databind version|Incompatible Jackson version|NoClassDefFoundError: scala/'
  fix: >-
    The job's jars were built for another version of Spark, Scala, Java or one another. Use one matching version of
    each, on the driver and the executors alike.
  retry: false
- name: missing_class
  cause: missing_dependency
  any_of:
    - 'ClassNotFoundException|NoClassDefFoundError: ([\w$]+(\s*$|\n)|\w+/)|No suitable driver'
    - 'Failed to load (main )?class|''JavaPackage'' object is not callable|UnsatisfiedLinkError'
    - 'ServiceConfigurationError|SQLSTATE: 46103|Cannot find catalog plugin class'
  detail: '(?:ClassNotFoundException|NoClassDefFoundError): (?:Class )?([\w./$]+)'
  fix: Add the jar with the class {detail} to the job, built for this Spark and Scala version.
  retry: false
- name: missing_extension
  cause: bad_config
  any_of:
    - 'DELTA_CONFIGURE_SPARK_SESSION|requires the SparkSession to be configured with'
    - '(MERGE INTO|UPDATE) TABLE is not supported temporarily|InputFormat cannot be null'
    - 'hoodie only support org\.apache\.spark\.serializer\.KryoSerializer'
  fix: >-
    The session is not set up for this table format. Set the spark.sql.extensions, catalog and serializer that the
    format asks for.
  retry: false

# Limits of the services that the job uses. Some of these answer with 403, so they stand above the permissions.
- name: storage_throttled
  cause: quota
  any_of:
    - 'Slow ?Down\b|Please reduce your request rate|ServerBusy|(Ingress|Egress) is over the account limit'
    - 'Operations per second is over|exceeded the rate limit for'
  fix: >-
    The storage service limited the rate of requests. Write fewer and larger files, spread them over more prefixes, or
    run fewer tasks at once.
  retry: true
- name: connection_pool
  cause: quota
  pattern: 'Timeout waiting for connection from pool|ConnectionPoolTimeoutException'
  fix: >-
    The storage client ran out of connections. Raise fs.s3a.connection.maximum, or fs.s3.maxConnections on EMR and Glue,
    and close the streams that the job opens.
  retry: true
- name: database_connections
  cause: quota
  any_of:
    - '(?i)too many (connections|clients)|remaining connection slots are reserved|ORA-(00018|00020|12516|12519)'
    - '(?i)max_user_connections'
  fix: The database has no connection left. Lower numPartitions, since each task opens one.
  retry: true
- name: open_files
  cause: quota
  pattern: 'Too many open files'
  fix: >-
    A process ran out of file handles. Close what the job opens, write to fewer partitions at once, or raise the nofile
    limit.
  retry: false
- name: storage_api_quota
  cause: quota
  pattern: 'RESOURCE_EXHAUSTED'
  fix: An API's quota ran out. For BigQuery Storage, read with fewer streams (maxParallelism); else raise the quota.
  retry: true
- name: service_throttled
  cause: quota
  any_of:
    - 'Throttl(ing|ed)Exception|THROTTLING_ERROR|Rate exceeded|TooManyRequests|Too Many Requests'
    - '(?i:status ?code)[:=] ?429|rateLimitExceeded|quotaExceeded|Quota exceeded|Exceeded rate limits'
    - 'ProvisionedThroughputExceeded|RequestLimitExceeded|Request rate is large|DSQuotaExceededException'
  fix: A service limited the job's requests. Make fewer at once, or raise the quota that the message names.
  retry: true
- name: read_session_expired
  cause: timeout
  pattern: 'session expired at|(?i:read session.{0,200}expired)'
  fix: >-
    A BigQuery read session lasts six hours. Read with more parallelism, or save the table to storage before the slow
    steps.
  retry: false

# Credentials and permissions.
- name: credentials_expired
  cause: permission
  any_of:
    - 'ExpiredToken|(?i:(token|credentials?|ticket|signature) (included in the request )?(has |have |is )?expired)'
    - 'token \(.*\) (is expired|can.t be found in cache)'
  fix: >-
    The job's credentials expired while it ran. Use ones that renew themselves, such as the platform's service account
    or role.
  retry: true
- name: credentials_missing
  cause: permission
  any_of:
    - 'NoAuthWithAWSException|No AWS Credentials provided|Unable to load (AWS )?credentials|NoCredentialsError'
    - 'Unable to locate credentials'
    - 'DefaultCredentialsError|CredentialNotFound|Application Default Credentials are not available'
    - 'Error getting access token from metadata server'
    - 'Failure to initialize configuration|Configuration property \S+\.core\.windows\.net not found'
    - 'Failed to find any Kerberos tgt|Client cannot authenticate via'
  fix: The job has no credentials for this service. Give it a service account, role or key, on the executors too.
  retry: false
- name: login_refused
  cause: permission
  any_of:
    - 'Login failed for user|Access denied for user|ORA-(01017|28000|28001)|no pg_hba\.conf entry'
    - 'Incorrect username or password|SQLSTATE: 28'
    - '(?i)authentication ?failed|failed to authenticate|AuthenticationException|invalid_(grant|client)'
    - '(?i)401 Unauthorized|status ?code[:=] ?401|HTTP Error 401'
    - 'InvalidAccessKeyId|SignatureDoesNotMatch|security token included in the request is invalid|UNAUTHENTICATED'
    - 'AADSTS\d+'
  fix: The service refused the job's login. Check the user, and that its password or key is current.
  retry: false
- name: bigquery_read_session
  cause: permission
  pattern: 'bigquery\.readsessions\.create'
  fix: Grant the job's service account roles/bigquery.readSessionUser.
  retry: false
- name: permission_denied
  cause: permission
  any_of:
    - 'Permission validation failed|is missing required permissions|does not have [\w.]+ access|403 Forbidden'
    - 'Status Code: 403|PERMISSION_(ERROR|DENIED)|Access ?Denied|AccessControlException'
    - 'Permission (''[\w.]+'' )?denied|is not authorized to perform'
    - 'AuthorizationPermissionMismatch|AuthorizationException|This request is not authorized'
    - 'Insufficient Lake Formation permission'
    - '(?i)permission denied (for|on)|insufficient (privileges|permissions)|command denied to user'
    - '(?i)permission was denied|is forbidden: User'
    - 'SQLSTATE: 42501|INSUFFICIENT_PERMISSIONS|ORA-01031|\(403\)|Message: Forbidden'
  detail: '(?:does not have|required permissions:?|Permission|to perform:) [\[''"]*(\w+(?:[.:]\w+)+)'
  fix: Grant the job's service account or role the permission {detail} that the message asks for.
  retry: false
- name: certificate
  cause: network
  any_of:
    - 'PKIX path (building|validation) failed|CERTIFICATE_VERIFY_FAILED|SSLHandshakeException: (No |Received fatal)'
    - 'SSLPeerUnverifiedException|doesn.t match any of the subject alternative names'
  fix: >-
    The TLS handshake failed. Add the server's certificate authority to the job's trust store, and check the host's
    name.
  retry: false

# Input and output.
- name: stream_data_gone
  cause: missing_input
  any_of:
    - 'OffsetOutOfRangeException|Some data may have been (lost|missed)|KAFKA_DATA_LOSS'
    - 'DELTA_(LOG_FILE_NOT_FOUND_FOR_STREAMING|MISSING_FILES_UNEXPECTED|TRUNCATED_TRANS|VERSION_NOT_FOUND)'
    - 'Cannot time travel Delta table|Cannot find (a )?snapshot'
  fix: >-
    The offsets or versions that the job needs are gone from the source. Keep them for longer, and start again from data
    that exists; failOnDataLoss=false skips the gap.
  retry: false
- name: stream_checkpoint
  cause: bad_checkpoint
  any_of:
    - 'StateSchemaNotCompatible|STATE_STORE_\w+_NOT_COMPATIBLE|STREAMING_STATEFUL_OPERATOR_NOT_MATCH'
    - 'CANNOT_LOAD_STATE_STORE'
    - 'Error reading (delta|snapshot|streaming state) file|sources in the checkpoint offsets'
    - 'does not support recovering from checkpoint|BATCH_METADATA_NOT_FOUND|SQLSTATE: 55019'
    - 'IllegalStateException: batch \d+ doesn.t exist'
  fix: >-
    The stream's checkpoint is damaged or belongs to another query. Undo the change to the query, or start from a new
    checkpoint location.
  retry: false
- name: stream_source_changed
  cause: input_changed
  pattern: 'SQLSTATE: KD007|Detected schema change|DELTA_STREAMING_METADATA_EVOLUTION|UnknownFieldException'
  fix: >-
    The source's schema changed under the stream. Restart it; if the error recurs, it needs a new checkpoint location.
  retry: true
- name: kafka_metadata
  cause: network
  any_of:
    - 'not present in metadata after|Timed out waiting for a node assignment'
    - 'Timeout expired while fetching topic metadata|No resolvable bootstrap urls|before the position for partition'
    - 'Expiring \d+ record\(s\)'
  fix: >-
    No Kafka broker answered in time. Check the bootstrap servers, their advertised listeners and the security protocol,
    and that the topic exists.
  retry: true
- name: record_too_large
  cause: size_limit
  any_of:
    - 'RecordTooLargeException|PacketTooBigException|Request Entity Too Large|EntityTooLarge'
    - 'Response too large to return|Resources exceeded during query execution'
  fix: >-
    A record or request is larger than the service accepts. Send less at a time, or raise the limit that the message
    names.
  retry: false
- name: corrupt_file
  cause: bad_input
  any_of:
    - 'is not a Parquet file|Could not read footer|CANNOT_READ_FILE_FOOTER|Malformed ORC file|Not an Avro data file'
    - 'Invalid sync!'
    - 'ChecksumException|[Nn]ot in GZIP format|not a gzip file|incorrect header check'
    - 'Unexpected end of (ZLIB )?input stream|can not read class org\.apache\.parquet'
  fix: >-
    An input file is damaged, or is not in the format that the job reads. Write it again or move it away;
    spark.sql.files.ignoreCorruptFiles skips such files.
  retry: false
- name: file_schema_mismatch
  cause: bad_input
  any_of:
    - 'Parquet column cannot be converted|SchemaColumnConvertNotSupportedException'
    - 'PARQUET_COLUMN_DATA_TYPE_MISMATCH|ParquetDecodingException'
    - 'UnsupportedOperationException: \S*parquet\S*Dictionary|Failed merging schema|CANNOT_MERGE_SCHEMAS'
    - 'Illegal Parquet type|Conflicting (directory structures|partition column names)'
  fix: >-
    The input's files do not all have the schema or layout that the job reads. Rewrite the odd files, or read them apart
    and cast their columns.
  retry: false
- name: block_missing
  cause: service_error
  any_of:
    - 'BlockMissingException|could only be (replicated|written) to \d+|All datanodes .* are bad|SafeModeException'
    - 'Failed to replace a bad datanode'
  fix: HDFS has too few healthy data nodes. Check them and their free space, and keep HDFS off nodes that scale down.
  retry: true
- name: output_exists
  cause: bad_query
  any_of:
    - 'PATH_ALREADY_EXISTS|TABLE_OR_VIEW_ALREADY_EXISTS|LOCATION_ALREADY_EXISTS'
    - '(?i:(path|output directory|table) \S+ already exists)|SQLSTATE: (42K04|42P07)'
  fix: >-
    The output is already there, perhaps from an earlier attempt. Remove it, or write with the mode overwrite or append.
  retry: false
- name: empty_input
  cause: missing_input
  pattern: 'UNABLE_TO_INFER_SCHEMA|Unable to infer schema for'
  fix: The input has no files to read. Wait for the job that writes it, or correct the path.
  retry: true
- name: malformed_path
  cause: missing_input
  pattern: 'has invalid authority|Wrong FS: |URISyntaxException|Can not create a Path from an? (empty|null) string'
  fix: A path is malformed, or names another file system than the one that it is given to. Correct it.
  retry: false
- name: missing_output_folder
  cause: user_code
  any_of:
    # A line with another call could as well have failed to read.
    - '\n[^(\n]*\bopen\(([^(),\n]|\([^()\n]*\))+, ?(mode=)?[''"][wax][bt+]*[''"][^(\n]*\n([ ~^]+\n)?FileNotFoundError'
    - 'Cannot save file into a non-existent directory'
  fix: The code writes a local file into a folder that is not there. Create the folder first, or correct the path.
  retry: false
- name: missing_path
  cause: missing_input
  any_of:
    - 'PATH_NOT_FOUND|[Pp]ath does not exist|FileNotFound(Exception|Error)|NoSuchBucket|RESOURCE_NOT_FOUND_ERROR'
    - 'NoSuchKey|(specified|The) (bucket|key|filesystem|container) does not exist|Input Pattern \S+ matches 0 files'
    - 'SQLSTATE: 42K03'
  detail: '[Pp]ath does not exist: (\S*[^\s.;])'
  fix: The input {detail} is not there. Wait for the job that writes it, or correct the path.
  retry: true
- name: missing_table
  cause: missing_input
  any_of:
    - 'TABLE_OR_VIEW_NOT_FOUND|Table or view not found|Not found: (Table|Dataset)|EntityNotFoundException'
    - 'NoSuch(Table|Database|Namespace)Exception|SCHEMA_NOT_FOUND|SQLSTATE: 42P01|is not a Delta table'
    - 'UnknownTopicOrPartitionException'
    - 'relation "[^"]+" does not exist|Table ''[^'']+'' doesn.t exist|Invalid object name|ORA-00942'
    - 'Database ''[^'']+'' not found|TableNotFoundException'
  detail: '(?:The table or view|Table or view not found:|Not found: Table) ([\w`.:-]+)'
  fix: The table {detail} is not there. Wait for the job that makes it, or correct its name or catalog.
  retry: true

# The query, the code or the data.
- name: duplicate_merge_keys
  cause: user_code
  any_of:
    - 'SQLSTATE: (21506|23K01)|multiple source rows matched'
    - 'matched a single row from the target table with multiple|must match at most one source row'
  fix: Several source rows match one target row. Remove the duplicates from the source before the merge.
  retry: false
- name: table_schema_mismatch
  cause: bad_query
  any_of:
    - 'A schema mismatch detected|DELTA_FAILED_TO_MERGE_FIELDS|Failed to merge fields|INCOMPATIBLE_DATA_FOR_TABLE'
    - 'Cannot write incompatible data|SchemaCompatibilityException|Provided Schema does not match'
    - 'schema is not compatible with'
  fix: >-
    The data does not fit the table's schema. Cast it to the table's types, or let the schema evolve if the change is
    meant.
  retry: false
- name: unknown_column
  cause: bad_query
  pattern: 'UNRESOLVED_COLUMN|cannot resolve ''[^\n]*given input columns'
  detail: '(?:with name|cannot resolve) ([`''][^\s]*[`''])'
  fix: The column {detail} does not exist. Correct its name, or follow the change in the source's schema.
  retry: false
- name: bad_property
  cause: bad_config
  any_of:
    - 'SQLSTATE: (F0|46110|22022|42K0I)|INVALID_SPARK_CONFIG|Cannot modify the value of a (static|Spark) config'
    - 'A master URL must be set|System memory \d+ must be at least|Size must be specified as bytes'
    - 'Time must be specified as'
  fix: Spark refused a property. Correct it as the message says.
  retry: false
- name: unsupported_table_feature
  cause: missing_dependency
  pattern: 'SQLSTATE: (56038|KD004)|InvalidProtocolVersionException'
  fix: >-
    The table or query needs a feature that this version of the library lacks or has turned off. Upgrade it, or turn the
    feature on.
  retry: false

# The network, and services that failed. A client's wrapper may look like a refused query, so these stand above it.
- name: unreachable
  cause: network
  any_of:
    - 'UnknownHostException|NoRouteToHostException|Connection (refused|timed out)|[Cc]onnect timed out'
    - 'Communications link failure'
    - '(Network is|[Hh]ost is) unreachable|Name or service not known|Temporary failure in name resolution'
    - 'UnresolvedAddressException'
    - 'ConnectTimeout|The connection attempt failed|TCP/IP connection to the host'
    - 'could not establish the connection|CONNECTION_ERROR'
    - 'Could not connect to (meta ?store|the endpoint)|EndpointConnectionError|NoHostAvailableException'
    - 'Failed to connect to|SQLSTATE: 08'
  fix: A host could not be reached. Check its name, the routes and the firewall, and that it was up.
  retry: true
- name: connection_dropped
  cause: network
  any_of:
    - 'Connection reset|Broken pipe|Premature end of|NoHttpResponseException|Remote host (closed|terminated)'
    - 'RemoteDisconnected|An I/O error occurred while sending to the backend'
    - '[Cc]onnection (has been |is |was )?closed|Socket closed'
  fix: A connection was dropped in mid-use. Check the other side's log and idle timeout, and raise the client's retries.
  retry: true
- name: service_timeout
  cause: timeout
  any_of:
    - 'SocketTimeoutException|Read timed out|ReadTimeout|TimeoutException|DEADLINE_EXCEEDED|RpcTimeoutException'
    - 'Futures timed out|statement timeout|[Qq]uery (has )?timed out|SQLTimeoutException|TIMEOUT_ERROR'
  fix: >-
    Something that the job called did not answer in time. See whether it was overloaded, and ask it for less at once or
    raise the timeout.
  retry: true
- name: service_error
  cause: service_error
  any_of:
    - '(?i)status ?code[:=] ?50[0234]\b'
    - '(?i)\b50[0234] (Server Error|Internal Server|Bad Gateway|Service Unavailable|Gateway Time)'
    - '(?i)ServiceUnavailable|backendError|internal[ _]service[ _]?(error|exception)'
    - '(?i)StatusRuntimeException: (UNAVAILABLE|INTERNAL)|We encountered an internal error'
    - '(?i)unable to process the request; please retry|No response or invalid response'
  fix: A service failed on its own side. If it recurs, check the service's status and raise the client's retries.
  retry: true

# Whole families of errors, mostly by SQLSTATE.
- name: bad_data
  cause: user_code
  any_of:
    - 'SQLSTATE: (21|22|23|44|P0001)|MALFORMED_CSV_RECORD|Malformed records are detected|NumberFormatException'
    - 'DateTimeParseException'
    - 'ArithmeticException|Unparseable date|InvariantViolationException|SparkUpgradeException|HoodieKeyException'
    - 'violates [\w-]+( key)? constraint|Duplicate entry|Violation of (PRIMARY|UNIQUE) KEY'
    - 'Cannot insert (the value NULL|duplicate key)|ORA-(00001|01400|12899)'
    - 'Data truncation|data would be truncated|value too long for type|invalid input syntax for'
  fix: A value does not fit what the job does with it. Correct the data, or make the code allow for it.
  retry: false
- name: bad_query
  cause: bad_query
  any_of:
    - 'AnalysisException|ParseException: *(\n|\[|$)|PARSE_SYNTAX_ERROR|QUERY_ERROR'
    - 'SQLSTATE: (42|0A|07|2B|3F|46|54|KD00[359DE])|SQLSyntaxErrorException|syntax error at or near'
    - 'Incorrect syntax near|SQL compilation error|invalidQuery'
  fix: The query was refused. Correct it as the message says.
  retry: false
- name: code_error
  cause: user_code
  any_of:
    - '(?m)\b(PySpark)?(Key|Index|Name|Type|Value|Attribute|Assertion|ZeroDivision)Error(:|$)'
    - '(?m)\b(UnboundLocal|Overflow|Recursion)Error(:|$)'
    - '(?m)\b(Syntax|Indentation|Tab|UnicodeDecode|UnicodeEncode|JSONDecode)Error(:|$)|scala\.MatchError'
    - 'SYNTAX_ERROR|COMPILATION_ERROR'
  detail: '(?s).*\b([A-Z]\w*Error)(?::|\n|$)'
  fix: Correct the code, or the data, behind the exception {detail}.
  retry: false
- name: raised_by_job
  cause: user_code
  any_of:
    - '(?m)^\s*(Exception|RuntimeError)(:|$)|^\s+raise \w'
    - 'java\.(lang|util)\.\w*(Exception|Error)\b'
  needs_own_frame: true
  detail: '(?s).*\b((?:[A-Z]\w*)?(?:Error|Exception))(?::|\n|$)'
  fix: The job's own code raised the exception {detail}. Correct the code, or the data behind it.
  retry: false
- name: internal_error
  cause: internal_error
  pattern: 'SQLSTATE: XX(000|KD0|KDS)'
  fix: >-
    Spark or a library of its own failed an internal check, which is often a bug in it. Search its issue tracker for the
    message, and try a later version.
  retry: false

# Any other exception. It has no cause, but still tells which error ended the run.
- name: exception
  cause: unknown
  pattern: '\w(Error|Exception)\b|\bException:|_ERROR\b|\[[A-Z]+_[A-Z_.]+\] '
  fix: No signature knows this error, so read its message. To give it a cause, add a signature under failure_signatures.
