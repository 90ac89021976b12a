#!/bin/sh
# `make demo`: a real sync and check, in a temp project with a temp home.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/home" "$scratch/project"
export HOME="$scratch/home" AGNOSTIC_AI_HOME="$scratch/home/.agnostic-ai"
cd "$scratch/project"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show agnostic-ai init --demo -t claude,codex,gemini
show agnostic-ai sync
show agnostic-ai sync --check

printf '\n# One harness saves a fact. The others get it at their next start, with no further sync.\n'
mkdir -p .agnostic-ai/memory
echo '- [Use pnpm](use-pnpm.md): when installing packages' >.agnostic-ai/memory/MEMORY.md
show agnostic-ai hook memory --target codex </dev/null
show agnostic-ai sync --check -q

printf '\n# A generated file is changed by hand. Check fails, and sync would not overwrite it.\n'
echo 'Sign every commit.' >>.claude/rules/commits.md
if show agnostic-ai sync --check; then exit 1; fi
