"""`agnostic-ai.yaml` and the local manifest."""

import os
import posixpath
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.approvals import setting_request
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import Problem
from agnostic_ai.base.resources import resource
from agnostic_ai.base.spelling import near_miss, squash
from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, MANIFEST, OLD_MANIFEST, enters_git
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.spec import SKIPPED_TARGETS, Fields, Manifest
from agnostic_ai.source.layers import merge_fields
from agnostic_ai.source.names import by_target, target_name
from agnostic_ai.source.reader import SourceReader
from agnostic_ai.source.requires import check_requires
from agnostic_ai.source.schema import Conformer, KeyPath, Schema, load_schema, without_nulls

GIT_EXCLUDE = ".git/info/exclude"
_PROJECT_ONLY = ("sources", "outputs", "gitignore")


class Manifests(NamedTuple):
    shared: Manifest
    personal: Manifest  # This is the shared manifest, changed by the local one.
    local: Fields  # This is the local manifest alone.


def builtin_summary(name: str) -> str:
    return (resource("builtins") / name / "summary.txt").read_text(encoding="utf-8").strip()


def builtin_names() -> list[str]:
    return sorted(name for name in os.listdir(resource("builtins")) if name[0] not in "._")


def read_manifests(reader: SourceReader) -> Manifests:
    file, data = _read(reader, reader.workspace.manifests)
    _, local = _read(reader, reader.workspace.local_manifests)
    shared = Manifest(file, without_nulls(data))
    if not local:
        return Manifests(shared, shared, {})
    merged = merge_fields(data, local)
    if local.get("models"):  # A tier is replaced whole.
        merged["models"] = (data.get("models") or {}) | local["models"]
    return Manifests(shared, Manifest(file, without_nulls(merged)), without_nulls(local))


def _read(reader: SourceReader, candidates: list[Path]) -> tuple[str, dict[str, Any]]:
    present = [path for path in candidates if reader.exists(path)]
    file, findings = reader.label((present or candidates)[0]), reader.findings
    if not present:
        return file, {}
    if present[0].name == OLD_MANIFEST:
        findings.warnings.append(Problem("this is the manifest's old name", f"rename it to {MANIFEST}", file))
    findings.warnings += [Problem(f"not read, since {file} exists", "remove it", reader.label(p)) for p in present[1:]]
    with findings.collecting():
        return file, _parse(reader, present[0], file)
    return file, {}


def _parse(reader: SourceReader, path: Path, file: str) -> dict[str, Any]:
    workspace, findings = reader.workspace, reader.findings
    is_local = path in workspace.local_manifests
    if inputs.is_link(path) and not (is_local and reader.boundary.is_own(path)):
        reader.check_inside(path)
    value, lines = parse_yaml(reader.text(path, file), file, is_source=True)
    conformer = Conformer(file, lines, findings, warn_unknown=True)
    data = conformer.conform(value, "manifest")
    check_requires(data.get("requires") or "", file, lines.get(("requires",)), findings)
    _settle_names(data, conformer)
    _settle_paths(data, conformer)
    if not workspace.is_global:
        _warn_of_private_keys(reader, data, conformer, path)
        return data
    for key in _PROJECT_ONLY:
        if data.pop(key, None):
            findings.warnings.append(conformer.problem((key,), f"`{key}` has no effect with --global", ""))
    return data


def _warn_of_private_keys(reader: SourceReader, data: dict[str, Any], conformer: Conformer, path: Path) -> None:
    boundary, is_local = reader.boundary, path in reader.workspace.local_manifests
    for keys, value in _private_keys(data, load_schema("manifest")):
        if (is_local and not boundary.is_tracked(path)) or _is_approved(boundary, keys, value):
            continue
        place, way_on = "the shared manifest", f"move it to {LOCAL_MANIFEST_NAMES[0]}"
        if is_local:
            place, way_on = "a file that git tracks", "take the file out of git"
        message = f"`{'.'.join(keys)}` has no effect in {place}, which a pull request can change"
        reader.findings.warnings.append(conformer.problem(keys, message, f"{way_on}, or run `agnostic-ai trust`"))


def _is_approved(boundary: Boundary, keys: tuple[str, ...], value: Any) -> bool:
    if isinstance(value, dict):
        return all(_is_approved(boundary, (*keys, key), inner) for key, inner in value.items())
    return boundary.approvals.has(setting_request(keys, value))


def _private_keys(data: dict[str, Any], schema: Schema) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The keys that are set although their schema says `x-private`, with their values."""
    for key, value in data.items():
        rule = schema.get("properties", {}).get(key, {})
        if value and rule.get("x-private"):
            yield (key,), value
        elif isinstance(value, dict):
            yield from (((key, *keys), inner) for keys, inner in _private_keys(value, rule))


def _settle_names(data: dict[str, Any], conformer: Conformer) -> None:
    from agnostic_ai.registry import canonical_name

    findings = conformer.findings

    def at(*path: str | int) -> partial[Problem]:
        return partial(conformer.problem, path)

    if data.get("targets"):
        names = [target_name(typed, at("targets", index), findings) for index, typed in enumerate(data["targets"])]
        data["targets"] = list(filter(canonical_name, names))
        if skipped := [name for name in names if not canonical_name(name)]:
            data[SKIPPED_TARGETS] = skipped
        if names in (["all"], ["*"]):  # With no target left, a run would remove every output.
            remedy = "name each one; `agnostic-ai targets` lists them"
            findings.errors.append(at("targets", 0)(f"`{names[0]}` is no target", remedy))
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


def output_paths(data: Fields) -> Iterator[str]:
    """The paths to which the manifest sends outputs."""
    for holder, keys in _path_settings(data):
        if keys[-1] != "exec-policies-file":  # This file is read, not written.
            yield holder[keys[-1]]
    for options in (data.get("outputs") or {}).values():
        yield from (options or {}).get("keep") or ()


def _path_settings(data: Fields) -> list[tuple[dict[str, Any], tuple[str, ...]]]:
    """Each setting that holds one path, as the map that it is in and its keys."""
    found: list[tuple[dict[str, Any], tuple[str, ...]]] = []
    for target, options in (data.get("outputs") or {}).items():
        for key, value in (options or {}).items():
            if value is not None and key.rpartition("-")[2] in ("file", "dir"):
                found.append((options, ("outputs", target, key)))
    if (data.get("gitignore") or {}).get("path") not in (None, GIT_EXCLUDE):
        found.append((data["gitignore"], ("gitignore", "path")))
    return found


def _settle_paths(data: dict[str, Any], conformer: Conformer) -> None:
    """Put each output path in one spelling, and refuse one that leaves the project."""
    for target, options in (data.get("outputs") or {}).items():
        for file in (options or {}).get("keep") or ():
            _check_inside(file, ("outputs", target, "keep"), conformer)
    for holder, keys in _path_settings(data):
        path = posixpath.normpath(holder.pop(keys[-1]).replace("\\", "/"))
        if _check_inside(path, keys, conformer):
            holder[keys[-1]] = path


def _check_inside(path: str, keys: KeyPath, conformer: Conformer) -> bool:
    if is_inner_path(path) and not enters_git(path) and not path.startswith("~"):
        return True
    problem = conformer.problem(keys, f"`{path}` is not inside the project", "give a relative path outside .git")
    conformer.findings.errors.append(problem)
    return False
