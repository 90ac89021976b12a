"""One plugin being read: its files and manifest, and the specs that they have given so far."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import Findings, InputError, bad_input
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.formats.yaml.writer import dump_yaml
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.kinds import BY_NAME
from agnostic_ai.model.spec import Asset, Manifest, Project, Spec
from agnostic_ai.model.target import Json
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.packs.content import Files
from agnostic_ai.source.packs.lock import Pin
from agnostic_ai.source.packs.published import CLAUDE, FORMATS, LISTING, OPEN, OPEN_SCHEMA, Format, LeftOut
from agnostic_ai.source.reader import MAX_ASSET_BYTES, SourceReader
from agnostic_ai.source.specs import read_specs


class Plugin:
    def __init__(self, workspace: Workspace, pin: Pin, files: Files) -> None:
        self.workspace = workspace
        self.pin = pin
        self.folder = workspace.label(workspace.source / "packs" / pin.name)
        self.files = {path: asset._replace(file=self.label(path)) for path, asset in sorted(files.items())}
        self.listing = self.data(LISTING)
        self.format, self.manifest = self._read_manifest()
        self.target = registry.get_target(self.format.dialect)
        self.specs: dict[tuple[str, str], Spec] = {}
        self.left_out: list[LeftOut] = []
        self.as_published: dict[tuple[str, str], Json] = {}
        self.root_users: set[tuple[str, str]] = set()  # These specs need the plugin's files in place.
        self.launchers: dict[str, Asset] = {}

    def _read_manifest(self) -> tuple[Format, Json]:
        """The marketplace's entry adds to the plugin's own manifest."""
        entry = self.listing.get("entry", {})
        for known in FORMATS:
            if known.manifest in self.files:
                manifest = self.data(known.manifest)
                if known.manifest == OPEN.manifest and OPEN_SCHEMA in str(manifest.get("$schema")):
                    return OPEN, entry | manifest
                return known, entry | manifest
        usual = [known for known in FORMATS if known.manifest == self.listing.get("manifest")]
        return [*usual, CLAUDE][0], entry

    def label(self, path: str) -> str:
        return f"{self.folder}/{path}"

    def text(self, path: str) -> str:
        if path not in self.files:
            raise bad_input("the plugin names this file, but does not hold it")
        return read_text(self.files[path].data, self.label(path))

    def data(self, path: str) -> Json:
        return parse_mapping(self.text(path), self.label(path))

    def holds(self, path: str) -> bool:
        """Whether the path is a file or a folder of the plugin."""
        path = posixpath.normpath(path)
        return path == "." or path in self.files or any(name.startswith(f"{path}/") for name in self.files)

    def leave(self, part: str, why: str) -> None:
        self.left_out.append(LeftOut(part, why))

    @contextmanager
    def reading(self, part: str) -> Iterator[None]:
        """A part that cannot be read is left out alone."""
        try:
            yield
        except InputError as error:
            self.leave(part, "; ".join(dict.fromkeys(problem.message for problem in error.problems)))

    def named_paths(self, key: str) -> list[str]:
        """The files and folders that the manifest names under the key. The top of the plugin is the empty path."""
        paths = []
        for named in _as_list(self.manifest.get(key)):
            if not isinstance(named, str):
                continue
            path = posixpath.normpath(named)
            if path == ".":
                paths.append("")
            elif not is_inner_path(path):
                self.leave(f"`{key}`: {named}", "the path leads out of the plugin")
            elif not self.holds(path):
                self.leave(f"`{key}`: {named}", "the plugin holds no such path")
            else:
                paths.append(path)
        return paths

    def documents(self, key: str, usual: tuple[str, ...]) -> Iterator[tuple[str, Json]]:
        """The data in the manifest under the key, in the files that it names there, and in the usual files."""
        for inline in _as_list(self.manifest.get(key)):
            if isinstance(inline, dict):
                yield self.format.manifest, inline
        paths = self.named_paths(key)
        if self.format == CLAUDE or key not in self.manifest:  # Only Claude Code reads the usual file as well.
            paths += [path for path in usual if path in self.files]
        for path in dict.fromkeys(paths):
            data = {}
            with self.reading(path):
                data = self.data(path)
            yield path, data

    def add(self, item: Item, path: str, assets: Mapping[str, Asset] | None = None, uses_root: bool = False) -> None:
        """Check the item as any spec of the source is checked, and keep it."""
        key = item.kind, item.name
        if other := self.specs.get(key):
            raise bad_input(f"{other.file.removeprefix(self.label(''))} is named `{item.name}` too")
        self.specs[key] = self.checked(item)._replace(file=self.label(path), assets=assets or {})
        if uses_root:
            self.root_users.add(key)

    def checked(self, item: Item) -> Spec:
        kind, findings = BY_NAME[item.kind], Findings()
        fields = item.fields | {"name": item.name}
        name, text = "spec.yaml", dump_yaml(fields)
        if kind.is_markdown:
            name, text = "spec.md", markdown(fields, item.body)
        reader = _OneText(self.workspace, findings, name, text)
        specs = read_specs(reader, kind, self.workspace.source, f"pack:{self.pin.name}")
        check_project(Project(Manifest("", {}), tuple(specs)), findings)
        findings.raise_errors()
        fields = {field: value for field, value in specs[0].fields.items() if field != "name"}
        return specs[0]._replace(fields=fields, lines={})


class _OneText(SourceReader):
    """Shows the spec reader a file that exists only in memory."""

    def __init__(self, workspace: Workspace, findings: Findings, name: str, text: str) -> None:
        super().__init__(workspace, findings)
        self.name = name
        self.content = text.encode(errors="replace")

    def files(self, folder: Path) -> list[str]:
        return [self.name]

    def asset(self, path: Path | str, label: str, limit: int = MAX_ASSET_BYTES) -> Asset:
        return Asset(label, self.content, 0o644)


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value]
