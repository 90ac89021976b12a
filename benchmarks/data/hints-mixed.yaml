# Model-written skills and model-labelled prompts, for developing the skill hints.
# A prompt stands under the skill that should be named; no skill fits those under `none`.
skills:
  word-documents: Create and edit Word documents (.docx) with tracked changes, comments and styles.
  image-optimizer: Resize, compress and convert images to WebP or AVIF. Use when pictures make pages heavy.
  video-editing: Trim, join and transcode video and audio with ffmpeg, and add subtitles.
  git-bisect: Find the commit that introduced a regression by bisecting the history.
  branch-cleanup: Delete merged and stale git branches and prune worktrees.
  deploy: Deploy the application to staging or production, and roll back a bad deploy.
  feature-flags: Put a feature behind a flag, roll it out gradually and remove old toggles.
  redis-caching: Cache expensive results in Redis, with TTLs and invalidation.
  background-jobs: Run slow work in Celery queues and workers, with retries and schedules.
  rate-limiting: Throttle API clients with token buckets and return 429 responses.
  websockets: Add real-time updates over WebSockets, with reconnects and presence.
  file-uploads: Accept user uploads and store them in S3 with presigned URLs.
  full-text-search: Index content in Elasticsearch and tune relevance, facets and autocomplete.
  db-backup: Back up and restore PostgreSQL databases, including point-in-time recovery.
  seed-data: Generate realistic fake data to seed development and demo databases.
  load-testing: Stress a service with k6 to learn how much traffic and how many concurrent users it can take.
  type-errors: Fix TypeScript and mypy type errors and add missing annotations.
  lint-setup: Configure linters, formatters and pre-commit hooks such as ESLint, Prettier and Ruff.
  dead-code: Find and remove unused code, exports and imports.
  bundle-size: Analyse and reduce the JavaScript bundle with code splitting and tree shaking.
  dark-mode: Add light and dark themes using design tokens.
  form-validation: Validate form input with Zod schemas and show helpful error messages.
  figma-to-code: Turn a Figma design or mockup into matching front-end code.
  animations: Add transitions and motion to the interface with Framer Motion.
  charts: Visualise data as bar, line and scatter charts and dashboards.
  app-store: Submit iOS and Android builds to the App Store and Google Play, including signing and TestFlight.
  push-notifications: Send push notifications to phones through Firebase and APNs.
  tls-certificates: Issue and renew TLS certificates with Let's Encrypt, and fix HTTPS errors.
  dns: Configure domains and DNS records such as A, CNAME, MX and SPF.
  nginx: Configure nginx as a reverse proxy, with redirects and load balancing.
  cloud-costs: Analyse the AWS bill and find ways to cut cloud spending.
  gdpr: Handle personal data lawfully; consent, cookie banners, and export or erasure requests.
  license-check: Check the licences of third-party dependencies for compliance.
  threat-model: Model threats to a design with STRIDE and list attack surfaces and mitigations.
  prompt-evals: Improve LLM prompts and measure them with evaluation sets.
  rag-pipeline: Build retrieval-augmented generation with chunking, embeddings and a vector store.
  train-model: Train and fine-tune machine learning models, and diagnose overfitting.
  ab-testing: Design A/B experiments and judge their statistical significance.
  product-spec: Write a product requirements document (PRD) with user stories and acceptance criteria.
  meeting-notes: Summarise a meeting transcript into decisions and action items.
  blog-post: Draft and edit blog posts and announcements in the company's voice.
  onboarding: Give a newcomer a tour of the codebase and set up their development environment.
  timezones: Handle dates, time zones and daylight saving correctly.
  mcp-server: Build a Model Context Protocol server that exposes tools to agents.
prompts:
  word-documents: [legal sent a docx and wants our edits as tracked changes, export the contract as a Word file]
  image-optimizer: [the hero photo is 8MB so squeeze it down, convert all the pngs to webp]
  video-editing: [cut the first ten seconds off this mp4, burn subtitles into the demo recording]
  git-bisect: [this worked last week so which commit broke it, bisect between v1.2 and HEAD]
  branch-cleanup: [I have like 80 old branches lying around, get rid of branches that are already merged]
  deploy: [put this on staging, prod is broken so roll it back]
  feature-flags: [hide the new checkout behind a flag, turn it on for 5% of users and roll out slowly]
  redis-caching: [we recompute the leaderboard on every request so could we cache it, people see stale values because nothing invalidates them]
  background-jobs: [send the report from a worker instead of in the request, celery tasks aren't retrying]
  rate-limiting: [one client is hammering our API and we should throttle them, limit everyone to 100 requests a minute]
  websockets: [the chat should update in real time without refreshing, the websocket drops and never reconnects]
  file-uploads: [let users upload an avatar, the presigned url gives a 403]
  full-text-search: [search results are ranked badly and the relevance is awful, add autocomplete to the search box]
  db-backup: [someone dropped a table so restore last night's dump, set up nightly backups]
  seed-data: [fill my local db with some fake customers, the demo needs realistic sample data]
  load-testing: [will we survive Black Friday traffic, hit the API with 5000 concurrent users]
  type-errors: [mypy is complaining about 30 things, tsc says string is not assignable to type number]
  lint-setup: [set up prettier and eslint, I want formatting to run automatically before each commit]
  dead-code: [is any of this stuff unused, strip out functions nobody calls]
  bundle-size: [main.js is 3MB after webpack, our bundle doubled since last month]
  dark-mode: [users keep asking for a dark theme, add a light/dark switch]
  form-validation: [the signup form accepts an empty email, validate the fields before submit]
  figma-to-code: [build this screen from the figma link, make the page match the designer's mockup]
  animations: [make the drawer slide in smoothly, animate the list when items are added]
  charts: [plot revenue by month, I want a dashboard with a couple of bar graphs]
  app-store: [get this build onto TestFlight, Apple rejected our iOS submission]
  push-notifications: [notify people on their phone when the order ships, firebase messages never arrive on android]
  tls-certificates: [the SSL cert expires tomorrow, chrome says our site is not secure over https]
  dns: [point the new domain at our server, what MX records do I need]
  nginx: [nginx returns 502 for /api, put a reverse proxy in front of the two apps]
  cloud-costs: [why did our AWS bill jump, we are spending too much on EC2]
  gdpr: [a customer in the EU wants all their personal data erased, do we need a cookie banner]
  license-check: [are we allowed to use this GPL library, list the licenses of everything we depend on]
  threat-model: [how could someone attack this design, do a threat model for the payments flow]
  prompt-evals: [the system prompt gives inconsistent answers so improve it, build an eval for our LLM classifier]
  rag-pipeline: [let the bot answer from our wiki using embeddings, what chunk size should I use for retrieval]
  train-model: [validation loss goes up while training loss falls, fine-tune bert on our tickets]
  ab-testing: [is variant B's lift significant, set up an experiment for the new pricing page]
  product-spec: [write a PRD for team workspaces, what are the requirements and acceptance criteria here]
  meeting-notes: [here's the transcript from standup so pull out the todos, summarize today's meeting]
  blog-post: [write an announcement for the launch, polish my draft for the blog]
  onboarding: [I'm new here so walk me through the codebase, a new hire starts Monday and needs a dev environment]
  timezones: [reminders fire an hour late since daylight saving, timestamps show in UTC instead of the user's timezone]
  mcp-server: [expose our API as MCP tools, write an MCP server for the wiki]
none:
  - ok
  - go ahead
  - looks good to me
  - stop
  - that's not what I asked for
  - try again
  - hello, who are you
  - what's 17 times 23
  - rename the variable count to total
  - what does line 42 do
  - show me the contents of main.py
  - add a docstring to this method
  - swap the order of the two arguments
  - how do I reverse a string in Rust
  - explain big O notation
  - fix the typo in the header
  - run it
  - use tabs instead of spaces here
  - what is the capital of Australia
  - recommend a good science fiction book
  - make the function return None when the list is empty
  - which folder are we in
  - copy that file to the desktop
  - write a script that prints the first 50 primes
  - I'll be back in ten minutes
  - can you say that more simply
  - change the default port to 8080
  - is Python pass by reference
  - split this string on commas
  - put the constants at the top
  - how long would it take to walk 12 km
  - raise an exception if the id is negative
  - who wrote this module
  - let's do the first one and skip the rest
  - plan a weekend trip to Lisbon
  - why is the sky blue
  - replace the for loop with map
  - what's the best way to learn guitar
  - add a field for the middle name
  - is this recursive call safe
