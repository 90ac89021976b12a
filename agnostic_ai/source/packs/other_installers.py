"""The skills that `npx skills` and apm have installed. A pack leaves those to them."""

from __future__ import annotations

import re
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.model.spec import Project
from agnostic_ai.source.reader import SourceReader


def installed_skills(workspace: Workspace) -> dict[str, str]:
    """Each skill's name, with the lock that lists it. The locks are committed, so every clone gets the same answer."""
    skills_lock, apm_lock = "skills-lock.json", "apm.lock.yaml"
    if workspace.is_global:
        skills_lock, apm_lock = ".agents/.skill-lock.json", ".apm/apm.lock.yaml"
    found = {}
    listed = _data(workspace, skills_lock).get("skills")
    if isinstance(listed, dict):
        found = dict.fromkeys(listed, workspace.label(skills_lock))
    deployed = re.findall(r'"[^"]*?\.[\w-]+/skills/([^/"]+)', canonical(_data(workspace, apm_lock)))
    return found | dict.fromkeys(deployed, workspace.label(apm_lock))


def without_installed_skills(workspace: Workspace, pack: Project) -> Project:
    if not pack.of_kind("skills"):
        return pack
    installed = installed_skills(workspace)
    return pack._replace(specs=tuple(s for s in pack.specs if s.kind != "skills" or s.name not in installed))


def _data(workspace: Workspace, name: str) -> dict[str, Any]:
    path, label = workspace.root / name, workspace.label(name)
    if not inputs.lexists(path):
        return {}
    reader = SourceReader(workspace, Findings())
    reader.check_inside(path)
    return parse_mapping(reader.text(path, label), label)
