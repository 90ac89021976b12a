"""`agnostic-ai.yaml` and the local manifest."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Problem
from agnostic_ai.base.resources import resource
from agnostic_ai.base.spelling import near_miss, squash
from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, MANIFEST, OLD_MANIFEST, enters_git
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.spec import Fields, Manifest
from agnostic_ai.source.layers import merge_fields
from agnostic_ai.source.names import by_target, target_name
from agnostic_ai.source.reader import Reader
from agnostic_ai.source.requires import check_requires
from agnostic_ai.source.schema import Conformer, KeyPath, Schema, load_schema, without_nulls

GIT_EXCLUDE = ".git/info/exclude"
_PROJECT_ONLY = ("sources", "outputs", "gitignore")


class Manifests(NamedTuple):
    shared: Manifest
    personal: Manifest  # the shared one, changed by the local one
    local: Fields  # the local one alone


def builtin_names() -> list[str]:
    return sorted(name for name in os.listdir(resource("builtins")) if name[0] not in "._")


def read_manifests(reader: Reader) -> Manifests:
    file, data = _read(reader, reader.workspace.manifests)
    _, local = _read(reader, reader.workspace.local_manifests)
    shared = Manifest(file, without_nulls(data))
    if not local:
        return Manifests(shared, shared, {})
    merged = merge_fields(data, local)
    if local.get("models"):  # a tier is replaced whole
        merged["models"] = (data.get("models") or {}) | local["models"]
    return Manifests(shared, Manifest(file, without_nulls(merged)), without_nulls(local))


def _read(reader: Reader, candidates: list[Path]) -> tuple[str, dict[str, Any]]:
    present = [path for path in candidates if reader.exists(path)]
    file, findings = reader.label((present or candidates)[0]), reader.findings
    if not present:
        return file, {}
    if present[0].name == OLD_MANIFEST:
        findings.warnings.append(Problem("this is the manifest's old name", f"rename it to {MANIFEST}", file))
    findings.warnings += [Problem(f"not read, since {file} exists", "remove it", reader.label(p)) for p in present[1:]]
    with findings.collecting():
        if inputs.is_link(present[0]) and candidates == reader.workspace.manifests:
            reader.check_inside(present[0])
        value, lines = parse_yaml(reader.text(present[0], file), file, is_source=True)
        conformer = Conformer(file, lines, findings, warn_unknown=True)
        data = conformer.conform(value, "manifest")
        check_requires(data.get("requires") or "", file, lines.get(("requires",)), findings)
        _settle_names(data, conformer)
        _settle_paths(data, conformer)
        if candidates == reader.workspace.manifests and not reader.workspace.is_global:
            for path in _private_keys(data, load_schema("manifest")):
                message = f"`{'.'.join(path)}` has no effect in the shared manifest, which a pull request can change"
                findings.warnings.append(conformer.problem(path, message, f"move it to {LOCAL_MANIFEST_NAMES[0]}"))
        for key in _PROJECT_ONLY:
            if reader.workspace.is_global and data.pop(key, None):
                findings.warnings.append(conformer.problem((key,), f"`{key}` has no effect with --global", ""))
        return file, data
    return file, {}


def _private_keys(data: dict[str, Any], schema: Schema) -> Iterator[tuple[str, ...]]:
    """The keys that are set although their schema says `x-private`: they count only in the local or home manifest."""
    for key, value in data.items():
        rule = schema.get("properties", {}).get(key, {})
        if value and rule.get("x-private"):
            yield (key,)
        elif isinstance(value, dict):
            yield from ((key, *path) for path in _private_keys(value, rule))


def _settle_names(data: dict[str, Any], conformer: Conformer) -> None:
    from agnostic_ai.registry import canonical_name

    findings = conformer.findings

    def at(*path: str | int) -> partial[Problem]:
        return partial(conformer.problem, path)

    if data.get("targets"):
        names = [target_name(typed, at("targets", index), findings) for index, typed in enumerate(data["targets"])]
        data["targets"] = list(filter(canonical_name, names))
    if data.get("outputs"):
        data["outputs"] = by_target(data["outputs"], at("outputs"), findings)
    for name, tier in (data.get("models") or {}).items():
        tier = {"default": tier} if isinstance(tier, str) else tier
        if tier:
            tier = by_target(tier, at("models", name), findings, ("default", "effort", "description"))
            data["models"][name] = tier | {"effort": by_target(tier.get("effort"), at("models", name), findings)}
    if data.get("builtins"):
        data["builtins"] = [
            name
            for index, typed in enumerate(data["builtins"])
            for name in _builtin(typed, ("builtins", index), conformer)
        ]


def _builtin(typed: str, path: KeyPath, conformer: Conformer) -> list[str]:
    known = builtin_names()
    if found := [name for name in known if squash(name) == squash(typed)]:
        return found
    findings = conformer.findings
    if meant := near_miss(typed, known):
        findings.errors.append(conformer.problem(path, f"unknown builtin `{typed}`", f"did you mean `{meant}`?"))
    else:  # The Go program gains builtins with its releases, so no list of them would stay whole.
        message = f"the builtin `{typed}` is not supported yet, and is skipped"
        findings.warnings.append(conformer.problem(path, message, f"this program has {', '.join(known)}"))
    return []


def _settle_paths(data: dict[str, Any], conformer: Conformer) -> None:
    """Put each output path in one spelling, and refuse one that leaves the project."""
    places: list[tuple[dict[str, Any], KeyPath]] = [
        (options, ("outputs", target, key))
        for target, options in (data.get("outputs") or {}).items()
        for key in options or ()
        if key.rpartition("-")[2] in ("file", "dir")
    ]
    for target, options in (data.get("outputs") or {}).items():
        for file in (options or {}).get("keep") or ():
            if not is_inner_path(file) or enters_git(file) or file.startswith("~"):
                message, remedy = f"`{file}` is not inside the project", "give a relative path outside .git"
                conformer.findings.errors.append(conformer.problem(("outputs", target, "keep"), message, remedy))
    if (data.get("gitignore") or {}).get("path") not in (None, GIT_EXCLUDE):
        places.append((data["gitignore"], ("gitignore", "path")))
    for holder, path in places:
        key = str(path[-1])
        if holder[key] is None:
            continue
        holder[key] = posixpath.normpath(holder[key].replace("\\", "/"))
        if not is_inner_path(holder[key]) or enters_git(holder[key]) or holder[key].startswith("~"):
            message = f"`{holder.pop(key)}` is not inside the project"
            conformer.findings.errors.append(conformer.problem(path, message, "give a relative path outside .git"))
