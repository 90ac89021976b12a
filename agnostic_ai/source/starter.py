"""The files that a new project starts with, and the text of a new spec."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai import __version__
from agnostic_ai.formats.json_layout import WIDTH

DEMO = {
    "AGNOSTIC_AI.md": "# Demo project\n\nKeep changes small, and run the tests before you call a task done.\n",
    "rules/commits.md": (
        "---\ndescription: How to write a commit message\n---\n\n"
        "Give each commit a short imperative subject, and say why in the body.\n"
    ),
    "rules/python.md": (
        '---\ndescription: Python style\nglobs: "**/*.py"\n---\n\nAnnotate the types of every public function.\n'
    ),
    "skills/release-notes/SKILL.md": (
        "---\ndescription: Draft release notes from the commits since the last tag. Use before a release.\n---\n\n"
        "1. List the commits since the last tag.\n2. Group them by what changes for users.\n"
        "3. Put breaking changes first, each with its upgrade step.\n"
    ),
    "agents/reviewer.md": (
        "---\ndescription: Reviews a diff for bugs and missing tests\n---\n\n"
        "Read the diff and the code around it. Report each bug with its file, line and a failing input.\n"
    ),
    "hooks/whitespace.yaml": (
        "description: Warn about whitespace errors after each edit\non: after-edit\n"
        "command: git diff --check >&2 || true\ntimeout: 10\n"
    ),
    "mcps/docs.yaml": (
        "# Remove `disabled` once the address is a real one.\ndisabled: true\nurl: https://mcp.example.com/docs\n"
        "headers:\n  Authorization: Bearer ${DOCS_TOKEN}\n"
    ),
}

# A new spec that could run a program starts as disabled.
_DISABLED = "# Remove `disabled` once the rest is yours.\ndisabled: true\n"
NEW_SPECS = {
    "rules": (
        "---\ndescription: What this rule is about\n"
        '# Without `globs`, the rule is always on.\n# globs: "src/**"\n---\n\nState the rule here.\n'
    ),
    "skills": "---\ndescription: What this skill does, and when to use it\n---\n\n1. List the steps here.\n",
    "agents": (
        "---\ndescription: When to hand work to this agent\n"
        "# Without `tools`, the agent has them all.\n# tools: [read]\n---\n\nWrite the agent's prompt here.\n"
    ),
    "commands": "---\ndescription: What this command does\n---\n\nWrite the prompt here.\n",
    "hooks": f"{_DISABLED}description: What this hook does\non: after-edit\ncommand: git diff --check\ntimeout: 10\n",
    "mcps": f"{_DISABLED}# A local server has `command` and `args` in place of `url`.\nurl: https://mcp.example.com\n",
    "settings": f'{_DISABLED}permissions:\n  allow: ["shell(git status:*)"]\n  deny: [read(.env)]\n',
    "ignore": "# Harnesses must not read the files that these patterns match.\n.env\n",
    "reviews": "Say here what a code reviewer should look for.\n",
    "environments": f"{_DISABLED}# These commands prepare a new worktree.\nsetup: [git submodule update --init]\n",
}
USUAL_BUILTINS = ("handoff", "handoff-hook", "memory")


def manifest_text(targets: Iterable[str], builtins: Iterable[str] = USUAL_BUILTINS) -> str:
    return (
        f'requires: ">={__version__}"\n'
        f"{_targets_line(list(targets))}\n"
        f"builtins: [{', '.join(builtins)}]\n"
        "\n# Outputs are meant to be committed, so that they work for people without this program.\n"
        "# To keep them out of git instead:\n# gitignore:\n#   enabled: true\n"
    )


def _targets_line(targets: list[str]) -> str:
    """A list that a formatter would break is written with one name on each line."""
    line = f"targets: [{', '.join(targets)}]"
    if len(line) <= WIDTH:
        return line
    return "targets:" + "".join(f"\n  - {name}" for name in targets)
