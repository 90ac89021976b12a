"""The project files that the source names, and that an output needs the content of."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.model.spec import INSTRUCTIONS, Asset, Manifest, Spec
from agnostic_ai.source.reader import MAX_SPEC_BYTES, Reader

# Saving a fact must never be drift, and nothing personal may reach a tracked file.
_NEVER_INLINED = (f"{SOURCE}/memory/", f"{SOURCE}/local/", f"{SOURCE}/vault/", "~", "/")

# In a sentence, `@pytest.fixture` and `@scope/package` are no imports, so there a path must look like a file's.
_IMPORT = (
    r"(?P<ticks>`+).*?(?P=ticks)|^@(?P<lone>\S*\.\w+)(?=\s*$)|(?<!\S)@(?P<inline>"
    r"(?:[\w.~-]*/)+[\w.-]*\.\w+|[\w.-]+\.(?:md|mdx|txt|rst|json|ya?ml|toml)|README)(?![\w/-]|\.\w)"
)


def with_imports(text: str, change: Callable[[str], str | None]) -> str:
    """The text with each `@path` in its prose, alone or in a sentence, replaced unless `change` gives None."""
    if "@" not in text:
        return text

    def replace(found: re.Match[str]) -> str:
        path = found["lone"] or found["inline"]
        return (path and change(posixpath.normpath(path))) or found[0]

    lines = text.split("\n")
    prose = outside_code(lines)
    return "\n".join(re.sub(_IMPORT, replace, line) if prose[i] else line for i, line in enumerate(lines))


def import_lines(text: str) -> Iterator[tuple[int, str]]:
    """The index and the path of each line that is only `@path`."""
    if "@" in text:
        lines = text.split("\n")
        for index, is_prose in enumerate(outside_code(lines)):
            if is_prose and (found := re.fullmatch(r"@(\S*\.\w+)\s*", lines[index])):
                yield index, posixpath.normpath(found[1])


def included_files(reader: Reader, manifest: Manifest, specs: Iterable[Spec]) -> dict[str, Asset]:
    workspace = reader.workspace
    options = manifest.get("outputs", default={}).values()
    names = {option["exec-policies-file"]: manifest.file for option in options if "exec-policies-file" in option}
    kinds = ("reviews", INSTRUCTIONS) if manifest.get("sync", "resolve-imports") == "inline" else ("reviews",)
    for spec in specs:
        if spec.kind in kinds:
            names |= {path: spec.file for _, path in import_lines(spec.body) if not path.startswith(_NEVER_INLINED)}
    found = {}
    for name, source in names.items():
        path = (workspace.source if workspace.is_global else workspace.root) / name
        with reader.findings.collecting():
            reader.check_inside(path)
            if not path.is_file() and source == manifest.file:
                message = f"there is no {name}, so none of its command rules is enforced"
                reader.findings.warnings.append(Problem(message, "add it, or correct the path", source))
            elif not path.is_file():
                reader.findings.errors.append(Problem(f"there is no {name}", "add it, or correct the path", source))
            elif not reader.label(path.resolve()).startswith(_NEVER_INLINED[:3]):
                found[name] = reader.asset(path, name, MAX_SPEC_BYTES)
    return found
