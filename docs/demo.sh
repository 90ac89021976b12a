#!/bin/sh
# `make demo`: a real sync, check and switch, in a temp project with a temp home.
set -eu
docs=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/home" "$scratch/project"
export HOME="$scratch/home" AGNOSTIC_AI_HOME="$scratch/home/.agnostic-ai"
unset CLAUDE_CONFIG_DIR CODEX_HOME XDG_CONFIG_HOME XDG_DATA_HOME
cd -P "$scratch/project"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show agnostic-ai init --demo -t claude,codex,gemini
show agnostic-ai sync
show agnostic-ai sync --check

printf '\n# One harness saves a fact. The others get it at their next start, with no further sync.\n'
show agnostic-ai memory add "Install packages with pnpm" --name use-pnpm
show agnostic-ai hook memory --target codex </dev/null
show agnostic-ai sync --check -q

printf '\n# Claude Code hits a rate limit in mid-task, in a sample session. `switch codex` would start Codex with this.\n'
sessions="$HOME/.claude/projects/$(printf %s "$PWD" | tr -c 'A-Za-z0-9' -)"
mkdir -p "$sessions"
sed "s|PROJECT|$PWD|g; s|NOW|$(date -u +%Y-%m-%dT%H:%M:%SZ)|" "$docs/demo-session.jsonl" >"$sessions/demo.jsonl"
show agnostic-ai switch --print

printf '\n# A generated file is changed by hand. Check fails, and sync would not overwrite it.\n'
echo 'Sign every commit.' >>.claude/rules/commits.md
if show agnostic-ai sync --check; then exit 1; fi
