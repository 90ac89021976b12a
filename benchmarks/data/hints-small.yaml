# Model-written skills and model-labelled prompts, for developing the skill hints.
skills:
  commit: Stage changes and write a conventional commit. Use when the user wants to commit.
  pr: Push the branch and open a pull request with a summary and labels.
  changelog: Update CHANGELOG.md from the commits since the last tag.
  release: Cut a new version - bump, tag, publish to npm.
  gh-issue: Fetch a GitHub issue, make a branch, implement it with TDD.
  db-migrate: Create and apply Prisma migrations; roll one back safely.
  i18n: Add or sync translation keys across the locale files.
  e2e: Write and debug Playwright end-to-end tests.
  perf: Profile the app and compare benchmarks before and after a change.
  add-app-logo: Replace the launcher icon and logo on Android and iOS.
  stripe-webhooks: Handle Stripe billing events - subscriptions, invoices, failed payments.
  a11y-audit: Check pages for WCAG problems such as contrast, focus order and missing labels.
prompts:
  commit: [ok commit this, "looks good, check it in", commit everything except the lockfile]
  pr: [open a PR, can you put this up for review, raise a merge request against develop]
  changelog: [add this to the changelog, write release notes for what we did, "whats changed since the last tag? write it up"]
  release: [ship 2.4.0, time to publish a patch version, bump the version and tag it]
  gh-issue: ["pick up #412", work on issue 88, "fix https://github.com/acme/app/issues/12"]
  db-migrate: [add a nullable deleted_at column to users, prisma says drift detected, undo the last migration]
  i18n: [the german strings are missing, translate the settings page to spanish, we need to localise checkout]
  e2e: [playwright times out on CI, add an end to end test for signup, the browser test for login is flaky]
  perf: [why is the dashboard so slow, "did that make it faster? benchmark it", find the bottleneck in the importer]
  add-app-logo: [swap the app icon for the new one, use assets/new.png as our logo, launcher icon looks blurry on android]
  stripe-webhooks: [customer paid but subscription is still inactive, handle invoice.payment_failed, retry logic for billing events]
  a11y-audit: [is this form usable with a screen reader, run an accessibility check, keyboard focus jumps around in the modal]
none:
  - "yes"
  - go on
  - thanks, that worked!
  - no, the other one
  - what does this function do
  - rename foo to bar everywhere
  - why did you change that file?
  - there is an issue with the date parser
  - release the lock in a finally block
  - add a user profile page
  - sort the keys alphabetically
  - the app crashes on start
  - make the button blue
  - explain the difference between map and flatMap
  - push the item onto the array instead
  - remove the unused imports
  - wrap the title in an h1 tag
  - add a comment here
  - "TypeError: cannot read properties of undefined (reading 'id')"
  - which node version do we use
  - split this file in two
  - undo that
  - good morning, where were we?
  - convert this class to a hook
