"""The project files that the source names, and that an output needs the content of."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Problem, bad_input
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.markdown.imports import import_lines
from agnostic_ai.model.spec import INSTRUCTIONS, Asset, Manifest, Spec
from agnostic_ai.source.reader import MAX_SPEC_BYTES, SourceReader

# Saving a fact must never be drift, and nothing personal may reach a tracked file.
_STORES = (f"{SOURCE}/memory/", f"{SOURCE}/local/", f"{SOURCE}/vault/")


def included_files(reader: SourceReader, manifest: Manifest, specs: Iterable[Spec]) -> dict[str, Asset]:
    workspace = reader.workspace
    start = workspace.source if workspace.is_global else workspace.root
    found = {}
    for name, source in _named_files(manifest, specs).items():
        path = start / name
        with reader.findings.collecting():
            if reader.label(Path(inputs.real_path(path))).startswith(_STORES) and inputs.is_file(path):
                continue
            if not _is_users_own_choice(reader, path, source):
                reader.check_named(f"@{name}", path, source)
            if inputs.is_file(path):
                found[name] = reader.asset(path, name, MAX_SPEC_BYTES)
            elif source == manifest.file:
                message = f"there is no {name}, so none of its command rules is enforced"
                reader.findings.warnings.append(Problem(message, "add it, or correct the path", source))
            else:
                raise bad_input(f"there is no {name}", "add it, or correct the path", source)
    return found


def _named_files(manifest: Manifest, specs: Iterable[Spec]) -> dict[str, str]:
    """Each path, with the file that names it."""
    options = manifest.get("outputs", default={}).values()
    names = {option["exec-policies-file"]: manifest.file for option in options if "exec-policies-file" in option}
    kinds = ["reviews"]
    if manifest.get("sync", "resolve-imports") == "inline":
        kinds.append(INSTRUCTIONS)
    for spec in specs:
        if spec.kind in kinds:
            paths = (found.path for found in import_lines(spec.body))
            names |= {path: spec.file for path in paths if not path.startswith((*_STORES, "~", "/"))}
    return names


def _is_users_own_choice(reader: SourceReader, path: Path, source: str) -> bool:
    """A personal spec may include an ignored file of the project, since its text reaches no tracked output."""
    workspace = reader.workspace
    if not source.startswith(f"{SOURCE}/local/") or inputs.real_path(path) != str(path) or not workspace.contains(path):
        return False
    return reader.boundary.is_own(workspace.root / source)
