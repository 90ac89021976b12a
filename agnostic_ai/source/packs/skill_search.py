"""Finds the skills in a repository: a lone one at its top, or a collection at any depth."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.formats.text import read_text
from agnostic_ai.formats.yaml.repair import parse_loosely
from agnostic_ai.model.spec import Asset
from agnostic_ai.source.packs.content import read_tree

SKILL_FILE = "SKILL.md"
_NOT_PUBLISHED = {".git", ".venv", "node_modules", "apm_modules", "fixtures", "__fixtures__", "testdata"}


class FoundSkill(NamedTuple):
    name: str
    folder: str  # This is empty for a skill at the top.
    description: str

    def is_called(self, name: str) -> bool:
        return name in (self.name, posixpath.basename(self.folder))


def skills_in(folder: Path, bounds: Path, top_name: str) -> list[FoundSkill]:
    """One skill of each name. Those in `skills/` come first, since others are often copies for one harness."""
    paths = sorted(_skill_files(folder), key=lambda path: (not path.startswith("skills/"), path.startswith("."), path))
    found: dict[str, FoundSkill] = {}
    for path, asset in read_tree(folder, bounds, paths)[0].items():
        skill = described(posixpath.dirname(path), asset, top_name)
        found.setdefault(skill.name, skill)
    return list(found.values())


def described(folder: str, skill_file: Asset, top_name: str) -> FoundSkill:
    """A skill has the name that it states, or else its folder's."""
    try:
        text = read_text(skill_file.data, skill_file.file)
        fields = parse_loosely(text, skill_file.file, ("name", "description", "license", "metadata")).fields
    except InputError:  # The fault is reported when the skill is read in full.
        fields = {}
    name = str(fields.get("name", ""))
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        name = posixpath.basename(folder) or top_name
    return FoundSkill(name, folder, str(fields.get("description") or ""))


def chosen_skills(skills: Sequence[FoundSkill], names: Iterable[str]) -> list[FoundSkill]:
    chosen = []
    for name in names:
        matching = [skill for skill in skills if skill.is_called(name)]
        if not matching:
            remedy = suggestion(name, [skill.name for skill in skills], "`packs add SOURCE --list` shows what is there")
            raise bad_input(f"the source has no skill named `{name}`", remedy)
        chosen.append(matching[0])
    return chosen


def _skill_files(top: Path) -> Iterator[str]:
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if name not in _NOT_PUBLISHED]
        if SKILL_FILE in files:
            folders.clear()
            yield (Path(folder) / SKILL_FILE).relative_to(top).as_posix()
