# Model-written skills and model-labelled prompts, written without sight of the ranking. Never tune on them.
skills:
  commit-helper: "Write conventional commit messages from staged changes."
  open-pr: "Push the current branch and open a GitHub pull request with a summary and test plan. Use when work is finished and ready for reviewers."
  code-review: "Reviews a diff or pull request for correctness, readability and missing tests, and ranks the findings by severity. Use when the user asks for a review or a second opinion on their changes."
  resolve-conflicts: "Resolve git merge and rebase conflicts."
  changelog: "Turns git history into customer-facing release notes and updates CHANGELOG.md. Use when preparing a release or summarizing what shipped."
  systematic-debugging: "Four-phase method for finding the root cause before proposing a fix. Use when facing a bug, crash or unexpected behavior whose cause is unknown, especially after earlier fixes have failed."
  tdd: "Red-green-refactor workflow for test-driven development."
  playwright-e2e: "Write and stabilize Playwright end-to-end tests with resilient locators, fixtures and traces. Use when testing user flows in a real browser or fixing flaky specs."
  frontend-design: "Create distinctive, polished web interfaces with deliberate typography, color and layout. Use when building landing pages or dashboards, or when an existing UI needs to look better."
  react-performance: "Guidelines for fast React and Next.js apps. Use when dealing with unnecessary re-renders, large bundles, request waterfalls or sluggish interactions."
  accessibility-audit: "Audit and fix web pages against WCAG 2.2 AA. Covers semantic markup, ARIA roles, focus management, color contrast, form labels and reduced motion. Use whenever the user mentions accessibility, a11y, screen readers, VoiceOver, NVDA, keyboard navigation, tab order, alt text, axe violations or a VPAT, even if they do not ask for a formal audit."
  figma-to-code: "Implement Figma designs as production components, mapping variables to the project's design tokens. Use when the user shares a Figma frame or asks to match a mockup."
  storybook: "Write Storybook stories for UI components."
  i18n: "Extract hardcoded strings, manage locale files and handle plurals and right-to-left layouts. Use when translating the app or adding a language."
  seo-audit: "Diagnose technical and on-page SEO problems. Use when the user asks about search rankings, indexing, meta tags, sitemaps or lost organic traffic."
  prisma-migrations: "Create and apply Prisma schema migrations safely."
  postgres-tuning: "Analyze slow PostgreSQL queries with EXPLAIN and recommend indexes, rewrites and vacuum settings. Use when database performance is the problem."
  redis-caching: "Redis caching patterns, TTLs and invalidation."
  openapi-spec: "Generate and validate OpenAPI 3.1 documents for REST APIs. Use when documenting endpoints or checking that a spec matches the implementation."
  stripe-billing: "Best practices for Stripe integrations: Checkout, Payment Intents, subscriptions, proration, the customer portal, tax and Connect. Use when building or changing anything that takes money. Triggers include: payments, billing, free trials, coupons, refunds, failed charges, dunning, 3D Secure, Stripe webhooks, test clocks, and upgrading or downgrading a plan."
  auth-patterns: "Implement authentication with OAuth2, OIDC, SAML, sessions and JWTs. Use when adding login methods, single sign-on, MFA or token refresh."
  email-templates: "Build responsive transactional emails with React Email."
  feature-flags: "Add, roll out and retire LaunchDarkly feature flags. Use when gating a feature, doing a gradual rollout or cleaning up stale flags."
  security-review: "Check application code for OWASP Top 10 vulnerabilities such as injection, XSS and broken access control. Use before shipping code that handles untrusted input or sensitive data."
  dependency-upgrade: "Upgrade npm dependencies and work through breaking changes."
  dockerfile: "Write small, secure Dockerfiles and Compose setups."
  github-actions: "Author and troubleshoot GitHub Actions workflows. Use when a CI check is failing or when adding jobs, matrices or scheduled runs."
  vercel-deploy: "Deploy the project to Vercel and return the URL."
  sentry-triage: "Fetch issues from Sentry, read stack traces and breadcrumbs, and prioritize by user impact. Use when investigating errors reported from production."
  postmortem: "Write a blameless incident postmortem with timeline, contributing factors and action items. Use after an outage or a serious customer-facing incident."
  load-testing: "Write and run k6 load tests."
  linear: "Create, search and update Linear issues, projects and cycles. Use when the user wants to file a ticket, change its status or see what is assigned to them."
  prd-writer: "Draft product requirements documents with goals, user stories, scope and success metrics. Use when a feature needs to be specified before engineering starts."
  brainstorming: "Explore a rough idea through questions and alternative approaches before any code is written. Use when the user is unsure what to build or wants to think through options."
  adr: "Record architecture decisions as ADRs."
  mermaid-diagrams: "Draw flowcharts, sequence diagrams and entity relationship diagrams in Mermaid. Use when the user wants to visualize a system or process."
  pdf: "Use this skill for anything involving PDF files. That includes reading or extracting text and tables, merging several PDFs, splitting or rotating pages, adding watermarks, filling in forms, encrypting or decrypting, and running OCR on scans. Trigger whenever the user mentions a .pdf file or asks to produce one."
  xlsx: "Create, read and edit spreadsheets with working formulas, formatting and charts. Trigger when the main input or output is an .xlsx, .xlsm or .csv file: adding columns, cleaning messy rows, building pivot tables, financial models or budgets, or when the user casually refers to an Excel workbook. Do not trigger when the deliverable is application code or a database pipeline."
  pptx: "Create and edit PowerPoint presentations."
  marketing-copy: "Write or improve marketing copy for home, pricing and feature pages. Use when the user needs headlines, taglines, calls to action or a clearer value proposition."
  posthog-analytics: "Instrument product events and build funnels and retention insights in PostHog. Use when tracking user behavior or measuring conversion."
  mcp-builder: "Guide to building Model Context Protocol servers that expose external services as tools. Use when creating an MCP server in TypeScript or Python."
  skill-creator: "Create or improve an agent skill and its SKILL.md."
  standup: "Summarize recent work as a daily standup update."
prompts:
  commit-helper: ["commit this", "I've staged the booking form stuff, write a decent message for it, feat or fix whichever is right"]
  open-pr: ["push and open a PR against develop", "ok I think we're done on this branch. get it up on github as a draft so the others can look, and mention how I tested it"]
  code-review: ["review #1482 for me, I only care about things that would actually break", "Can you look over my diff before I send it out? I touched the availability logic and I'm not confident I got everything."]
  resolve-conflicts: ["CONFLICT (content): Merge conflict in src/lib/slots.ts  help", "halfway through rebasing on main and 6 files have <<<<<<< in them. keep their renames but my logic"]
  changelog: ["release notes for 3.14 please", "go through everything merged since the last tag and write up what's new in a way customers would understand"]
  systematic-debugging: ["Appointments sometimes get saved twice. We've tried three fixes and it keeps coming back. Stop guessing and work out why it's really happening.", "TypeError: Cannot read properties of undefined (reading 'startsAt') but only on the second visit to the page, no idea what causes it, debug pls"]
  tdd: ["let's do the cancellation window rule test first. failing test, then the minimum to pass", "build the recurrence parser with TDD"]
  playwright-e2e: ["e2e/reschedule.spec.ts fails about one run in five with locator.click: Timeout 30000ms exceeded", "add a browser test that signs up, creates a location and books the first slot"]
  frontend-design: ["the admin home looks like a 2014 bootstrap template. give it some personality", "Build a landing page for the new salon product. Warm, editorial feel, big type, no purple gradients."]
  react-performance: ["typing in the search box re-renders the entire CalendarGrid and it lags badly", "next build says first load JS for /dashboard is 870 kB, get that down"]
  accessibility-audit: ["a customer who uses a screen reader says she can't get out of the date picker", "check the booking widget for a11y problems, the university won't sign unless we meet AA"]
  figma-to-code: ["build the Staff Card frame from the figma file, I have it selected", "Design handed over the new settings mockup (node 412:88 in Figma). Implement it exactly, using our tokens."]
  storybook: ["add stories for TimeSlot: default, selected, disabled, loading", "Avatar.tsx isn't in storybook yet, put it in with controls for size"]
  i18n: ["we're launching in Brazil, add Portuguese", "there's still a load of hardcoded English in components/waitlist, move it into the locale json and get the plurals right"]
  seo-audit: ["why aren't our city pages showing up on google? Search Console says Crawled - currently not indexed", "organic traffic fell 35% after the site relaunch, check canonicals, sitemap, all that"]
  prisma-migrations: ["add a nullable archivedAt to Customer in schema.prisma and generate the migration", "Error: P3009 migrate found failed migrations in the target database. how do I get past this on my local db without losing data"]
  postgres-tuning: ["this query takes 9s and the plan shows a Seq Scan on appointments, 14M rows. what index do I need", "postgres CPU is pinned every morning, go through the pg_stat_statements output in slow.txt and tell me what to fix"]
  redis-caching: ["cache the availability lookup in redis for 60 seconds and bust it when someone books", "when the hot keys all expire together we get a stampede on the db. how should we be setting TTLs?"]
  openapi-spec: ["partners want swagger docs for the /v2 routes", "check openapi.yaml against the actual handlers, I think some response shapes have drifted"]
  stripe-billing: ["when someone goes from monthly to annual mid-cycle they should be credited for the unused days", "handle the invoice.payment_failed webhook: 7 day grace period and then drop them to the free plan"]
  auth-patterns: ["add sign in with Google", "Enterprise customer needs SSO through Okta. We only have email and password today, set up what's needed."]
  email-templates: ["make a booking reminder email with the logo, time and a reschedule button", "emails/Welcome.tsx falls apart in Outlook, the two columns overlap"]
  feature-flags: ["put the new calendar behind a flag and give it to 10% of accounts", "waitlist-v2 has been on for everyone in LaunchDarkly since March, rip it out along with the old path"]
  security-review: ["go over the attachment upload handler for vulnerabilities before we ship", "Could one tenant read another tenant's customers by changing an id? Read through our route handlers for missing access checks."]
  dependency-upgrade: ["bump zod to v4 and fix whatever breaks", "npm outdated lists 58 packages. do the safe ones now and tell me which majors are going to hurt"]
  dockerfile: ["the worker image is 2.1GB, slim it down", "containerize the api so new hires can just run docker compose up"]
  github-actions: ["CI is red on my branch, the lint job exits with code 127", "add something in .github/workflows that runs the unit tests on node 20 and 22 every night"]
  vercel-deploy: ["deploy a preview and give me the link", "ship the marketing site to prod on vercel"]
  sentry-triage: ["what's new in sentry since last night's release?", "Pull the top production errors this week, sort by how many users hit them and tell me which to take first."]
  postmortem: ["Bookings were down 47 minutes on Tuesday because a cert expired. My notes are in outage.txt, turn them into the incident writeup.", "draft a postmortem for the duplicate SMS mess, with timeline and follow-ups, no finger pointing"]
  load-testing: ["can our staging api cope with 2000 people booking at once? write something that ramps up to that and reports p95", "k6 script for /availability, 50 VUs for five minutes against localhost"]
  linear: ["file a ticket for that timezone thing, medium priority, assign to me", "move BOOK-731 to In Review and show me what else I have this cycle"]
  prd-writer: ["write a PRD for group bookings", "I need a requirements doc for gift cards that eng can estimate from: the problem, user stories, what's out of scope, how we'll know it worked"]
  brainstorming: ["I have a half-formed idea about letting staff swap shifts. don't code anything, ask me questions and help me figure out what it should be", "let's brainstorm ways to cut no-shows"]
  adr: ["write an ADR for going with BullMQ over SQS", "We decided today to stay a monolith for another year. Record the decision and the alternatives we rejected in docs/decisions."]
  mermaid-diagrams: ["sequence diagram of what happens between widget, api and worker when a slot is held", "draw how these tables relate, something that'll render in the README"]
  pdf: ["pull the rate table out of sms-vendor-contract.pdf", "combine the three scanned PDFs in ~/Downloads/insurance into one and make it searchable"]
  xlsx: ["in seats_q3.xlsx add a column for growth vs last quarter and a pivot by region", "finance wants an Excel file of hosting costs per month, with real formulas for the totals"]
  pptx: ["make 8 slides for Thursday's all-hands out of roadmap.md", "update the numbers on slide 4 of board-update.pptx and add speaker notes"]
  marketing-copy: ["our hero just says 'Scheduling software'. give me five better headlines and a CTA", "rewrite the text on the pricing page so a salon owner gets why Pro is worth it"]
  posthog-analytics: ["track an event when someone finishes each onboarding step, I want a funnel of where they drop off", "set up 8-week retention in posthog split by plan"]
  mcp-builder: ["wrap our bookings API in an MCP server", "I want AI assistants to be able to call our support backend as tools, search_customers and get_booking to start. scaffold the server, stdio transport"]
  skill-creator: ["turn what we just did into a skill so I don't have to explain it next time", "my seed-data SKILL.md never triggers, improve the description"]
  standup: ["what did I do yesterday? need three bullets for standup", "write my daily update from my git activity: done, doing, blockers"]
none:
  - "yes do that"
  - "rename getSlots to listOpenSlots everywhere"
  - "what does the satisfies keyword do in typescript"
  - "add a --dry-run flag to scripts/purge-drafts.ts"
  - "no, the other file"
  - "write a function that merges overlapping time ranges"
  - "where do we set the default appointment length?"
  - "keep going"
  - "give every second row in the staff table a grey stripe, just use even:bg-gray-50"
  - "split utils.ts into a few smaller files by topic"
  - "regex for a UK postcode"
  - "undo that last edit, I liked it better before"
  - "sort the customer list by last name, then first name"
  - "return 409 with the message 'booking conflict' when the room is already taken"
  - "explain what this reduce is doing, line 88"
  - "remove all the console.logs you added"
  - "thanks, that works"
  - "convert this promise chain to async/await"
  - "swap the linear scan in findNextSlot for a binary search, the array's already sorted"
  - "what's using port 3000 on my laptop"
  - "make the phone field optional in the form"
  - "difference between Promise.all and Promise.allSettled?"
  - "option 2"
  - "add a rating field to the Review type, customers give 1 to 5 stars"
  - "The list endpoint returns everything at the moment. Accept limit and offset params, default 25, max 100."
  - "move the constants to the top of the file"
  - "how many lines of code are in packages/core"
  - "hold on, why did you delete that helper?"
  - "the drawer slides in from the left, make it come from the right"
  - "add .DS_Store and coverage to gitignore"
  - "write a debounce helper, I don't want to pull in lodash"
  - "start the dev server"
  - "staff have a list of skills like colouring or massage. add a filter for that to the staff dropdown"
  - "format durations as 1h 30m instead of 90 min"
  - "can you say that more briefly"
  - "replace the any types in calendar/helpers.ts with real ones"
  - "how do I get vscode to format on save"
  - "does the transaction commit automatically when this callback returns?"
  - "generate 20 fake customers as a json array"
  - "do the same for the other two components"
  - "is Feb 29 handled in addYears or does it roll over to March?"
  - "show the country flag emoji next to each dial code"
  - "turn this nested ternary into a switch"
  - "zsh alias to cd into the repo and run pnpm dev"
  - "leave it for now, we'll come back to it after lunch"
  - "add 'Mermaid braid' and 'Balayage' to the sample services array"
  - "Disable the save button while the request is in flight and turn it back on afterwards, even if it throws."
  - "which branch am I on"
  - "add a short comment explaining why we subtract one here"
  - "hmm ok but don't touch the public interface"
