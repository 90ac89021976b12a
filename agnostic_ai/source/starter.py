"""The files that a new project starts with."""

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


def manifest_text(targets: Iterable[str], builtins: Iterable[str] = ("handoff", "handoff-hook", "memory")) -> str:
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
