"""The project files that the source names, and that an output needs the content of."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Problem
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.markdown.imports import import_lines
from agnostic_ai.model.spec import INSTRUCTIONS, Asset, Manifest, Spec
from agnostic_ai.source.reader import MAX_SPEC_BYTES, Reader

# Saving a fact must never be drift, and nothing personal may reach a tracked file.
_NEVER_INLINED = (f"{SOURCE}/memory/", f"{SOURCE}/local/", f"{SOURCE}/vault/", "~", "/")


def included_files(reader: Reader, manifest: Manifest, specs: Iterable[Spec]) -> dict[str, Asset]:
    workspace = reader.workspace
    options = manifest.get("outputs", default={}).values()
    names = {option["exec-policies-file"]: manifest.file for option in options if "exec-policies-file" in option}
    kinds = ("reviews", INSTRUCTIONS) if manifest.get("sync", "resolve-imports") == "inline" else ("reviews",)
    for spec in specs:
        if spec.kind in kinds:
            paths = (found.path for found in import_lines(spec.body))
            names |= {path: spec.file for path in paths if not path.startswith(_NEVER_INLINED)}
    found = {}
    for name, source in names.items():
        path = (workspace.source if workspace.is_global else workspace.root) / name
        with reader.findings.collecting():
            reader.check_inside(path)
            if not inputs.is_file(path) and source == manifest.file:
                message = f"there is no {name}, so none of its command rules is enforced"
                reader.findings.warnings.append(Problem(message, "add it, or correct the path", source))
            elif not inputs.is_file(path):
                reader.findings.errors.append(Problem(f"there is no {name}", "add it, or correct the path", source))
            elif not reader.label(path.resolve()).startswith(_NEVER_INLINED[:3]):
                found[name] = reader.asset(path, name, MAX_SPEC_BYTES)
    return found
