"""What a reviewer must know of a pack: what it runs, what it costs, its licence and its hidden characters."""

from __future__ import annotations

import json
import posixpath
import re
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Problem
from agnostic_ai.lint.texts import hidden_characters
from agnostic_ai.model.kinds import KINDS
from agnostic_ai.model.spec import INSTRUCTIONS, Project, Spec
from agnostic_ai.native.forms import USER_ONLY
from agnostic_ai.native.loading.items import size_of, tokens_in
from agnostic_ai.source.packs.content import Files
from agnostic_ai.source.packs.published import Converted
from agnostic_ai.source.packs.taking import LICENCE_FILES

ACTIVE_KINDS = tuple(kind.folder for kind in KINDS if kind.runs_programs)
ACTIVE_FIELDS = ("hooks", "mcpServers", "allowed-tools", "permissionMode")  # A skill, agent or command may have these.
BUNDLE = "files"
_INLINE_SHELL = r"(?ms)(?<!\S)!`([^`\n]+)`|^```![ \t]*\n(.*?)\n```"
_LICENCE_TITLES = {
    r"Apache License\s+Version 2\.0": "Apache-2.0",
    "Permission is hereby granted, free of charge": "MIT",
}


class PackItem(NamedTuple):
    kind: str
    name: str
    change: str  # The item is added, changed, removed or unchanged.
    does: str  # This says what the item runs or allows, if anything.


class _Content(NamedTuple):
    does: str
    whole: Any


def compare(before: Converted, after: Converted) -> list[PackItem]:
    old, new = _contents(before), _contents(after)
    items = []
    for key in sorted(old.keys() | new.keys()):
        if key not in new:
            items.append(PackItem(*key, "removed", ""))
        elif key not in old:
            items.append(PackItem(*key, "added", new[key].does))
        elif old[key] != new[key]:
            items.append(PackItem(*key, "changed", new[key].does))
        else:
            items.append(PackItem(*key, "unchanged", new[key].does))
    return items


def _contents(pack: Converted) -> dict[tuple[str, str], _Content]:
    contents: dict[tuple[str, str], _Content] = {}
    for spec in pack.project.specs:
        shown = spec._replace(fields=pack.as_published.get((spec.kind, spec.name), spec.fields))
        assets = {name: asset.data for name, asset in spec.assets.items()}
        contents[spec.kind, spec.name] = _Content(_does(shown), [spec.fields, spec.body, assets])
    for name, script in pack.project.scripts.items():
        contents["scripts", name] = _Content(script.file, script.data)
    for bundle in pack.project.bundles:
        contents |= {(BUNDLE, name): _Content("", asset.data) for name, asset in bundle.files.items()}
    return contents


def _does(spec: Spec) -> str:
    """The value is shown as JSON, so that a pack cannot hide some of its text with control characters."""
    shown = {key: value for key, value in spec.fields.items() if _is_active(spec, key)}
    if commands := ["".join(found) for found in re.findall(_INLINE_SHELL, spec.body)]:
        shown["runs when used"] = commands
    if scripts := [name for name, asset in spec.assets.items() if asset.data.startswith(b"#!")]:
        shown["scripts"] = scripts
    return json.dumps(shown, default=str)[1:-1]


def _is_active(spec: Spec, key: str) -> bool:
    if key in ("name", "description"):
        return False
    if spec.kind in ACTIVE_KINDS or key in ACTIVE_FIELDS:
        return True
    return key.startswith("x-") and not set(spec.fields[key] or ()).isdisjoint(ACTIVE_FIELDS)


def session_tokens(pack: Project) -> int:
    """The texts that always load, and a line for each item that is only listed."""
    size = 0
    for spec in pack.specs:
        fields = spec.fields
        is_conditional = fields.keys() & {"globs", "paths", "scope", "load"} or fields.get("alwaysApply") is False
        if spec.kind == INSTRUCTIONS or (spec.kind == "rules" and not is_conditional):
            size += size_of(spec.body)
        elif spec.kind in ("rules", "skills", "agents", "commands") and not fields.get(USER_ONLY):
            size += size_of(f"- {spec.name}: {fields.get('description', '')}\n")
    return tokens_in(size)


def licence_of(pack: Converted, files: Files) -> str:
    """What the manifest or the licence file says, and what the skills say that have terms of their own."""
    texts = {path: asset.data for path, asset in files.items() if posixpath.basename(path) in LICENCE_FILES}
    main = pack.licence or next((_title(data) for path, data in texts.items() if "/" not in path), "")
    others: dict[str, list[str]] = {}
    for skill in pack.project.of_kind("skills"):
        own = [_title(asset.data) for name, asset in skill.assets.items() if name in LICENCE_FILES]
        title = next(iter(own), str(skill.fields.get("license") or main))
        if title != main:
            others.setdefault(title, []).append(skill.name)
    parts = [f"{title} for {', '.join(names)}" for title, names in others.items()]
    if main:
        parts.insert(0, main)
    return "; ".join(parts)


def _title(licence: bytes) -> str:
    text = licence.decode(errors="replace")
    for pattern, title in _LICENCE_TITLES.items():
        if re.search(pattern, text[:1000]):
            return title
    lines = [line.strip("# \t") for line in text.splitlines() if line.strip()]
    return " ".join(lines[:2])[:120]


def hidden_in(files: Files) -> list[Problem]:
    problems = []
    for path, asset in sorted(files.items()):
        if b"\0" not in asset.data and not asset.data.isascii():
            text = asset.data.decode("utf-8-sig", "replace")
            problems += [mistake.problem._replace(remedy="") for mistake in hidden_characters(path, text)]
    return problems
