# Model-written skills and model-labelled prompts, for developing the skill hints.
skills:
  postgres-tuning: "Diagnose slow PostgreSQL queries from their execution plans and recommend indexes or rewrites. Use when a query is slow, a table is bloated or the planner makes a poor choice."
  alembic-migrations: "Write reversible, zero-downtime schema migrations with Alembic. Use when adding, changing or dropping tables and columns."
  fastapi-endpoints: "Add FastAPI routes with Pydantic models and dependency injection."
  openapi-contract: "Maintain the OpenAPI specification, detect breaking changes and generate clients. Use when the public API contract changes."
  grpc-protobuf: "Design protobuf messages and gRPC services with backward compatibility in mind. Use when editing .proto files or working with streaming RPCs and deadlines."
  kafka-consumers: "Build and operate Kafka producers and consumers. Covers partitioning, consumer groups, offsets, delivery guarantees and dead-letter topics. Use when the user mentions Kafka, consumer lag, rebalancing, duplicate or out-of-order messages, replaying a topic, or the schema registry."
  redis-caching: "Cache-aside patterns, TTLs and invalidation with Redis."
  celery-tasks: "Write idempotent Celery background tasks with retries and schedules. Use when work should leave the request path or workers misbehave."
  rate-limiting: "Add per-client rate limits and quotas to services."
  go-concurrency: "Goroutines, channels, context cancellation and worker pools in Go. Use when writing concurrent Go or chasing races, leaks and deadlocks."
  python-profiling: "Profile CPU and memory use of Python programs with py-spy, cProfile and memray. Use when a process is slow or keeps growing."
  pytest-fixtures: "Write pytest tests, fixtures and factories."
  load-testing: "Write and run k6 load tests and interpret throughput and latency percentiles. Use before a launch or to find a service's breaking point."
  dockerfile-builder: "Write small, cache-friendly, non-root Dockerfiles."
  k8s-debug: "Troubleshoot Kubernetes workloads step by step with kubectl. Use when pods are Pending, evicted or restarting, when a rollout is stuck, when a Service has no endpoints, or on seeing CrashLoopBackOff, ImagePullBackOff, OOMKilled, FailedScheduling or failing readiness probes."
  helm-charts: "Author and upgrade Helm charts and their per-environment values. Use when packaging a service for the cluster or fixing template errors."
  terraform-modules: "Write Terraform modules, review plans and manage state. Use when provisioning cloud resources, importing existing ones or resolving drift."
  aws-iam: "Write least-privilege AWS IAM policies and trust relationships. Use when granting access or debugging AccessDenied errors."
  cloud-cost: "Analyse cloud spend and find savings."
  gitlab-ci: "Create and speed up GitLab CI pipelines: stages, rules, caches and runners. Use when editing .gitlab-ci.yml or when a CI job misbehaves."
  ansible-playbooks: "Idempotent Ansible playbooks and roles for our VM fleet."
  nginx-config: "Configure nginx as a reverse proxy, with TLS termination, upstreams and timeouts. Use for server blocks, redirects and gateway errors."
  prometheus-alerts: "Write PromQL, recording rules and alerts based on SLO burn rates. Use when adding an alert or quieting a noisy one."
  grafana-dashboards: "Build Grafana dashboards as code."
  otel-tracing: "Instrument services with OpenTelemetry spans and propagate context between them. Use when requests need to be followed across services or traces are incomplete."
  incident-postmortem: "Write a blameless postmortem with timeline, impact, contributing factors and follow-ups. Use after an outage has been resolved."
  vault-secrets: "Store, inject and rotate credentials with HashiCorp Vault. Use when a service needs a secret or one has to be replaced."
  backup-restore: "Plan database backups and perform point-in-time recovery. Use when data was lost or for disaster recovery drills."
  airflow-dags: "Write and debug Airflow DAGs, sensors and backfills. Use when scheduling a data pipeline or when task instances fail or hang."
  dbt-models: "Build dbt staging and mart models with tests and documentation. Use for incremental models, snapshots, macros and sources."
  spark-optimization: "Tune Apache Spark and PySpark jobs. Covers shuffles, skewed joins, broadcast thresholds, partition sizing, caching and executor memory. Trigger when the user mentions Spark, Databricks, EMR, a stage that never finishes, lost executors, spill to disk or too many small output files."
  bigquery-sql: "Write analytical SQL for BigQuery, using partitioning and clustering to limit bytes scanned. Use for ad hoc questions against the warehouse."
  data-quality-checks: "Add freshness, null, range and uniqueness checks to datasets."
  pandas-wrangling: "Clean, join and reshape tabular data with pandas. Use when working with dataframes or messy CSV and Parquet files."
  elasticsearch-relevance: "Design Elasticsearch mappings and analyzers and tune ranking. Use when search results are missing or badly ordered."
  pii-masking: "Find and mask personal data in tables, exports and logs."
  pytorch-training: "Write and debug PyTorch training loops, including mixed precision, checkpointing and multi-GPU runs. Use when loss diverges, CUDA runs out of memory or GPUs sit idle."
  llm-finetuning: "Fine-tune open language models with LoRA or QLoRA. Use for preparing instruction data, chat templates, SFT and preference tuning, and merging adapters."
  mlflow-tracking: "Log experiments and register models in MLflow."
  hyperparameter-search: "Run hyperparameter sweeps with Optuna, with sensible search spaces and pruning. Use when tuning a model's settings."
  model-evaluation: "Evaluate classifiers and regressors: choose metrics and thresholds, check calibration, slice errors and spot leakage. Use when deciding whether a model is good enough."
  model-serving: "Package trained models for low-latency inference with ONNX, Triton or vLLM. Use when putting a model behind an endpoint or improving its throughput."
  rag-pipeline: "Build retrieval-augmented generation over private documents: chunking, embeddings, vector stores, hybrid retrieval, reranking and citations. Use when the user mentions RAG, semantic search, pgvector, question answering over a knowledge base, or a chatbot that retrieves the wrong passages."
  drift-monitoring: "Detect feature and prediction drift in production models."
prompts:
  postgres-tuning: ["this query on orders takes 9s and EXPLAIN shows a seq scan even though customer_id is indexed", "Top entry in pg_stat_statements is the unread notifications count. What index would help?"]
  alembic-migrations: ["add a non-null tenant_id to invoices, it's 80M rows so we can't lock it", "alembic says Multiple head revisions are present after I merged main"]
  fastapi-endpoints: ["add POST /v1/shipments to the fastapi app, returns 201 with the created object", "need a PATCH route in routers/users.py with a pydantic body where every field is optional"]
  openapi-contract: ["does my change to openapi.yaml break existing clients?", "the swagger spec is missing the refunds endpoints, update it and regenerate the TS client"]
  grpc-protobuf: ["can I change field 4 in ledger.proto from int32 to int64 safely", "define a WatchOrders rpc that streams updates from the server"]
  kafka-consumers: ["lag on the payments topic keeps climbing and the group rebalances every couple of minutes", "One malformed message blocks the whole partition. Send those to a DLQ and commit the offset."]
  redis-caching: ["cache the product lookup for 5 min and bust it on update", "when the hot key expires in redis every instance hits the db at once"]
  celery-tasks: ["report generation takes 40s inside the request, move it to a background job", "send_reminder runs twice whenever a celery worker restarts"]
  rate-limiting: ["cap each API key at 100 requests a minute, 429 after that", "one customer is hammering /export and starving everyone else, we need to throttle them"]
  go-concurrency: ["fatal error: concurrent map writes in dispatcher.go", "fetch these in parallel with at most 8 goroutines and cancel the rest on the first error"]
  python-profiling: ["ingest.py climbs to 6GB RSS over a few hours, find the leak", "where is reconcile.py spending its time? a flamegraph would be nice"]
  pytest-fixtures: ["write tests for billing/proration.py, parametrize the edge cases", "every test builds its own user and org by hand, pull that into conftest"]
  load-testing: ["can checkout handle 2000 rps? set something up to find out on staging", "k6 script that ramps to 500 users over 10 min and fails if p95 goes over 300ms"]
  dockerfile-builder: ["our image is 2.3GB and reinstalls all the deps on every code change", "containerize the notifier service"]
  k8s-debug: ["api pods are in CrashLoopBackOff on staging", "0/6 nodes are available: 6 Insufficient memory. The rollout has been sitting there for 20 minutes."]
  helm-charts: ["make a chart for the scoring service with separate values for staging and prod", "helm upgrade gives nil pointer evaluating interface {}.enabled in templates/ingress.yaml"]
  terraform-modules: ["why does the plan want to destroy and recreate the RDS instance? I only renamed the module", "someone made the uploads bucket by hand, bring it under terraform"]
  aws-iam: ["AccessDenied: assumed-role/etl-runner is not authorized to perform s3:PutObject", "The analytics account needs read-only access to one prefix of our bucket. Write the role and policy, nothing broader."]
  cloud-cost: ["AWS bill jumped 35% last month, what happened", "finance wants 5k a month off our infra spend. where's the easy money?"]
  gitlab-ci: ["CI takes 28 minutes, only run each service's jobs when its folder changes", "add a manual deploy stage to .gitlab-ci.yml, tags only"]
  ansible-playbooks: ["write a playbook that installs chrony and node_exporter on all the db hosts", "the users role in ansible reports changed on every run"]
  nginx-config: ["413 Request Entity Too Large from nginx on uploads", "reverse proxy /ws to port 9000 with websocket upgrade and redirect http to https"]
  prometheus-alerts: ["page us if 5xx goes over 2% for ten minutes", "HighLatency fires every night at 3 and resolves itself, fix the promql"]
  grafana-dashboards: ["make a dashboard for the gateway with traffic, errors and latency panels", "add a region dropdown to the queue board in grafana"]
  otel-tracing: ["the trace stops at the gateway and the downstream spans show up as separate roots", "I want to follow one request through orders, inventory and payments and see how long each hop takes. Instrument them."]
  incident-postmortem: ["write up yesterday's outage from this chat export, we were down 14:05 to 14:52", "need the RCA doc for INC-231 with a timeline and action items"]
  vault-secrets: ["the db password for reporting hasn't been rotated in two years, let's do it without downtime", "get the partner API key into the worker from vault instead of hardcoding it"]
  backup-restore: ["someone ran DELETE without a WHERE on customers at 10:42, can we get it back to just before", "we've never checked that the nightly dumps actually restore. set up a drill"]
  airflow-dags: ["new dag: wait for the vendor file, load it, then refresh the summary, daily at 5", "backfill daily_revenue for March, airflow has had the tasks stuck in queued since yesterday"]
  dbt-models: ["make fct_orders incremental, the full refresh takes an hour", "add dbt staging models for the new support tickets source"]
  spark-optimization: ["199 of 200 tasks finish in a minute and the last takes two hours, it's the join on account_id", "pyspark job dies with ExecutorLostFailure, container killed for exceeding memory limits"]
  bigquery-sql: ["weekly retention by signup cohort from analytics.events in BQ", "this bigquery query scans 4TB to get one day of data, why"]
  data-quality-checks: ["The supplier feed was half empty for three days and nobody noticed. Add checks so we catch that.", "fail the load if order_id has duplicates or amount is null"]
  pandas-wrangling: ["sensors.csv has three date formats and duplicate rows, clean it up and pivot to one column per sensor", "my df has more rows after a left merge than it had before"]
  elasticsearch-relevance: ["searching 'usb-c cable' ranks adapters above the exact title match", "add synonyms and typo tolerance to the products index in ES"]
  pii-masking: ["scrub names, emails and phone numbers from this export before it goes to the vendor", "are we writing any PII to the logs? redact it if so"]
  pytorch-training: ["loss goes to NaN around step 3000 since I turned on fp16", "get train.py running on 4 GPUs with DDP and resuming from a checkpoint"]
  llm-finetuning: ["I have 8k support conversations and want to fine tune a 7B model on them", "what LoRA rank and target modules should I use, and how do I merge the adapter afterwards"]
  mlflow-tracking: ["log params and metrics for each run so I can stop comparing them in a text file", "register the best churn run in mlflow and give it the champion alias"]
  hyperparameter-search: ["find a good max_depth and learning rate for the xgboost model, budget of 100 trials", "set up an optuna study that kills bad runs early"]
  model-evaluation: ["fraud model has 99.2% accuracy but only 0.7% of rows are fraud. is it actually any good?", "pick a threshold that gives 90% precision and show me which segments the classifier gets most wrong"]
  model-serving: ["export the ranker to onnx, we need inference under 20ms", "put the summarizer behind an endpoint with batching, right now it does one request at a time on the GPU"]
  rag-pipeline: ["build a bot that answers questions from our internal wiki and cites the page", "retrieval keeps returning irrelevant chunks for short questions, would a reranker help?"]
  drift-monitoring: ["have the inputs to the pricing model shifted since we trained it in January?", "compute PSI per feature every day against the training set and warn when scores start drifting"]
none:
  - "go ahead"
  - "that's not what I asked for, only change the one function"
  - "add type hints to utils/money.py"
  - "what's the difference between a classmethod and a staticmethod"
  - "squash my last three commits"
  - "ModuleNotFoundError: No module named 'app' when I run the script from its own folder"
  - "rename the Job struct to Run"
  - "write a bash loop that gzips every log older than a week"
  - "looks good, commit it"
  - "explain what this decorator does"
  - "use pathlib instead of os.path here"
  - "why does 0.1 + 0.2 break this comparison"
  - "clear the __pycache__ folders"
  - "index out of range in parse_header when the line is empty"
  - "restore the comment you deleted at the top of the file"
  - "trace through this recursion by hand for n=4"
  - "add an alias to my zsh profile for activating the venv"
  - "what's the time cost of inserting at the front of a python list"
  - "switch from argparse to click"
  - "continue"
  - "who calls normalize_address?"
  - "make these three dicts into a dataclass"
  - "fix the ruff warnings"
  - "I need a function that turns seconds into something like 1h 4m"
  - "show me the diff"
  - "the README still says python 3.9, change it to 3.12"
  - "wrap these errors with %w"
  - "can you explain that more simply"
  - "circular import between accounts.py and orders.py"
  - "do the first two, skip the third"
  - "jq one-liner to list all the top level keys"
  - "how do I split a tmux pane vertically"
  - "parse the semver string and compare it properly, 1.10 is sorting before 1.9"
  - "short-circuit evaluation: does the right side run if the left is None?"
  - "move us from requirements.txt to uv"
  - "write a PR description for this branch"
  - "is this dead code?"
  - "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff when opening the ini file"
  - "convert the exchange rate to Decimal before multiplying"
  - "stop, wrong branch"
  - "split this list into chunks of 50"
  - "give me a better name than process_data"
  - "The discount is applied after tax and it should be before. It's somewhere in pricing/totals.py."
  - "add .idea to gitignore"
  - "what does the mask 0x7f do in this varint decoder"
  - "reply to the reviewer that I'll handle it in a follow-up"
  - "add a make target for formatting"
  - "hmm still the same error"
  - "sort these by priority, then by created date descending"
  - "summarize what we've done so far"
