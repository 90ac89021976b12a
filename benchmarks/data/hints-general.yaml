# Model-written skills and model-labelled prompts, for developing the skill hints.
skills:
  commit-message: "Write Conventional Commits messages from staged changes."
  create-pr: "Open a pull request with a clear title, summary and test plan. Use when a branch is ready for others to look at."
  resolve-conflicts: "Resolve merge and rebase conflicts by working out the intent of both sides. Use when git stops with conflicts."
  git-worktrees: "Set up isolated git worktrees for parallel work."
  git-bisect: "Find the commit that introduced a regression. Use when something used to work and it is unclear which change broke it."
  code-review: "Review a diff for correctness, readability and missing tests, ranking findings by severity. Use when asked to review or look over changes."
  changelog: "Update CHANGELOG.md in Keep a Changelog format."
  tdd: "Test-driven development: write a failing test, make it pass, then refactor. Use when the user wants tests written before the implementation."
  flaky-tests: "Diagnose tests that pass and fail without code changes. Looks at timing, ordering, shared state and randomness. Use when a test is intermittent or only passes on retry."
  coverage-gaps: "Measure test coverage and find untested code that matters."
  api-mocking: "Stub HTTP services with MSW or WireMock. Use when tests or local development should not depend on a real backend."
  swiftui-views: "Build iOS screens in SwiftUI with modern state management and navigation. Use when writing or fixing SwiftUI views."
  jetpack-compose: "Android UI with Jetpack Compose and Material 3."
  expo-react-native: "Develop React Native apps with Expo: routing, config plugins, EAS builds and over-the-air updates. Use when working in an Expo project or on Metro errors."
  app-store-release: "Prepare and submit mobile releases to the App Store and Google Play. Covers signing, provisioning profiles, store listings, screenshots, privacy labels and staged rollouts. Use when the user mentions TestFlight, App Store Connect, Play Console, fastlane, a review rejection or shipping a build to testers."
  push-notifications: "Set up and debug mobile push notifications through APNs and FCM. Use for device tokens, permissions and payloads."
  readme-writer: "Write or refresh a project's README."
  api-reference-docs: "Generate reference documentation from source and fill in missing docstrings. Use when public functions or classes are undocumented."
  adr: "Record an architecture decision with its context, options and consequences. Use when the team has made a significant technical choice."
  mermaid-diagrams: "Draw flowcharts, sequence diagrams and ER diagrams in Mermaid. Use when a picture would explain a system or process."
  proofread: "Edit prose for grammar, clarity and concision."
  frontend-design: "Create distinctive, polished web interfaces with deliberate typography, colour and spacing. Use when building a page from scratch or when an existing one looks generic."
  brand-guidelines: "Apply the company's official colours, fonts and logo rules to any artifact. Use when something must look on-brand."
  svg-icons: "Draw and optimise SVG icons."
  accessibility-check: "Check interfaces for barriers to disabled users, including contrast, labels, focus and screen reader support. Use for WCAG compliance questions."
  security-review: "Examine code for exploitable vulnerabilities and propose fixes. Covers SQL injection, XSS, CSRF, SSRF, path traversal, broken access control and unsafe deserialisation. Use when the user asks whether code is secure, mentions OWASP or a pentest, or changes authentication, uploads or the handling of untrusted input."
  dependency-audit: "Scan dependencies for known CVEs and plan the smallest safe upgrades. Use when an advisory or audit warning appears."
  secret-scanning: "Detect leaked keys and passwords in code and git history."
  threat-model: "Produce a STRIDE threat model with assets, trust boundaries and mitigations. Use while designing a feature that handles sensitive data."
  license-compliance: "Check open source licences and generate attribution notices."
  github-actions: "Write and debug GitHub Actions workflows, including matrices, caching and permissions. Use when setting up CI or when a workflow run fails."
  aws-lambda: "Build serverless functions on AWS Lambda with SAM, API Gateway and event triggers. Use for handlers, cold starts and timeouts."
  cloudflare-workers: "Develop and deploy Cloudflare Workers with Wrangler, KV, R2 and Durable Objects. Use for code that runs at the edge."
  docker-compose: "Run a local multi-service stack with Docker Compose."
  supabase: "Work with Supabase projects: tables, row level security, auth, storage and realtime. Use when the app talks to Supabase or a policy blocks a query."
  mcp-server: "Build Model Context Protocol servers that expose tools and resources to AI assistants. Use when connecting an API or data source to an agent."
  pdf-tools: "Read, split, merge, fill and OCR PDF files."
  spreadsheets: "Create and analyse Excel workbooks with live formulas, pivots and conditional formatting. Use whenever an .xlsx, .xls or .ods file is opened, edited or requested, or the user says spreadsheet, Excel, workbook, VLOOKUP or pivot table, even in passing."
  slide-decks: "Turn an outline or document into a presentation. Use when the user needs slides for a talk, demo or pitch."
  word-documents: "Create and edit .docx files, including styles, comments and tracked changes. Use for letters, reports and contracts in Word."
  jira-tickets: "Create and update Jira issues with reproduction steps or acceptance criteria. Use when filing a bug or breaking an epic into stories."
  standup: "Summarise yesterday's work for the daily standup."
  sprint-retro: "Prepare and facilitate a sprint retrospective and turn feedback into actions. Use at the end of an iteration."
  brainstorming: "Explore a rough idea through questions and alternatives before any code is written. Use when the user is unsure what to build, says brainstorm, wants to think out loud, asks for ideas or several directions, or brings a goal with no design yet."
prompts:
  commit-message: ["commit what's staged with a decent message", "'fix stuff' won't get past commitlint, reword my last commit"]
  create-pr: ["open a PR against main", "I think this branch is done. Put it up as a draft pull request and explain how to test it."]
  resolve-conflicts: ["CONFLICT (content): Merge conflict in src/session.ts", "I'm halfway through rebasing on main and six files are both modified, sort it out and keep both features"]
  git-worktrees: ["make a worktree for the hotfix", "I want two branches checked out side by side so another agent can work without touching my files"]
  git-bisect: ["export worked in v2.3 and is broken now, find which commit did it", "bisect between last friday and HEAD using ./repro.sh"]
  code-review: ["review my changes before I send them", "can you look over the diff in #482 and tell me if anything should block it"]
  changelog: ["add the retry fix to the changelog", "move everything under Unreleased into a 1.9.0 section with today's date"]
  tdd: ["let's TDD the coupon parser", "Add support for recurring events, but write the failing tests first and show me them red before you implement."]
  flaky-tests: ["test_sync_order fails about one run in ten", "the upload spec is green alone and sometimes red with the whole suite, rerunning usually fixes it"]
  coverage-gaps: ["which parts of the payments module have no tests?", "we're at 71% coverage and the gate is 80, where are the biggest holes"]
  api-mocking: ["backend isn't ready, fake the /orders responses so I can keep building", "our tests call the real weather API. mock it, including a 500 and a timeout"]
  swiftui-views: ["build the iOS settings screen with a few toggles and a sign out row", "ProfileView.swift doesn't redraw when the @Observable model changes"]
  jetpack-compose: ["convert fragment_home.xml to compose", "LazyColumn recomposes every row when I tick one checkbox"]
  expo-react-native: ["eas build has been failing since I bumped the expo SDK", "add bottom tabs to the RN app, with a modal route for new posts"]
  app-store-release: ["get 2.4 onto TestFlight", "Apple rejected us under guideline 5.1.1, what do we need to change before resubmitting?"]
  push-notifications: ["pushes arrive on android but never on iphone, the server logs BadDeviceToken", "send a notification to the user's phone when they get a message, even when the app is closed"]
  readme-writer: ["this repo has no readme, write one", "our README is two years stale, redo the install and quick start parts"]
  api-reference-docs: ["add docstrings to everything public in client.py", "generate reference pages for the SDK from the source, half the methods aren't documented"]
  adr: ["write an ADR for moving from REST to GraphQL", "We settled on SQLite over Postgres for the desktop app. Record why, and what we rejected, in docs/decisions."]
  mermaid-diagrams: ["sequence diagram of the login flow please", "draw how these tables relate, something that renders in markdown"]
  proofread: ["check announcement.md for typos and awkward sentences", "English isn't my first language, can you fix the grammar in this paragraph and make it shorter"]
  frontend-design: ["the homepage looks like every other bootstrap site, give it some personality", "design a good looking waitlist page for a coffee subscription, editorial feel"]
  brand-guidelines: ["is this banner on brand? not sure about the logo on that background", "redo the one-pager in our company colours and fonts"]
  svg-icons: ["I need a 24px outline icon of a paper plane to match the others", "these svgs are full of editor junk, minify them and use currentColor"]
  accessibility-check: ["does grey #999 on white pass WCAG?", "a blind user told us the signup dialog just reads 'button, button, button'"]
  security-review: ["is the file upload handler safe? the filename comes straight from the user", "Pentest is next week. Go through the admin routes for injection and missing permission checks."]
  dependency-audit: ["npm audit shows 3 critical, which ones actually matter", "dependabot flagged a CVE in our yaml library, are we affected and what's the smallest bump"]
  secret-scanning: ["I think I committed an API key a few weeks ago, can you check", "before we make the repo public make sure there are no passwords or tokens anywhere in the history"]
  threat-model: ["threat model the new document sharing feature", "We're designing a service that stores patient records. Map out who might attack it, where the trust boundaries are and what we should mitigate."]
  license-compliance: ["can we use an AGPL library in a closed source product?", "generate THIRD_PARTY_NOTICES for everything we ship"]
  github-actions: ["run the tests on every PR on node 20 and 22", "release.yml workflow fails with Resource not accessible by integration"]
  aws-lambda: ["function that makes a thumbnail whenever a file lands in S3, serverless", "our lambda takes 6 seconds on a cold start"]
  cloudflare-workers: ["write a URL shortener as a worker backed by KV", "wrangler deploy succeeds but env.BUCKET is undefined"]
  docker-compose: ["I want one command that brings up the api, postgres and redis locally in containers", "in compose.yaml the app starts before the db is ready and crashes"]
  supabase: ["new row violates row-level security policy for table profiles", "store avatars in supabase so each user can only overwrite their own"]
  mcp-server: ["wrap our inventory API as an MCP server", "I want the assistant to be able to call our internal search as a tool, build a stdio server for it"]
  pdf-tools: ["split scans.pdf into one file per page and make the text searchable", "fill out the vendor form pdf with our company details"]
  spreadsheets: ["add a pivot by region to sales.xlsx", "make an excel sheet for tracking team leave, going red when someone is over their allowance"]
  slide-decks: ["turn this blog post into a 15 minute talk, about 12 slides", "need a short deck for tomorrow's client demo"]
  word-documents: ["accept the tracked changes in agreement.docx and list the remaining comments", "put this report into a Word file with proper headings and a cover page"]
  jira-tickets: ["file a bug for this with the repro steps", "break the offline mode epic into stories in jira, with acceptance criteria"]
  standup: ["standup in 5, what did I do yesterday", "write my daily: done, doing, blockers, based on my commits"]
  sprint-retro: ["I'm running retro tomorrow and the sprint went badly, give me a format", "here are the team's went well / didn't go well stickies, group them and suggest three actions"]
  brainstorming: ["I have a vague idea about making the app more social. Don't code anything, just help me think it through.", "let's brainstorm ways to get people to come back after the first week"]
none:
  - "yep"
  - "do it the other way"
  - "why does this return undefined for an empty array"
  - "extract the retry logic into a helper"
  - "what's the difference between a mutex and a semaphore"
  - "commit the transaction only after both inserts succeed"
  - "replace this lambda with a named function"
  - "push the new item onto the front of the queue instead"
  - "use bisect.insort to keep the list sorted"
  - "two CLI options conflict, -v is both verbose and version. make version -V"
  - "compose these three validators into one function"
  - "capitalize the first letter of each word"
  - "add a driver's license number field to the Customer class"
  - "how many workers does the thread pool start by default"
  - "run the build"
  - "undo that"
  - "convert this callback code to async/await"
  - "where is the config loaded?"
  - "error[E0502]: cannot borrow `items` as mutable because it is also borrowed as immutable"
  - "write a SQL query for the ten customers with the most orders"
  - "bump the timeout to 30 seconds"
  - "please finish the rest of the files"
  - "how do I list the biggest folders on my disk"
  - "rename the utils folder to lib and fix the imports"
  - "make this loop faster, it's quadratic"
  - "perfect, thank you"
  - "add pagination to the list command"
  - "what does ?? do in javascript"
  - "convert settings.json to toml"
  - "the progress bar goes past 100% when a download resumes"
  - "I need a regex for UK postcodes"
  - "wait, why did you remove that check?"
  - "install the packages and start the dev server"
  - "replace the magic numbers with an enum"
  - "port this little perl script to python"
  - "zsh: command not found: cargo"
  - "log a warning instead of throwing"
  - "The total is wrong when the basket has the same item twice. I'd expect quantity 2 but get two lines. Fix it in basket.rb."
  - "option B"
  - "what branch am I on"
  - "generate 20 rows of sample products as JSON"
  - "explain how the event loop handles microtasks"
  - "use tabs in the Makefile, it says missing separator"
  - "make the output directory configurable"
  - "handle ctrl-c so the temp files get cleaned up"
  - "how many lines of code are in src?"
  - "implement a sliding window average over the last 60 samples"
  - "leave that for later"
  - "is 2100 a leap year according to this function"
  - "same thing in the other file"
