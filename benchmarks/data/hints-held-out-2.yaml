# Model-written skills and model-labelled prompts, written without sight of the ranking. Never tune on them.
skills:
  pytest-patterns: "Write Python tests with pytest fixtures, parametrization and mocks. Use when adding unit tests or raising coverage."
  uv-projects: "Manage Python environments and dependencies with uv."
  python-profiling: "Find CPU and memory hot spots in Python using cProfile, py-spy and memray. Use when a script is slow or uses too much memory."
  type-checking: "Add type hints and fix mypy or pyright errors."
  fastapi: "Build FastAPI services with Pydantic models, dependency injection and async handlers. Use when adding or restructuring API endpoints."
  dbt-models: "Build and test dbt models following staging, intermediate and mart conventions. Use when working on sources, incremental models, snapshots or macros."
  airflow-dags: "Author and debug Apache Airflow DAGs. Use when scheduling pipelines, configuring sensors and retries, or running backfills."
  bigquery: "Query BigQuery and keep scan costs down."
  exploratory-analysis: "Profile an unfamiliar dataset: distributions, missing values, outliers and correlations. Use when the user has a data file and wants to know what is in it."
  data-visualization: "Make clear, publication-quality charts with matplotlib, seaborn or plotly. Use when the user asks to plot, graph or visualize data."
  jupyter-notebooks: "Create, clean up and convert Jupyter notebooks."
  time-series-forecasting: "Forecast time series with ARIMA, Prophet and gradient boosting, including seasonality, holidays and backtesting. Use when predicting future demand or volume."
  ab-test-analysis: "Design and analyze controlled experiments. Covers power calculations, sample ratio mismatch, confidence intervals, CUPED and multiple comparisons. Use when the user mentions an A/B test, split test, holdout, control and treatment, variant, uplift, p-value or statistical significance, or asks how long an experiment has to run or whether a result is real."
  llm-fine-tuning: "Fine-tune open language models with LoRA or QLoRA using Hugging Face TRL. Use when preparing training data or configuring a training run."
  rag-pipeline: "Build retrieval-augmented generation systems: chunking, embeddings, vector stores and reranking. Use when an LLM needs to answer questions from private documents."
  prompt-engineering: "Write and improve prompts for language models."
  geospatial: "Work with geographic data using GeoPandas, Shapely and H3. Use for spatial joins, coordinate systems, shapefiles and GeoJSON."
  web-scraping: "Extract structured data from websites."
  kafka: "Design and troubleshoot Kafka producers, consumers and topics. Use when dealing with consumer lag, rebalances, partitioning or delivery guarantees."
  terraform: "Write and review Terraform and OpenTofu infrastructure code. Use when creating modules, reading a plan, importing existing resources, moving or unlocking state, or fixing drift. Triggers on: .tf and .tfvars files, HCL, terraform init, plan or apply, providers, remote backends, workspaces, Terragrunt, infrastructure as code, IaC."
  k8s-troubleshooting: "Diagnose failing Kubernetes workloads from events, logs and resource state. Use for CrashLoopBackOff, ImagePullBackOff, OOMKilled, pods stuck in Pending, failing readiness or liveness probes, services without endpoints, ingress errors, evictions and stalled rollouts, or whenever the user pastes kubectl output and asks what is wrong."
  helm-charts: "Scaffold and template Helm charts."
  cloud-cost: "Analyze AWS and GCP bills and find savings from rightsizing, commitments and idle resources. Use when cloud spend jumps or needs to come down."
  grafana-prometheus: "Create Grafana dashboards, PromQL queries and alert rules. Use when setting up monitoring for a service or tuning noisy alerts."
  gitlab-ci: "Write and fix GitLab CI pipelines."
  shell-scripting: "Write robust, portable Bash scripts that pass ShellCheck."
  secret-scanning: "Find credentials committed to a repository and guide their removal and rotation. Use when a key may have leaked or before making a repo public."
  git-worktrees: "Set up isolated git worktrees for parallel work."
  mr-feedback: "Fetch reviewer comments on a merge request, make the requested changes and reply to each thread. Use after receiving code review."
  writing-plans: "Break a multi-step task into a detailed implementation plan with files, ordering and checks. Use when requirements are known and before touching code."
  session-handoff: "Save the session's progress, decisions and next steps to a handoff document. Use when context is running low or someone else will continue the work."
  flutter-ui: "Build Flutter screens and widgets with Riverpod state management. Use when working on Dart UI code, navigation or layout errors."
  app-store-release: "Ship mobile builds to TestFlight, the App Store and Google Play with fastlane. Use for code signing, store metadata and review rejections."
  jira: "Search, create and transition Jira issues."
  confluence: "Read and publish Confluence pages. Use when the user wants to find something in the team wiki or put documentation there."
  slack-messages: "Read Slack channels and post messages."
  docx: "Create, read and edit Word documents while preserving formatting. Use whenever the user mentions a Word doc or .docx file, or wants a report, memo, letter or contract in that format. Also covers tracked changes, comments, tables of contents, headers and footers, page numbers and letterheads. Not for PDFs, spreadsheets or Google Docs."
  meeting-notes: "Turn a meeting transcript into a summary with decisions, action items and owners. Use when given a call transcript or rough notes from a meeting."
  readme-writer: "Generate or refresh a project's README."
  humanizer: "Edit prose to remove signs of AI writing, such as inflated phrasing, filler and formulaic structure. Use when text should sound like a person wrote it."
  literature-review: "Search arXiv and Semantic Scholar, compare papers and produce a cited summary. Use when the user asks about published research or the state of the art."
  ffmpeg: "Convert, trim and compress video and audio with ffmpeg."
  excalidraw: "Generate hand-drawn style architecture diagrams as Excalidraw files. Use when the user wants an editable sketch of a system."
  gdpr-compliance: "Assess how personal data is collected, stored and shared under the GDPR. Use for questions about retention, consent, erasure requests or DPIAs."
prompts:
  pytest-patterns: ["write unit tests for routing/eta.py, mock the clock", "these twelve test functions are nearly identical, parametrize them and move the setup to a fixture in conftest"]
  uv-projects: ["move this repo from requirements.txt to uv", "uv sync says No solution found when resolving dependencies after I added pyarrow"]
  python-profiling: ["build_matrix.py takes 40 minutes and I don't know where the time goes", "The python worker's memory climbs to 6GB over a few hours. Profile it and find what's holding on."]
  type-checking: ["get mypy --strict passing on the dispatch package", "error: Item \"None\" of \"Depot | None\" has no attribute \"capacity\"  [union-attr]"]
  fastapi: ["add a POST /shipments/{id}/proof endpoint with a pydantic body and a proper response model", "how should I pass the db session to my fastapi routes? right now it's a global"]
  dbt-models: ["make fct_deliveries incremental, the full rebuild takes forever", "add a dbt staging model for the raw fuel_cards source with unique and not_null tests"]
  airflow-dags: ["new DAG that loads the carrier files at 3am, waits for them to land first, retries twice", "airflow skipped the 4th through the 9th for daily_mileage, backfill those days"]
  bigquery: ["this query scans 3.8 TB every time it runs, can we make it use the partition", "get me deliveries per depot for last month from bq"]
  exploratory-analysis: ["just got telematics_sample.parquet from the vendor. have a poke around and tell me what's in there and what looks off", "quick EDA on returns.csv, nulls, outliers, anything correlated"]
  data-visualization: ["plot late deliveries by hour and weekday as a heatmap", "This matplotlib figure is unreadable, labels overlap and the legend covers the lines. Make it good enough for the ops report."]
  jupyter-notebooks: ["tidy up churn_scratch.ipynb so it runs top to bottom, and clear the outputs", "turn this script into a notebook with markdown cells between the steps"]
  time-series-forecasting: ["predict parcel volume per depot for the next 8 weeks, we have three years of daily history and Black Friday matters", "is prophet actually beating a seasonal naive forecast here? backtest both"]
  ab-test-analysis: ["control had 91.2% on time out of 18,400 and the new routing had 91.9% out of 18,150. is that real or noise?", "how long do we have to run the SMS experiment to detect a 2% lift"]
  llm-fine-tuning: ["I have 9k labelled support messages, set up a LoRA run on a small open model that fits one 24GB card", "loss goes to nan about 200 steps into the fine-tune, SFTTrainer config is in train_sft.py"]
  rag-pipeline: ["we want a bot that answers drivers' questions from the 300 page handbook and cites the section", "retrieval keeps returning irrelevant chunks. would a reranker help or should I change how we split?"]
  prompt-engineering: ["the model keeps ignoring the output format in my system prompt, rewrite it so it sticks", "write a few-shot prompt for classifying failed delivery reasons"]
  geospatial: ["work out which polygon in zones.geojson each of these drop-off points falls in", "the shapefile is in EPSG:27700 and our GPS pings are lat/lon, reproject and buffer each depot by 500m"]
  web-scraping: ["scrape the weekly diesel prices off the public listing page into a csv, it's paginated", "The ferry operator has no API, only timetables on their website. Write something that pulls out routes and departure times."]
  kafka: ["consumer lag on vehicle-positions is 2 million and growing", "CommitFailedException: the group has already rebalanced and assigned the partitions to another member. we get this every few minutes"]
  terraform: ["why does the plan want to destroy and recreate the database? all I did was rename it in main.tf", "write a terraform module for a bucket with lifecycle rules and a read-only service account"]
  k8s-troubleshooting: ["eta-service is in CrashLoopBackOff on staging", "pods stuck for 20 min with 0/6 nodes are available: Insufficient memory. what's going on"]
  helm-charts: ["package the manifests in deploy/ as a helm chart", "make the ingress optional through values.yaml and template the replica count per environment"]
  cloud-cost: ["AWS bill went from 11k to 17k this month, what happened", "We've been told to cut cloud spend by a fifth. Billing export is in costs/, find idle and oversized stuff."]
  grafana-prometheus: ["dashboard for the geocoder in grafana: request rate, errors, p99", "the HighQueueDepth alert pages us every night for nothing, fix the promql so it only fires when it's sustained"]
  gitlab-ci: ["add a stage to .gitlab-ci.yml that only runs on tags", "MR pipeline fails with 'build' job needs 'lint' job, but 'lint' is not in any previous stage"]
  shell-scripting: ["write a bash script that archives logs older than 14 days and bails out cleanly if anything fails", "sync_maps.sh breaks on filenames with spaces and acts differently on mac, harden it"]
  secret-scanning: ["I think I pushed our .env with the maps API key in it last week. what do I do", "we're open sourcing this repo, check its history for passwords or tokens first"]
  git-worktrees: ["make a worktree for the hotfix", "I want two branches checked out side by side in separate folders without cloning again or stashing"]
  mr-feedback: ["address the comments on !342", "Reviewer left nine threads on my merge request. Fix the ones that make sense and draft replies for the rest."]
  writing-plans: ["spec is in docs/multi-depot.md. give me a step by step implementation plan, no code yet", "plan out splitting pricing from the dispatch service: which files, what order, how we verify each step"]
  session-handoff: ["we're nearly out of context, write down where we got to so a fresh session can pick it up", "I'm off tomorrow and a teammate is taking this over. do a handoff with what we tried and what's left"]
  flutter-ui: ["A RenderFlex overflowed by 38 pixels on the bottom in stop_details.dart", "add a screen to the flutter app listing today's stops, with pull to refresh"]
  app-store-release: ["get 2.8.0 of the driver app onto TestFlight", "Apple rejected the build under guideline 2.5.4 for background location, what do we change before resubmitting?"]
  jira: ["raise a bug in jira for the wrong ETA on ferry routes", "what tickets do I still have open this sprint? and mark FLEET-2209 done"]
  confluence: ["publish this to confluence under Data Platform", "there's a wiki page somewhere about how depot codes get assigned, find it"]
  slack-messages: ["tell #data-eng the reload is finished", "catch me up on what was said in the dispatch slack channel this morning"]
  docx: ["procurement needs this as a Word document with a contents page and page numbers", "in carrier_sla.docx change 48 hours to 24 throughout, with track changes on"]
  meeting-notes: ["here's the transcript of the ops sync, who agreed to do what?", "clean up my scribbles from the vendor call into minutes with decisions and next steps"]
  readme-writer: ["this repo has no readme, write one", "README.md still describes the old CLI, bring install and usage up to date"]
  humanizer: ["this blog draft screams chatgpt. make it sound like me", "take the AI-isms out of the announcement, all the 'seamless' and 'not just X but Y' stuff"]
  literature-review: ["find recent papers on vehicle routing with time windows that use learned heuristics", "what does published research say about predicting travel time with graph networks? short survey with citations"]
  ffmpeg: ["cut 0:40 to 1:15 out of demo.mov and get it under 10MB", "convert all the dashcam avi files to mp4 and drop the audio"]
  excalidraw: ["sketch the ingestion architecture in excalidraw", "I need a whiteboard-looking boxes and arrows diagram of our services that I can drag around afterwards"]
  gdpr-compliance: ["how long are we allowed to keep drivers' location history in the EU?", "A recipient in Germany asked us to erase all her personal data. Work out what we have to delete and what we can keep."]
none:
  - "go ahead"
  - "rename the dist column to distance_km in this function"
  - "what's the difference between a list and a deque"
  - "add 10 minutes of slack to each delivery window"
  - "make Stop a frozen dataclass"
  - "nope, put it back"
  - "where is MAX_STOPS defined"
  - "use pathlib here instead of os.path"
  - "add an airflow_cfm field to the ReeferUnit class, the fan sensor reports it now"
  - "sounds right, carry on with the rest"
  - "write a function to validate the check digit on a tracking number"
  - "why do people say mutable default arguments are bad"
  - "git stash and switch to main"
  - "the CLI should prompt for confirmation before it overwrites the output file"
  - "flatten this list of lists"
  - "This function is 200 lines long. Pull the weight checks out into their own helper and leave the behaviour alone."
  - "what did you just change?"
  - "add a uv_index key to the weather dict, default 0"
  - "log a warning instead of raising when the file's empty"
  - "convert 1718900000 to a readable date"
  - "the first one"
  - "sort the imports"
  - "fine-tune the wording of that error message, just say 'Depot not found'"
  - "how do I split a pane in tmux"
  - "dedupe these ids but keep the order"
  - "ok and what if the list is empty"
  - "the handoff status should be set when one driver passes a parcel to another, add it to the enum"
  - "delete the commented out code in loader.py"
  - "explain how the priority queue in assign.py works"
  - "add retry with exponential backoff around this call, max 4 attempts"
  - "perfect thanks"
  - "add Shell and Esso to the FUEL_BRANDS list"
  - "pretty print this json"
  - "can you use a match statement for that"
  - "We store weights in grams but the label has to show kilos with one decimal. Change the formatter."
  - "stop, wrong directory"
  - "driver profile should return display_name, falling back to first name if it's blank"
  - "is dict ordering guaranteed in 3.11?"
  - "list the ten biggest files in this folder"
  - "read the timeout from an env var, default to 30"
  - "try again"
  - "customers on the basic plan get 3 saved addresses, bump that constant to 5"
  - "squash my last three commits"
  - "what's a better name for process_data2"
  - "make the search case insensitive"
  - "I don't follow, show me a small example"
  - "the roads are a directed graph stored as an adjacency dict, write a function that checks it for cycles"
  - "swap the argument order so depot comes first and update the callers"
  - "fix the typo on line 41, recieved"
  - "that's enough for this file, next one"
