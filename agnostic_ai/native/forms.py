"""The forms in which a harness may have a rule, skill, agent or command: today's, and those that only import reads."""

from __future__ import annotations

import posixpath
from typing import Any

from agnostic_ai.model.kinds import (
    prompt_part,
)
from agnostic_ai.model.target import At, Skills, Target

SKILL_FILE = "SKILL.md"
USER_ONLY = "disable-model-invocation"


def is_readme(name: str) -> bool:
    """`readme.instructions.md` is no README but a rule about them, since its suffix is a harness's own."""
    return posixpath.basename(name).lower() in ("readme.md", "readme.mdc")


def forms(target: Target, kind: str) -> list[Target]:
    """The target as declared, then as if its older form of this kind were the current one."""
    part = prompt_part(target, kind)
    if part is None:
        return []
    if isinstance(part, Skills) or not part.older:
        return [target]
    changed: dict[str, Any] = {kind: part._replace(**part.older)}
    return [target, target._replace(**changed)]


def form_at(target: Target, kind: str, path: str) -> Target:
    """The form that a file's suffix calls for, which is the current one unless only an older one fits."""
    fitting = (form for form in forms(target, kind) if path.endswith(suffix_of(form, kind)))
    return next(fitting, target)


def suffix_of(target: Target, kind: str) -> str:
    """The ending of the target's files of this kind. A skill is a folder, and has none."""
    part = prompt_part(target, kind)
    if part is None or isinstance(part, Skills):
        return ""
    return part.suffix


def place_of(target: Target, kind: str) -> At:
    part = prompt_part(target, kind)
    if part is None:
        return At(None)
    return part.at


def earlier_folders(target: Target, at: At) -> list[str]:
    """Where a project has this folder under the harness's earlier names."""
    if not at.project:
        return []
    name = posixpath.basename(at.project)
    folders = []
    for sign in target.signs:
        if sign.endswith(f"/{name}"):
            folders.append(sign)
        elif not sign.endswith("/skills"):  # A folder in there is a skill, whatever its name.
            folders.append(f"{sign}/{name}")
    return folders


def earlier_places(target: Target, kind: str) -> list[str]:
    """The other folders of a project in which the harness loads files of today's form."""
    folders: list[str] = []
    for form in forms(target, kind):
        at = place_of(form, kind)
        if at.project and suffix_of(form, kind) == suffix_of(target, kind):
            folders += [at.project, *earlier_folders(target, at)]
    own = [folder for folder in folders if is_in_harness_folder(target, f"{folder}/")]
    return [folder for folder in own if folder != place_of(target, kind).project]


def is_in_harness_folder(target: Target, path: str) -> bool:
    """Whether the path lies in one of the harness's folders, under today's name or an earlier one."""
    return any(f"/{folder}/" in f"/{path}" for folder in (target.folder, *target.signs) if folder)


def singular(folder: str) -> list[str]:
    """OpenCode's folders were once named in the singular."""
    if folder.endswith(("/agents", "/commands", "/skills")):
        return [folder.removesuffix("s")]
    return []


def known_folders(target: Target, kind: str) -> list[str]:
    """Every folder of a project from which import takes this kind, unless the manifest or a link moves it."""
    folders: list[str] = []
    for form in forms(target, kind):
        at = place_of(form, kind)
        if at.project:
            folders += [at.project, *singular(at.project), *earlier_folders(target, at)]
        elif suffix_of(form, kind).count(".") > 1:
            # Sync has no folder for such files, but their suffix is telling.
            folders += target.signs
    if kind == "skills" and target.skills:
        folders += [at.project for at in target.skills.reads if at.project]
    return list(dict.fromkeys(folders))
