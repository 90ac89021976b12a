"""What each target supports and where it goes, read off the declarations."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai import registry
from agnostic_ai.base.resources import resource
from agnostic_ai.model.kinds import (
    IN_TARGET_LISTS,
    INSTRUCTIONS,
    KIND_NAMES,
    KINDS,
    Kind,
)
from agnostic_ai.model.outputs import Survey
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.restrictions import Restrictions
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Environments, Home, Target

SYSTEM_NAMES = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}
COLUMNS = tuple(IN_TARGET_LISTS.get(kind, kind) for kind in KIND_NAMES)
RESTRICTION_HEADINGS = {
    "read": "Denied read",
    "command": "Denied command",
    "subagent_read": "Read by a subagent",
    "subagent_command": "Command by a subagent",
    "hook_status": "Hook exits with 2",
    "hook_json": "Hook denies in JSON",
    "guard": "Guard",
    "subagent_guard": "Guard in a subagent",
}
RESTRICTIONS_INTRODUCTION = """\
This is what each real harness does when its model tries a forbidden action. The [conformance suite](conformance.md)
checks each cell, and that page gives the cases and their limits."""
RESTRICTIONS_LEGEND = """\
- **holds**: the harness refuses the action.
- **global**: it refuses after `sync --global`. A project's sync warns.
- **warns**: the action happens, and sync warns that the restriction is lost.
- **no tool**: the harness gives its model no way to try the action.
- **not run**: the action cannot be tried headless and without a login."""


def support(target: Target, is_global: bool = False) -> dict[str, str]:
    """Each kind that the target takes, and the path that it is written to."""
    paths = Paths(Manifest("", {}), Survey("~" if is_global else None))
    places = _main_places(target, is_global)
    found = {kind: at and paths.named_path(target, at) for kind, at in places.items()}
    if not found["rules"] or (target.rules and target.rules.ignores_conditions):
        found["rules"] = found["instructions"]
    found["instructions"] = found["instructions"] or found["rules"]
    if target.commands and target.commands.as_skills:
        found["commands"] = found["commands"] or found["skills"]
    return {IN_TARGET_LISTS.get(kind, kind): path for kind, path in found.items() if path}


def _main_places(target: Target, is_global: bool) -> dict[str, At | None]:
    places: dict[str, At | None] = {INSTRUCTIONS: target.instructions and target.instructions.at}
    for kind in KINDS:
        places[kind.folder] = _main_place(kind, target)
    if not target.ignore and target.settings and target.settings.path_rules:
        places["ignore"] = target.settings.at
    if target.commands and target.commands.skills_at and not is_global:
        places["commands"] = target.commands.skills_at
    return places


def _main_place(kind: Kind, target: Target) -> At | None:
    part = kind.part(target)
    if part is None or isinstance(part, At):
        return part
    if isinstance(part, Environments):
        return part.places[0]
    return part.at


def evidence(target: Target) -> str:
    source, version = target.evidence
    if source == "run":
        return f"run on {version}"
    if version:
        return f"{source} ({version})"
    return source


def markdown_table() -> str:
    """An overview of all targets, then each one's paths."""
    targets = registry.all_targets()
    lines = [f"| Target | Evidence | {' | '.join(COLUMNS)} |", "|---" * (len(COLUMNS) + 2) + "|"]
    lines += map(_overview_row, targets)
    lines += ["", "P: in a project. U: at user level, with `--global`."]
    lines += _restrictions(targets)
    for target in targets:
        lines += _section(target)
    return "\n".join(lines) + "\n"


def _overview_row(target: Target) -> str:
    levels = {"P": support(target), "U": support(target, True)}
    marks = ["".join(mark for mark, paths in levels.items() if kind in paths) for kind in COLUMNS]
    return f"| [{target.name}](#{target.name}) | {evidence(target)} | {' | '.join(marks)} |"


def _restrictions(targets: Iterable[Target]) -> list[str]:
    headings = ["Target", "Version", *(RESTRICTION_HEADINGS[field] for field in Restrictions._fields)]
    lines = ["", "## Restrictions", "", RESTRICTIONS_INTRODUCTION, ""]
    lines += [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    for target in targets:
        if target.restrictions:
            lines.append(f"| {target.name} | {target.evidence.version} | {' | '.join(target.restrictions)} |")
    return [*lines, "", RESTRICTIONS_LEGEND]


def _section(target: Target) -> list[str]:
    """The target's paths, and then the `support.md` in its folder, if it has one."""
    summary = f"{target.title}."
    if target.home:
        summary += _user_folder(target.home)
    lines = ["", f"## {target.name}", "", summary, "", "| Kind | Project | User |", "|---|---|---|"]
    project, user = support(target), support(target, True)
    for kind in COLUMNS:
        if kind in project or kind in user:
            lines.append(f"| {kind} | {_cell(project.get(kind))} | {_cell(user.get(kind))} |")
    details = resource("targets") / target.name / "support.md"
    if details.is_file():
        lines += ["", details.read_text("utf-8").strip()]
    return lines


def _user_folder(home: Home) -> str:
    text = ""
    if home.variable and home.variable_on:
        systems = " and ".join(SYSTEM_NAMES.get(system, system) for system in home.variable_on)
        text += f" On {systems}, `{home.variable}` moves its user folder."
    elif home.variable:
        text += f" `{home.variable}` moves its user folder."
    if home.windows:
        text += f" On Windows, `{home.windows}` takes the place of `~/{home.path}`."
    return text


def _cell(path: str | None) -> str:
    return f"`{path}`" if path else ""
