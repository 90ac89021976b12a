"""The kinds of spec, in one table.

A new kind needs a name and a row here, a schema, a part of `Target`, a step in `render/pipeline.py` and an importer.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

if TYPE_CHECKING:
    from agnostic_ai.model.target import (
        Agents,
        At,
        Commands,
        Environments,
        Hooks,
        Mcp,
        Reviews,
        Rules,
        Settings,
        Skills,
        Target,
    )

    PromptPart = Rules | Skills | Agents | Commands
    Part = PromptPart | Hooks | Mcp | Settings | Reviews | Environments | At

KindName = Literal[
    "instructions",
    "rules",
    "skills",
    "agents",
    "commands",
    "hooks",
    "mcps",
    "settings",
    "ignore",
    "reviews",
    "environments",
]

# The instructions are one file and no folder, so the table has no row for them.
INSTRUCTIONS: Final = "instructions"


class Kind(NamedTuple):
    folder: KindName  # The folder in the source is also the kind's name.
    schema: str  # This names `schemas/NAME.schema.json`.
    noun: str  # Messages call one spec by this word.
    part: Callable[[Target], Part | None]  # This gives the target's declaration, or None if it lacks the kind.
    is_markdown: bool = False  # The other kinds are YAML.
    runs_programs: bool = False  # A spec can start a program or permit one, so a pack's must be reviewed.


KINDS = (
    Kind("rules", "rule", "rule", lambda target: target.rules, is_markdown=True),
    Kind("skills", "skill", "skill", lambda target: target.skills, is_markdown=True),
    Kind("agents", "agent", "agent", lambda target: target.agents, is_markdown=True),
    Kind("commands", "command", "command", lambda target: target.commands, is_markdown=True),
    Kind("hooks", "hook", "hook", lambda target: target.hooks, runs_programs=True),
    Kind("mcps", "mcp", "server", lambda target: target.mcp, runs_programs=True),
    Kind("settings", "settings", "setting", lambda target: target.settings, runs_programs=True),
    Kind("ignore", "ignore", "ignore list", lambda target: target.ignore, is_markdown=True),
    Kind("reviews", "review", "review", lambda target: target.reviews, is_markdown=True),
    Kind("environments", "environment", "environment", lambda target: target.environments, runs_programs=True),
)
KIND_NAMES: tuple[KindName, ...] = (INSTRUCTIONS, *(kind.folder for kind in KINDS))
BY_NAME: dict[str, Kind] = {kind.folder: kind for kind in KINDS}

# These kinds are a prompt with frontmatter, in a file or folder of its own.
PROMPT_KINDS: tuple[KindName, ...] = ("rules", "commands", "agents", "skills")

# Two released interfaces spell a kind differently: the `targets` command, and `gitignore.commit` in the manifest.
IN_TARGET_LISTS: dict[str, str] = {"mcps": "mcp"}
IN_GITIGNORE_COMMIT: dict[str, str] = {"ignore": "ignores"}


def has_part(target: Target, kind: str) -> bool:
    return BY_NAME[kind].part(target) is not None


def prompt_part(target: Target, kind: str) -> PromptPart | None:
    """The target's declaration for one of the prompt kinds."""
    parts: dict[str, PromptPart | None] = {
        "rules": target.rules,
        "skills": target.skills,
        "agents": target.agents,
        "commands": target.commands,
    }
    return parts[kind]
