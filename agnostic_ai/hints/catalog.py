"""The skills that a harness has: the project's and the user's, whether or not sync put them there."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest, Spec
from agnostic_ai.native.locations import resolve_locations

MAX_SKILL_BYTES = 2**20


class Skill(NamedTuple):
    name: str
    description: str
    body: str
    file: str


def skill_folders(workspace: Workspace, target_name: str) -> list[Path]:
    """The winner of a name clash first. The source follows the harness's own, for skills that it has no copy of."""
    target = registry.get_target(registry.require_name(target_name))
    if target.skills:
        places = (target.skills.at, *target.skills.reads)
    else:
        places = ()
    paths = Paths(Manifest("", {}), resolve_locations(home_workspace(), [target]))
    folders = [workspace.root / at.project for at in places if at.project]
    folders += [workspace.local / "skills", workspace.source / "skills"]
    return list(dict.fromkeys([*folders, *map(Path, paths.paths(target, places))]))


def skill_files(folders: list[Path]) -> list[str]:
    listed = [(folder, sorted(os.listdir(folder))) for folder in folders if os.path.isdir(folder)]
    return [os.path.join(folder, name, "SKILL.md") for folder, names in listed for name in names]


def read_skills(workspace: Workspace, files: list[str], target: str) -> list[Skill]:
    """Those that the model may use by itself. A file that does not parse is passed over."""
    skills: dict[str, Skill | None] = {}
    for file in files:
        name, path = os.path.basename(os.path.dirname(file)), Path(file)
        leaves_project = path.is_relative_to(workspace.root) and not workspace.contains(path)
        is_users = workspace.root == Path.home().resolve()
        if name in skills or not path.is_file() or (leaves_project and not is_users):
            continue
        try:
            with open(file, "rb") as stream:
                page = parse_markdown(read_text(stream.read(MAX_SKILL_BYTES), file), file)
            fields = page.fields
            is_offered = Spec("skills", name, file, "", fields).reaches(target)
        except (AttributeError, InputError, OSError, TypeError):
            continue
        description = " ".join(str(fields.get(key) or "") for key in ("description", "when_to_use")).strip()
        is_offered = is_offered and not fields.get("disable-model-invocation") and name.isprintable()
        if is_offered:
            skills[name] = Skill(name, description, page.body, workspace.label(path))
        else:
            skills[name] = None
    return [skill for skill in skills.values() if skill]
