"""Reads one folder of specs."""

from __future__ import annotations

import os
import posixpath
import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, InputError, Problem
from agnostic_ai.base.file_names import composed, first_difference, stray_copies, with_composed_names
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.blocks import without_header
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.model.kinds import PROMPT_KINDS, Kind
from agnostic_ai.model.spec import BUILTIN, LOCAL, PROJECT, ROUTING_FIELDS, Asset, Spec
from agnostic_ai.registry import shipped_names
from agnostic_ai.source.names import by_target, target_name
from agnostic_ai.source.reader import SourceReader
from agnostic_ai.source.schema import Conformer, without_nulls

_MARKDOWN = (".md", ".markdown", ".mdc")
_YAML = (".yaml", ".yml")
_SPEC_LIKE = (*_MARKDOWN, *_YAML, ".json", ".toml", ".txt")
_NATIVE_TYPES = ("skills", "agents", "commands", "settings")  # Their `x-<target>` fields go unchecked.


def read_specs(reader: SourceReader, kind: Kind, folder: Path, layer: str) -> list[Spec]:
    files = reader.files(folder)
    if not files:
        return []
    label = reader.label(folder)
    if layer in (PROJECT, LOCAL):
        files = _without_copies(files, label, reader.findings)
    bundles = {}
    if kind.folder == "skills":
        bundles = _skill_bundles(files)
    bundled = {name for names in bundles.values() for name in names}
    specs = []
    for name in files:
        if name in bundled or any(part.startswith(".") for part in name.split("/")):
            continue
        file = f"{label}/{name}"
        if not _is_spec_file(kind, name):
            _warn_if_misplaced(reader, kind, name, file)
            continue
        home = posixpath.splitext(name)[0]
        if name in bundles:
            home = posixpath.dirname(name)
        with reader.findings.collecting():
            spec = _read_spec(reader, kind, os.path.join(folder, name), Spec(kind.folder, composed(home), file, layer))
            assets = {
                other.removeprefix(f"{home}/"): _asset(reader, folder, label, other, layer)
                for other in bundles.get(name, ())
            }
            if "places" not in spec.fields:  # The files of a kept skill are tracked under the names that they have.
                assets = with_composed_names(assets)
            specs.append(spec._replace(assets=assets, scope=_folder_scope(reader, kind, home)))
    return _named(specs, reader.findings)


def read_body(text: str, file: str, first_line: int, findings: Findings) -> str:
    """The text without an old header, its fences naming targets in their usual spelling."""
    if "::target" in text:
        lines = fences.mended(text, shipped_names()).split("\n")
        for index, marker in fences.markers(lines).items():
            if marker.targets is not None:
                locate = partial(Problem, file=file, line=first_line + index)
                lines[index] = fences.opening(target_name(name, locate, findings) for name in marker.targets)
        text = "\n".join(lines)
    return without_header(text).strip("\n").rstrip()


def _without_copies(files: list[str], label: str, findings: Findings) -> list[str]:
    """A service that shares folders keeps both sides of a conflict, and the second must not become a spec."""
    copies = stray_copies(files)
    for copy, original in copies.items():
        if original not in files:  # The whole folder of a skill is a copy.
            copy = first_difference(copy, original)[0]
        remedy = "take what you need from it and delete it, or give it a name of its own"
        findings.warnings.append(Problem(f"not read: it looks like a copy of {original}", remedy, f"{label}/{copy}"))
    return [name for name in files if name not in copies]


def _is_spec_file(kind: Kind, name: str) -> bool:
    if kind.is_markdown:
        return name.lower().endswith(_MARKDOWN)
    return name.lower().endswith(_YAML)


def _warn_if_misplaced(reader: SourceReader, kind: Kind, name: str, file: str) -> None:
    """Warn of a file that looks like a spec, but has the wrong format for its folder."""
    if name.lower().endswith(_SPEC_LIKE) and "readme" not in name.lower():
        ending = ".md" if kind.is_markdown else ".yaml"
        reader.findings.warnings.append(Problem("not read", f"{kind.folder} are {ending} files", file))


def _skill_bundles(files: list[str]) -> dict[str, list[str]]:
    """Each outermost `SKILL.md`, with the other files in its folder."""
    entries = {posixpath.dirname(name): name for name in files if name.lower().endswith("/skill.md")}
    bundles: dict[str, list[str]] = {}
    for name in files:
        parts = name.split("/")
        folders = ("/".join(parts[:end]) for end in range(1, len(parts)))
        if entry := next((entries[folder] for folder in folders if folder in entries), None):
            others = bundles.setdefault(entry, [])
            if name != entry:
                others.append(name)
    return bundles


def _asset(reader: SourceReader, folder: Path, label: str, name: str, layer: str) -> Asset:
    asset = reader.copied(os.path.join(folder, name), f"{label}/{name}")
    if layer == BUILTIN:
        return asset._replace(mode=0o644)  # Installers do not keep modes.
    return asset


def _folder_scope(reader: SourceReader, kind: Kind, home: str) -> str:
    parent = posixpath.dirname(home)
    is_scoped = parent and kind.folder in ("rules", "skills", "reviews") and not reader.workspace.is_global
    if is_scoped and inputs.is_dir(reader.workspace.root / parent):
        return parent
    return ""


def _read_spec(reader: SourceReader, kind: Kind, path: str, spec: Spec) -> Spec:
    text, findings = reader.text(path, spec.file), reader.findings
    if kind.is_markdown:
        data, body, lines, body_line = parse_markdown(text, spec.file, is_source=True)
        body = read_body(body, spec.file, body_line, findings)
    else:
        (data, lines), body = parse_yaml(text, spec.file, is_source=True), ""
    errors = len(findings.errors)
    conformer = Conformer(spec.file, lines, findings, warn_unknown=False)
    fields = _with_usual_names(conformer.conform(data, kind.schema), conformer)
    for key in [key for key in fields if key.startswith("x-")]:
        if not isinstance(fields[key], dict | None):
            findings.errors.append(conformer.problem((key,), f"`{key}` must hold fields", "indent them beneath it"))
        elif fields[key] and kind.folder not in _NATIVE_TYPES:
            fields[key] = conformer.conform(fields[key], kind.schema, (key,))
    if len(findings.errors) > errors:
        raise InputError()  # The rest of the spec would only raise further, misleading errors.
    if spec.layer != LOCAL:
        fields = {k: v if k.startswith("x-") else without_nulls(v) for k, v in fields.items() if v is not None}
    return spec._replace(fields=fields, body=body, lines=lines)


def _with_usual_names(fields: dict[str, Any], conformer: Conformer) -> dict[str, Any]:
    from agnostic_ai.registry import canonical_name

    result = {}
    for key, value in fields.items():
        locate = partial(conformer.problem, (key,))
        if key in ROUTING_FIELDS and value:
            value = [target_name(typed, locate, conformer.findings) for typed in value]
        elif key in ("model", "effort", "places"):
            value = by_target(value, locate, conformer.findings)
        elif key.startswith("x-"):
            name = target_name(key[2:], locate, conformer.findings)
            if not canonical_name(name):
                continue
            key = f"x-{name}"
        result[key] = value
    return result


def _named(specs: list[Spec], findings: Findings) -> list[Spec]:
    """Give each spec its name. Until here that is its path in the folder, which still tells equal stems apart."""
    stems = Counter(posixpath.basename(spec.name).casefold() for spec in specs if not spec.fields.get("name"))
    named: dict[str, Spec] = {}
    for spec in specs:
        stem = posixpath.basename(spec.name)
        default = stem
        if stems[stem.casefold()] > 1:
            default = spec.name.replace("/", "-")
        name = composed(spec.fields.get("name") or default).strip()
        names_a_file = spec.kind in PROMPT_KINDS
        if names_a_file and re.search(r'[\x00-\x1f/\\:*?"<>|]|^\.|\.$|^$', name):
            remedy = "use letters, digits, `-`, `_` and inner dots"
            findings.errors.append(spec.problem(f"`{name}` cannot name a file", remedy, "name"))
            continue
        if other := named.get(name.casefold()):
            findings.errors.append(spec.problem(f"{other.file} is named `{name}` too", "rename one of them", "name"))
        named[name.casefold()] = spec._replace(name=name)
    return list(named.values())
