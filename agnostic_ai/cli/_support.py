"""What each target supports and where it goes, read off the declarations."""

from __future__ import annotations

from agnostic_ai import registry
from agnostic_ai.model.outputs import Survey
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Target

KINDS = (
    "instructions",
    "rules",
    "skills",
    "agents",
    "commands",
    "hooks",
    "mcp",
    "settings",
    "ignore",
    "reviews",
    "environments",
)


def support(target: Target, is_global: bool = False) -> dict[str, str]:
    """Each kind that it takes, and the path that it is written to."""
    paths = Paths(Manifest("", {}), Survey("~" if is_global else None))
    places: dict[str, At | None] = {kind: getattr(getattr(target, kind), "at", None) for kind in KINDS}
    places["ignore"] = target.ignore or (places["settings"] if target.settings and target.settings.path_rules else None)
    places["environments"] = target.environments.places[0] if target.environments else None
    found = {kind: at and paths.named_path(target, at) for kind, at in places.items()}
    found["rules"], found["instructions"] = (
        found["rules"] or found["instructions"],
        found["instructions"] or found["rules"],
    )
    if target.commands and target.commands.as_skills:
        found["commands"] = found["commands"] or found["skills"]
    return {kind: path for kind, path in found.items() if path}


def evidence(target: Target) -> str:
    source, version = target.evidence
    return f"run on {version}" if source == "run" else f"{source} ({version})" if version else source


def markdown_table() -> str:
    """An overview of all targets, then each one's paths."""
    targets = registry.all_targets()
    lines = [f"| Target | Evidence | {' | '.join(KINDS)} |", "|---" * (len(KINDS) + 2) + "|"]
    for target in targets:
        project, user = support(target), support(target, True)
        marks = ("P" * (kind in project) + "U" * (kind in user) for kind in KINDS)
        lines.append(f"| [{target.name}](#{target.name}) | {evidence(target)} | {' | '.join(marks)} |")
    lines += ["", "P: in a project. U: at user level, with `--global`."]
    for target in targets:
        project, user = support(target), support(target, True)
        moved = f" `{target.home.variable}` moves its user folder." if target.home and target.home.variable else ""
        lines += [
            "",
            f"## {target.name}",
            "",
            f"{target.title}.{moved}",
            "",
            "| Kind | Project | User |",
            "|---|---|---|",
        ]
        for kind in KINDS:
            if kind in project or kind in user:
                cells = (f"`{paths[kind]}`" if kind in paths else "" for paths in (project, user))
                lines.append(f"| {kind} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
