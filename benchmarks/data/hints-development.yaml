# Model-written skills and model-labelled prompts, for developing the skill hints.
# A prompt stands under the skill that should be named; no skill fits those under `none`.
skills:
  pdf: Extract text and tables from PDF files, fill in forms, and merge or split documents. Use when working with PDFs.
  spreadsheets: Create and edit Excel workbooks with formulas, formatting, pivot tables and charts. Use for .xlsx files.
  slides: Build PowerPoint presentations from an outline, with layouts and speaker notes.
  commit-message: Write a conventional commit message for the staged changes.
  pull-request: Open a pull request with a clear title, summary and test plan. Use when a branch is ready for review.
  code-review: Review a diff for bugs, readability and missing tests, and give prioritised feedback.
  merge-conflicts: Resolve git merge and rebase conflicts while keeping the intent of both sides.
  release: "Cut a release: bump the version, tag it and publish the package."
  changelog: Generate changelog entries and release notes from the git history.
  db-migration: Write and apply database schema migrations safely, with rollbacks. Use when adding or changing tables and columns.
  sql-tuning: Speed up slow SQL queries using EXPLAIN plans and indexes.
  dockerize: Write Dockerfiles and compose files, and shrink container images.
  kubernetes: Diagnose failing Kubernetes pods, deployments and services with kubectl.
  terraform: Plan and review Terraform infrastructure changes, modules and state.
  fix-ci: Investigate failing CI pipelines and GitHub Actions workflows from their logs.
  unit-tests: Write unit tests with fixtures and mocks, and raise coverage.
  flaky-tests: Find and fix tests that fail intermittently because of timing, ordering or shared state.
  e2e-browser: Drive a browser with Playwright for end-to-end tests and screenshots.
  debug: Find the root cause of a bug, crash or exception methodically before changing code.
  profiling: Profile CPU and memory use to find performance bottlenecks and leaks.
  security-audit: Audit code for vulnerabilities such as injection, XSS and broken access control.
  rotate-secrets: Revoke and rotate leaked API keys, tokens and passwords.
  upgrade-deps: Upgrade outdated dependencies and handle breaking changes.
  refactor: Restructure code without changing behaviour; extract functions and remove duplication.
  api-design: Design REST endpoints and write their OpenAPI specification.
  graphql: Add GraphQL types, resolvers and mutations, and avoid N+1 loads.
  auth: Implement login, OAuth, sessions and JWT authentication.
  stripe-billing: Integrate Stripe payments, subscriptions, invoices and refunds.
  i18n: Translate the user interface and manage locale files for new languages.
  accessibility: Check pages against WCAG for screen readers, keyboard navigation and colour contrast.
  react-component: Scaffold React components with props, hooks and stories.
  css-layout: Fix CSS layout and responsive styling with flexbox, grid and Tailwind.
  seo: Improve search engine ranking with meta tags, sitemaps and structured data.
  readme: Write or update the README and other documentation for a project.
  diagrams: Draw architecture, sequence and flow diagrams in Mermaid.
  adr: Record an architecture decision with its context, options and consequences.
  postmortem: Write a blameless incident postmortem with a timeline and action items.
  observability: Add structured logging, metrics, tracing and alerts to a service.
  data-cleaning: Clean CSV datasets with pandas; handle missing values, duplicates and outliers.
  web-scraping: Scrape and crawl websites to collect structured data.
  regex: Write and explain regular expressions.
  email-templates: Build transactional HTML emails that render in Outlook and Gmail.
  jira-tickets: Create, update and estimate Jira tickets for a sprint.
  handoff: Write a handoff so that another session or coding agent can continue this work, or resume from one. Use when the user wants to hand off, switch tools, stop for now, or pick up earlier work.
prompts:
  pdf: [pull the tables out of this quarterly report.pdf, can you combine these three PDFs into one]
  spreadsheets: [finance wants this as an excel sheet with totals, the formulas in budget.xlsx are broken]
  slides: [I need a deck for Monday's board meeting, turn these notes into a short presentation]
  commit-message: [commit this with a decent message, "ok looks good, commit it"]
  pull-request: [open a PR for this branch, push it up and make a pull request]
  code-review: [can you review my changes before I send them, look over this diff and tell me what's wrong]
  merge-conflicts: [I rebased on main and now there are conflicts everywhere, git says CONFLICT in package.json help]
  release: [let's ship 2.4.0 to npm, time to cut a new release]
  changelog: [what should go in the release notes this week, update the CHANGELOG please]
  db-migration: [add a nullable phone column to the users table, the last migration needs rolling back]
  sql-tuning: [this query takes 40 seconds in postgres, do we need an index on orders to make it faster]
  dockerize: [our docker image is 2GB and I want it smaller, containerize this app]
  kubernetes: [the pod keeps going into CrashLoopBackOff, something is off with our k8s ingress]
  terraform: [terraform wants to destroy the bucket and I don't know why, move this infra into a reusable module]
  fix-ci: [CI is red again, the github action fails on the lint step]
  unit-tests: [write tests for the parser, coverage is at 60% and we need 80]
  flaky-tests: [this test passes locally but fails randomly, test_upload is flaky]
  e2e-browser: [take a screenshot of the signup page, add an e2e test for checkout]
  debug: [the app crashes when I click save and I can't see why, help me debug this traceback]
  profiling: [memory keeps growing until the worker dies, why is startup so slow find the bottleneck]
  security-audit: [is this form vulnerable to SQL injection, do a security pass over the upload handler]
  rotate-secrets: [I accidentally pushed our AWS key to github, the slack token leaked]
  upgrade-deps: [bump all our outdated packages, upgrade us to Django 5]
  refactor: [this function is 400 lines so please break it up, refactor the order service]
  api-design: [what should the endpoints for bookings look like, update the swagger spec]
  graphql: [add a mutation for archiving posts, the resolver hits the db once per item]
  auth: [let people sign in with Google, JWTs expire too soon and users get logged out]
  stripe-billing: [customers should be able to cancel their subscription, handle failed card payments]
  i18n: [we're launching in Germany so the UI needs translating, some locale strings are missing for fr]
  accessibility: [can a blind user with a screen reader use this modal, run an a11y check]
  react-component: [make a date picker component, I need a new React card that takes a title prop]
  css-layout: [the sidebar overlaps on mobile so make it responsive, center this div with flexbox]
  seo: [we don't rank on google at all, generate a sitemap]
  readme: [the docs are out of date, add install steps to the readme]
  diagrams: [draw how the services talk to each other, I want a sequence diagram of login]
  adr: [write down our decision to go with Kafka and the options we weighed, new ADR for the monorepo move]
  postmortem: [write up last night's outage, we need a timeline of the incident]
  observability: [we have no metrics for the queue, alert me when the error rate spikes]
  data-cleaning: [this csv is full of blanks and duplicate rows, drop the outliers from the dataframe]
  web-scraping: [grab all the product prices from this website, write a crawler for the job boards]
  regex: [what does this regex do, I need a regular expression for UK postcodes]
  email-templates: [the welcome email looks broken in outlook, design a password reset email]
  jira-tickets: [file a ticket for this, break the epic into stories for next sprint]
  handoff: [I'm switching to Codex so hand this off, pick up where we left off yesterday]
none:
  - "yes"
  - thanks, that works
  - continue
  - no, use the other one
  - what time is it in Tokyo
  - rename foo to bar in utils.py
  - what does this function return
  - list the files in src
  - explain how closures work in JavaScript
  - change the button text to Save
  - delete the temp folder
  - add a comment above the loop
  - undo your last change
  - which version of python is installed
  - tell me a joke
  - why did you choose that name
  - move the helper into its own file
  - print the result instead of returning it
  - how many lines of code are in this project
  - sort the list alphabetically
  - write a haiku about autumn
  - what is the difference between a process and a thread
  - open the config file
  - make the timeout 30 seconds
  - implement binary search in Go
  - book a table for two tonight
  - show me the git status
  - add a --verbose flag to the CLI
  - where is the user model defined
  - I think the second option is better, go with it
  - convert this loop to a list comprehension
  - start the dev server
  - give me a recipe for pancakes
  - can you keep your answers shorter
  - what's the plan for today
  - read the first page and summarize it
  - create a new folder called assets
  - the state of this is fine, leave it
  - check whether the port is in use
  - handle the empty string case too
