"""The source as the import will leave it. Nothing is written until all of it is known to load."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import Findings, InputError, bad_input
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.conversion.item import file_name, slug
from agnostic_ai.formats.markdown.frontmatter import commented_markdown, parse_markdown
from agnostic_ai.formats.structured import parse_mapping, rewrite
from agnostic_ai.formats.text import decode, read_text
from agnostic_ai.formats.yaml.writer import dump_yaml
from agnostic_ai.model.kinds import BY_NAME
from agnostic_ai.model.outputs import OnDisk
from agnostic_ai.model.spec import INSTRUCTIONS, LOCAL, PROJECT, Asset, Manifest, Project, Source, Spec
from agnostic_ai.model.target import Json
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.reader import MAX_ASSET_BYTES, SourceReader
from agnostic_ai.source.specs import read_body, read_specs

_INSTRUCTIONS_NAME = "AGNOSTIC_AI"


class Draft:
    """One spec file, new or being changed."""

    def __init__(self, workspace: Workspace, kind: str, name: str, path: Path, loaded: Spec | None = None) -> None:
        self.workspace, self.kind, self.name, self.path, self.loaded = workspace, kind, name, path, loaded
        self.label = workspace.label(path)
        self.before = read_bytes(path)
        self.assets = dict(loaded.assets) if loaded else {}
        self.origins: list[str] = []
        self.native_frontmatter = ""  # A new spec keeps the comments of the file that it came from.
        self.is_markdown = kind not in BY_NAME or BY_NAME[kind].is_markdown
        text = read_text(self.before or b"", self.label)
        self.fields: Json = {}
        self.body = text
        if not self.is_markdown:
            self.fields, self.body = parse_mapping(text, self.label), ""
        elif kind != INSTRUCTIONS:
            self.fields, self.body = parse_markdown(text, self.label)[:2]
        self._head = text[: len(text) - len(self.body.lstrip("\n"))]
        self.body = self.body.strip("\n")
        self._read: dict[bytes, Spec] = {}
        self._first = deepcopy(self.fields), self.body

    def data(self) -> bytes:
        """The file's bytes. An edit keeps the comments, the encoding and the line ends."""
        if self.before is not None and (self.fields, self.body) == self._first:
            return self.before
        head = self._head
        if self.kind == INSTRUCTIONS:
            text = self.body + "\n"
        elif not self.is_markdown:
            if head:
                text = rewrite(head, self.fields, self.label)
            else:
                text = _new_yaml(self.fields)
        elif not self._first[0]:
            text = commented_markdown(self.fields, self.body, self.native_frontmatter)
        else:
            if self.fields != self._first[0]:
                inner = "\n".join(head.strip().split("\n")[1:-1]) + "\n"
                head = f"---\n{_edited_yaml(inner, self.fields)}---\n\n"
            text = head + self.body + "\n"
        saved = decode(self.before or b"", self.label)
        return saved.encode(text.replace("\n", saved.newline))

    def spec(self) -> Spec:
        """What loading the file will give. Raises InputError if it will not load."""
        findings = Findings()
        if self.kind == INSTRUCTIONS:
            body = read_body(self.body, self.label, 1, findings)
            findings.raise_errors()
            return Spec(INSTRUCTIONS, self.name, self.label, PROJECT, body=body)
        if self.loaded:
            layer, scope = (self.loaded.layer, self.loaded.scope)
        else:
            layer, scope = (PROJECT, "")
        if (data := self.data()) not in self._read:
            reader = _OneFile(self.workspace, findings, self.path.name, data)
            specs = read_specs(reader, BY_NAME[self.kind], self.path.parent, layer)
            findings.raise_errors()
            self._read = {data: specs[0]}
        return self._read[data]._replace(name=self.name, assets=self.assets, scope=scope)

    def set_native(self, target: str, fields: Mapping[str, Any]) -> None:
        if fields:
            self.fields[f"x-{target}"] = (self.fields.get(f"x-{target}") or {}) | dict(fields)

    def keep_at(self, target: str, path: str) -> None:
        known = self.spec().all_places(target)
        if path not in known:
            places = self.fields.get("places") or {}
            self.fields["places"] = places | {target: [*known, path] if known else path}

    def include(self, target: str) -> None:
        """Make the spec reach the target."""
        known = self.spec().fields
        for key in ("target-exclude", "targets-exclude"):
            if target in known.get(key, ()):
                self.fields[key] = [name for name in known[key] if name != target]
                if not self.fields[key]:
                    del self.fields[key]
        key = "target" if known.get("target") else "targets"
        if known.get(key) and target not in known[key]:
            self.fields[key] = [*known[key], target]
        if not self.spec().reaches(target):
            self.set_native(target, {"disabled": False})

    def exclude(self, target: str) -> None:
        if (spec := self.spec()).reaches(target):
            self.fields["target-exclude"] = [*spec.fields.get("target-exclude", ()), target]


class Drafts:
    def __init__(self, workspace: Workspace, source: Source) -> None:
        self.workspace = workspace
        self.source = source
        self.opened: dict[str, Draft] = {}  # The keys are labels.
        self.copies: dict[Path, OnDisk] = {}  # These are scripts, overlays and edited assets.
        self.scripts = dict(source.shared.scripts)
        self._known: dict[tuple[str, str], Spec | Draft] = {
            _key(spec.kind, spec.name): spec for spec in source.shared.specs if spec.layer == PROJECT
        }

    def locate(self, label: str) -> Path:
        return self.workspace.root / (label.removeprefix("~/") if self.workspace.is_global else label)

    def open(self, spec: Spec) -> Draft:
        if spec.file not in self.opened:
            self.opened[spec.file] = Draft(self.workspace, spec.kind, spec.name, self.locate(spec.file), spec)
        return self.opened[spec.file]

    def is_editable(self, spec: Spec) -> bool:
        return spec.layer in (PROJECT, LOCAL)

    def find(self, kind: str, name: str) -> Draft | None:
        """Harnesses differ on case and punctuation in a name, so those do not count."""
        found = self._known.get(_key(kind, name))
        return self.open(found) if isinstance(found, Spec) else found

    def of_kind(self, kind: str) -> list[Draft]:
        return [draft for known, name in list(self._known) if known == kind and (draft := self.find(kind, name))]

    def instructions(self) -> Draft:
        path = self.workspace.source / f"{_INSTRUCTIONS_NAME}.md"
        return self.find(INSTRUCTIONS, _INSTRUCTIONS_NAME) or self._add(INSTRUCTIONS, _INSTRUCTIONS_NAME, path)

    def create(self, kind: str, name: str) -> Draft:
        """A new spec. It gets a number after its name if that is taken."""
        moved = self.source.shared.manifest.get("sources", kind)
        if moved:
            folder = self.workspace.root / os.path.expanduser(moved)
        else:
            folder = self.workspace.source / kind
        ending = _ending(kind)
        for number in count(1):
            free = name if kind == "mcps" else file_name(name)
            if number > 1:
                free += f"-{number}"
            path = folder / (file_name(free) + ending)
            is_taken = os.path.lexists(path) or self.workspace.label(path).lower() in map(str.lower, self.opened)
            if not is_taken and _key(kind, free) not in self._known:
                break
        if kind == "mcps" and _key(kind, name) not in self._known:
            named = name
        else:
            named = free
        draft = self._add(kind, named, path)
        if named != file_name(free):
            draft.fields["name"] = named
        return draft

    def named(self, kind: str, name: str) -> Draft:
        return self.find(kind, name) or self.create(kind, name)

    def discard(self, draft: Draft) -> None:
        del self.opened[draft.label], self._known[_key(draft.kind, draft.name)]

    def _add(self, kind: str, name: str, path: Path) -> Draft:
        draft = Draft(self.workspace, kind, name, path)
        self.opened[draft.label] = self._known[_key(kind, name)] = draft
        return draft

    def fill(self, draft: Draft, fields: Mapping[str, Any]) -> None:
        """Set the fields that the source accepts. A harness's own block can hold the rest."""
        if self._accepts(draft, {key: value for key, value in fields.items() if value is not None}):
            return
        for key, value in fields.items():
            if value is not None:
                self._accepts(draft, {key: value})

    def _accepts(self, draft: Draft, fields: Json) -> bool:
        before, draft.fields = draft.fields, draft.fields | fields
        try:
            findings = Findings()
            if draft.kind not in ("hooks", "mcps"):  # A hook or server is not whole until its last field is in.
                check_project(Project(Manifest("", {}), (draft.spec(),)), findings)
            draft.spec()
            findings.raise_errors()
        except InputError:
            draft.fields = before
            return False
        return True

    def add_script(self, name: str, found: OnDisk) -> None:
        path = self.workspace.source / "scripts" / name
        self.copies[path] = found
        self.scripts[name] = Asset(self.workspace.label(path), *found)

    def project(self, manifest: Manifest) -> Project:
        """The team's project after the import, checked as loading checks it."""
        specs = {(spec.kind, spec.name): spec for spec in self.source.shared.specs}
        for draft in self._live():
            spec = draft.spec()
            if spec.layer == PROJECT and (spec.body or spec.kind != INSTRUCTIONS):
                specs[spec.kind, spec.name] = spec
        ordered = tuple(specs[key] for key in sorted(specs))
        project = self.source.shared._replace(manifest=manifest, specs=ordered, scripts=self.scripts)
        findings = Findings()
        check_project(project, findings)
        findings.raise_errors()
        return project

    def files(self) -> Iterator[tuple[Path, bytes, int | None, list[str]]]:
        """Each file to hold these bytes and this mode, with the native files that it came from."""
        for draft in self._live():
            yield self._inside(draft.path), draft.data(), None, draft.origins
            for name, asset in draft.assets.items():
                if not draft.loaded or draft.loaded.assets.get(name) != asset:
                    yield self._inside(draft.path.parent / name), asset.data, asset.mode, []
        yield from ((self._inside(path), found.data, found.mode, []) for path, found in self.copies.items())

    def _live(self) -> list[Draft]:
        return [draft for draft in self.opened.values() if draft.before is not None or draft.fields or draft.body]

    def _inside(self, path: Path) -> Path:
        if not self.workspace.is_global and not self.workspace.contains(path):
            remedy = "import writes only inside it; move the folder in, or copy the item by hand"
            raise bad_input("this part of the source lies outside the project", remedy, self.workspace.label(path))
        return Path(os.path.realpath(path))


class _OneFile(SourceReader):
    """Shows the spec reader a file that is not written yet."""

    def __init__(self, workspace: Workspace, findings: Findings, name: str, data: bytes) -> None:
        super().__init__(workspace, findings)
        self.name, self.data = name, data

    def files(self, folder: Path) -> list[str]:
        return [self.name]

    def asset(self, path: Path | str, label: str, limit: int = MAX_ASSET_BYTES) -> Asset:
        return Asset(label, self.data, 0o644)


def _ending(kind: str) -> str:
    if kind == "skills":
        return "/SKILL.md"
    return ".md" if BY_NAME[kind].is_markdown else ".yaml"


def _key(kind: str, name: str) -> tuple[str, str]:
    return kind, name.casefold() if kind == "mcps" else slug(name) or name


def _new_yaml(fields: Json) -> str:
    """The source is YAML 1.2, where `on` needs no quotes."""
    return ("\n" + dump_yaml(fields)).replace('\n"on":', "\non:")[1:]


def _edited_yaml(text: str, fields: Json) -> str:
    try:
        return rewrite(text, fields, "frontmatter.yaml")
    except InputError:  # Only our own reader accepts a line such as `globs: *.ts`.
        return dump_yaml(fields)
