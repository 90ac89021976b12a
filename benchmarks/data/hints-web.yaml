# Model-written skills and model-labelled prompts, for developing the skill hints.
skills:
  react-component: "Scaffold a React component the way this team does it: typed props, a CSS module and an index export. Use when adding a new component to the shared UI package."
  nextjs-app-router: "Guidance for the Next.js App Router: layouts, server and client components, route handlers and revalidation. Use when creating routes or moving pages out of the pages directory."
  tailwind-styling: "Tailwind CSS conventions and configuration."
  a11y-audit: "Audit pages and components against WCAG 2.2 AA and fix what is found. Covers keyboard navigation, focus order, ARIA roles, labels, colour contrast and screen reader announcements. Use when the user mentions accessibility, a11y, axe, VoiceOver, NVDA, tab order, or asks whether something can be used without a mouse."
  web-vitals: "Diagnose and improve Core Web Vitals (LCP, INP, CLS). Use when a page loads slowly, shifts while loading or scores badly in Lighthouse."
  bundle-analyzer: "Find out what makes the JavaScript bundle large and trim it."
  playwright-e2e: "Write and repair end-to-end browser tests with Playwright, using role-based locators and our fixtures. Use when a user flow needs coverage or an e2e spec fails."
  vitest-unit: "Write unit tests with Vitest and Testing Library."
  storybook-stories: "Create Storybook stories in CSF3 with controls and play functions. Use when a component needs its states shown in the catalogue."
  figma-to-code: "Turn a Figma frame into production markup, mapping layers to existing components and variables. Use when the user shares a Figma link or asks to implement a mockup."
  design-tokens: "Manage colour, spacing and type tokens and the light and dark themes built from them. Use when adding a token, changing the palette or replacing hard-coded values."
  form-validation: "Build forms with react-hook-form and zod, including field errors and multi-step state. Use when creating a form or changing its validation rules."
  i18n-strings: "Extract user-facing text into locale files and keep translations in sync. Handles plurals, ICU messages and right-to-left languages. Use when localising a screen or adding a language."
  seo-metadata: "Improve how pages appear in search engines and link previews. Use for title tags, meta descriptions, canonical URLs, Open Graph images, JSON-LD structured data, sitemap.xml, robots.txt, or when the user mentions SEO, Google ranking, indexing problems, rich results or Search Console."
  stripe-billing: "Implement Stripe Checkout, subscriptions, coupons and payment webhooks. Use when working on plans, trials, proration or failed payments."
  auth-flows: "Sign-in, sign-up, password reset, OAuth providers and session handling with Auth.js. Use when changing how users log in or protecting a route."
  prisma-schema: "Edit the Prisma schema and generate safe migrations."
  tanstack-query: "Patterns for fetching and caching server state with TanStack Query: query keys, invalidation, optimistic updates and infinite lists. Use when client data is stale or a mutation needs wiring."
  feature-flags: "Add, roll out and retire feature flags."
  analytics-events: "Instrument product analytics in PostHog following the tracking plan. Use when adding events, properties or funnels."
  ab-test-design: "Plan and read out A/B experiments: hypothesis, primary metric, sample size and significance. Use before launching a test or when deciding on a winner."
  email-templates: "Build transactional HTML emails that render in Gmail, Outlook and Apple Mail. Use when creating or fixing an email the product sends."
  vercel-deploy: "Deploy to Vercel and troubleshoot previews, domains and environment variables."
  sentry-triage: "Investigate production errors reported in Sentry, from stack trace and breadcrumbs to the offending release. Use when given a Sentry issue or asked what is crashing for users."
  image-optimization: "Compress, resize and convert images for the web."
  motion-animations: "Add transitions, gestures and scroll effects with Framer Motion, respecting reduced-motion settings. Use when something should animate."
  responsive-layout: "Make layouts work from small phones to wide monitors using grid, flexbox and container queries. Use when a page overflows or breaks at some screen size."
  cms-content-model: "Define Sanity document types and write GROQ queries. Use when editors need a new kind of content or field in the CMS."
  pwa-offline: "Service workers, web app manifest and offline support."
  cookie-consent: "Implement the consent banner and hold back third-party scripts until visitors agree. Use for GDPR and ePrivacy work on cookies and trackers."
  dashboard-charts: "Build in-app charts with Recharts. Use when visualising data as line, bar, area or pie charts, or when adjusting axes, legends and tooltips."
  ux-microcopy: "Write button labels, error messages and empty states in our product voice."
  landing-page-copy: "Write marketing copy for landing pages: headline, benefits, social proof and call to action. Use when launching a feature or campaign page."
  pdf: "Work with PDF files: extract text and tables, merge, split, rotate, watermark, fill in forms, encrypt and run OCR on scans. Use whenever the user mentions a .pdf file or wants one produced, including requests to combine documents, pull out pages or make a scan searchable."
  docx: "Create and edit Word documents while preserving formatting, with support for tracked changes, comments, headers and tables of contents. Use when a .docx file is the input or the deliverable."
  xlsx: "Create, read and edit spreadsheets with formulas, formatting, pivot tables and charts. Trigger on any mention of Excel, a workbook, .xlsx or .xlsm files, broken cell references, budgets or financial models kept in a sheet. Do not use when the deliverable is application code."
  pptx: "Build and edit PowerPoint presentations, including layouts and speaker notes. Use when the user asks for slides or a deck, or refers to a .pptx file."
  meeting-notes: "Turn a meeting transcript into decisions and action items."
  prd-writer: "Draft a product requirements document with problem, goals, user stories and success measures. Use when a feature idea needs a spec before engineering starts."
  release-notes: "Write customer-facing release notes from merged work."
  weekly-update: "Compose the weekly status update for leadership in progress, plans and problems format. Use when asked to report on how the team is doing."
  help-center-article: "Write step-by-step help centre articles for customers. Use when a feature needs end-user instructions or support keeps getting the same question."
  invoice-organizer: "Rename, sort and total invoices and receipts for bookkeeping."
  user-interview-synthesis: "Cluster customer interviews and survey answers into themes with supporting quotes. Use after a round of user research."
prompts:
  react-component: ["add a Badge component to packages/ui, with size and tone props", "We keep copy-pasting that avatar-with-name thing. Can you make it a proper shared React component like the other ones?"]
  nextjs-app-router: ["move pages/account/[id].tsx over to the app dir, it still uses getServerSideProps", "Next is yelling: You're importing a component that needs useState. It only works in a Client Component. Where should the boundary go in app/dashboard/layout.tsx?"]
  tailwind-styling: ["convert Banner.scss to tailwind classes", "why does `bg-${color}-500` work locally but the class is missing from the built css"]
  a11y-audit: ["A customer says they can't get through checkout with a screen reader. Go through it and fix whatever you find.", "axe reports 14 violations on the settings page, sort them out"]
  web-vitals: ["LCP on the homepage is 4.8s on mobile, help", "the article page jumps around while it's loading and our lighthouse score dropped to 61"]
  bundle-analyzer: ["first load JS went from 180kB to 420kB this month. what did we pull in?", "are we shipping all of lodash and moment in the client bundle? slim it down"]
  playwright-e2e: ["write an e2e test for inviting a teammate and accepting the invite", "cart.spec.ts fails with locator.click: Timeout 30000ms exceeded, only on webkit"]
  vitest-unit: ["unit tests for formatPrice.ts please, include zero and negative amounts", "cover the useDebounce hook with vitest, use fake timers"]
  storybook-stories: ["add stories for DatePicker: empty, disabled, with error", "The controls panel in storybook is blank for Tooltip. I want designers to be able to change the placement there."]
  figma-to-code: ["here's the figma for the new team page, build it: https://example.com/design/team?node-id=12-88", "Design finished the onboarding mockup, I have the frame selected. Implement it as closely as you can with what we already have."]
  design-tokens: ["rebrand: primary goes from blue to teal, update the palette for both themes", "there are hex values all over src/components, swap them for our tokens"]
  form-validation: ["build the shipping address form. postcode is required unless the country is Ireland", "confirm password mismatch never shows under the field, I think my zod refine is wrong"]
  i18n-strings: ["we're launching in Poland, add pl and get the plurals right", "BillingPanel.tsx still has hardcoded English, pull it out so it can be translated"]
  seo-metadata: ["when someone pastes a blog link in chat there's no preview image or title", "Google is indexing both /pricing and /pricing?ref=nav. Fix that, and check that the sitemap is right."]
  stripe-billing: ["add an annual plan with a 14 day trial, people upgrading from monthly should be prorated", "we aren't handling invoice.payment_failed so people with dead cards keep Pro forever"]
  auth-flows: ["add sign in with Google", "Users get logged out after about an hour even with remember me ticked. Can you look at the session handling?"]
  prisma-schema: ["add a Comment model related to Post and User and create the migration", "prisma wants to drop the column when I rename fullName to displayName, I need to keep the data"]
  tanstack-query: ["after I delete a project it stays in the list until I refresh. the useMutation is in hooks/projects.ts", "make the like button update optimistically and roll back if the request fails"]
  feature-flags: ["put the new sidebar behind a flag, staff only for now", "new_checkout_v2 has been at 100% since March, remove the flag and the old path"]
  analytics-events: ["track when someone clicks export, with the format as a property", "Product wants to see where people drop off in onboarding. Add whatever events we need for that funnel."]
  ab-test-design: ["control converted 312 of 9800, variant 355 of 9750. can we call it?", "how long would we need to run an experiment on the pricing page to detect a 5% lift, we get about 2k visitors a day"]
  email-templates: ["the welcome email looks broken in Outlook, the button has no padding", "need an order shipped email, same look as the others, with the tracking link"]
  vercel-deploy: ["vercel preview fails with missing NEXT_PUBLIC_API_URL but prod is fine", "deploy this branch and point beta.example.com at it"]
  sentry-triage: ["look at sentry issue WEB-4F2, 900 events since last night", "what are the top crashes users hit in production since Tuesday's release?"]
  image-optimization: ["the photos in public/team are 5MB each, shrink them", "convert all the hero pngs to webp and avif at 1x and 2x"]
  motion-animations: ["make the drawer slide in with a bit of spring instead of just appearing", "cards should fade in one after another as you scroll down"]
  responsive-layout: ["pricing table runs off the side of the screen on my phone", "On tablet widths the sidebar sits on top of the content. Should be one column below 900px and two above."]
  cms-content-model: ["marketing wants to publish case studies themselves, add a type in sanity with logo, quote and body", "groq query for the latest 3 posts in the same category, with the author expanded"]
  pwa-offline: ["I want the app to be installable and still open saved lists with no connection", "people are stuck on the old version because the service worker never updates"]
  cookie-consent: ["legal says the ad pixel fires before anyone clicks accept", "add a reject all button to the cookie banner and remember the choice for 6 months"]
  dashboard-charts: ["add a stacked bar of signups per week by plan to the admin overview", "x axis labels overlap on the revenue graph and the tooltip shows raw timestamps"]
  ux-microcopy: ["'Error: operation failed' is awful. give me better wording for when an upload is too big", "what should the empty state say when you have no projects yet? and the button under it"]
  landing-page-copy: ["write the hero and three benefit blocks for the agencies landing page", "We launch scheduling next week and the campaign page is still lorem ipsum. Need a headline and a CTA that sell it."]
  pdf: ["merge the three signed contracts in ~/Documents/vendor into one pdf", "pull the table on page 12 out of annual-report.pdf"]
  docx: ["change the payment terms in MSA_v3.docx to 45 days, with track changes on", "Procurement only accepts Word. Turn proposal.md into one with a contents page and page numbers."]
  xlsx: ["budget-2025.xlsx has #REF! all down column F", "make me an excel file that projects MRR for 24 months, with churn as a cell I can change"]
  pptx: ["I need 10 slides for Thursday's board meeting from this outline", "add speaker notes to kickoff.pptx and put it on the new company template"]
  meeting-notes: ["here's the transcript from this morning's sync, who agreed to do what?", "clean up my scribbles from the planning meeting into something I can send round, decisions at the top"]
  prd-writer: ["write a PRD for guest access", "We want to let people save searches and get alerts. Write up the requirements, with user stories and what's out of scope, so eng can estimate."]
  release-notes: ["draft the what's new post for 3.8 from the PRs merged since 3.7", "release notes for this sprint, for customers, so leave out the refactors"]
  weekly-update: ["it's friday, write my update for the leadership channel", "Need this week's status for my director: search shipped, SSO slipped, we're blocked on legal."]
  help-center-article: ["support keeps getting asked how to transfer workspace ownership, write a guide we can link to", "write a help article on setting up two-factor, for non-technical customers"]
  invoice-organizer: ["my Downloads folder is full of receipts, sort them by month and vendor for the accountant", "rename all the Q2 supplier invoices to date_vendor_amount and tell me the total"]
  user-interview-synthesis: ["I've got 9 calls with churned customers in research/. What themes keep coming up?", "group these 200 free-text survey answers and pick a few good quotes for each group"]
none:
  - "yes do that"
  - "no, go back to the previous version"
  - "rename getUserData to fetchProfile everywhere"
  - "what does this regex match? ^(?!-)[a-z0-9-]{1,63}$"
  - "commit this and push"
  - "port 3000 is already in use, what's on it"
  - "why is this typed as never"
  - "explain the difference between Promise.all and Promise.allSettled"
  - "add a --verbose flag to scripts/seed.ts"
  - "resolve the merge conflict in package.json"
  - "keep going"
  - "where do we compute the slug for a workspace?"
  - "this function is too long, split it up"
  - "remove the console.logs you added"
  - "ERR_PNPM_OUTDATED_LOCKFILE when I install"
  - "write a helper that groups an array by key"
  - "the second option sounds better"
  - "count the words in a string without splitting on hyphens"
  - "shuffle the deck in flashcards.ts with Fisher-Yates instead of sort(random)"
  - "docker says no such image when I start the local redis"
  - "the lexer drops the last token if the input has no trailing newline"
  - "release the lock in a finally block"
  - "what did you just change?"
  - "turn on noUncheckedIndexedAccess and fix what breaks"
  - "sort the imports in this file"
  - "thanks, that works"
  - "can you make the retry back off exponentially, max 5 tries"
  - "how do I undo my last commit but keep the changes"
  - "dates are off by one day for anyone west of UTC, see utils/date.ts"
  - "delete the unused exports in lib/"
  - "is structuredClone available in node 18?"
  - "long story short I deleted node_modules and now the postinstall script hangs"
  - "use a template literal here instead of the concatenation"
  - "convert this switch into a lookup object"
  - "hold on, don't touch the config"
  - "add JSDoc to the functions in permissions.ts"
  - "the websocket reconnects in a tight loop when the server restarts"
  - "which files changed on this branch?"
  - "bump eslint to 9 and move to the flat config"
  - "let it slide for now, just leave a TODO"
  - "implement an LRU map with a max of 500 entries"
  - "give me a quick tour of this repo, I've been away for a month"
  - "what's the canonical way to check for an empty object in JS"
  - "Maximum call stack size exceeded in flattenTree, probably a cycle. Can you guard against that?"
  - "make the cron run at 6 instead of midnight"
  - "try again"
  - "remove the event listener when the child process exits"
  - "move these constants to their own file"
  - "how do I get VS Code to format on save"
  - "ok and the same for the other two"
