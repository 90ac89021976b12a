"""What the converters share."""

from __future__ import annotations

import os
import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.spelling import some, squash
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.conversion.item import Item, file_name
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.markdown.links import flattened
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits import merging, prose
from agnostic_ai.importing.items import Remark, names
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.prompt_files import skill_bundles
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.spec import ROUTING_FIELDS, Asset
from agnostic_ai.model.target import Json
from agnostic_ai.native.forms import SKILL_FILE
from agnostic_ai.sync.desired.selection import detect_targets
from agnostic_ai.sync.state.disk import Disk

_NAME_ENDINGS = ("legacy", "cli", "ide", "code", "agent", "droid")
_STANDARDS = ("agentsmd", "agentsskills")  # These tools count the shared files as harnesses.


class Converter(ABC):
    title: str
    folder: str  # The tool keeps its source here.
    own_words: tuple[str, ...] = ()  # `Converted` says what these two kinds of pattern mean.
    preambles: tuple[str, ...] = ()
    job: Job
    variables: Variables

    def __init__(self, disk: Disk) -> None:
        self.disk = disk

    @property
    def is_present(self) -> bool:
        return os.path.isdir(self.disk.locate(self.path(self.folder)))

    @property
    def label(self) -> str:
        return self.disk.label(self.path(self.folder))

    @property
    def team(self) -> tuple[str, ...]:
        return names(tuple(self.job.team))

    @abstractmethod
    def named_targets(self) -> Iterable[str]:
        """The harnesses that the tool's settings name, in its words."""

    @abstractmethod
    def read(self) -> None:
        """Add the tool's source to the job."""

    def targets(self) -> list[str]:
        return [*filter(None, map(target_for, self.named_targets()))] or list(detect_targets(self.disk.workspace))

    def convert(self, job: Job, variables: Variables) -> None:
        self.job, self.variables = job, variables
        if not self.is_present:
            self.leave(self.label, "there is no such folder")
            return
        job.converted.own_words += self.own_words
        job.converted.preambles += self.preambles
        self.read()
        unknown = [name for name in self.named_targets() if not target_for(name) and squash(name) not in _STANDARDS]
        if unknown:
            self.leave(self.label, f"there is no target for {some(unknown)}, so those outputs stay as they are")

    def path(self, name: str) -> str:
        if self.disk.workspace.is_global:
            return self.disk.follow(name)
        return name

    def data(self, *names: str) -> tuple[str, Json]:
        """The first of these files that exists, and its data."""
        for path in map(self.path, names):
            if os.path.isfile(self.disk.locate(path)) and (found := self.disk.read(self.disk.writable(path))):
                label = self.disk.label(path)
                return label, parse_mapping(read_text(found.data, label), label)
        return "", {}

    def files(self, folder: str) -> dict[str, str]:
        return dict(self.job.tree.files(self.job.tree.real(self.path(folder))))

    def documents(self, kind: str, folder: str) -> Iterator[Item]:
        """The Markdown files or skill folders there, with their frontmatter as it is."""
        files = self.files(folder)
        bundles = skill_bundles({name.removeprefix(".curated/"): path for name, path in files.items()})
        singles = {name[:-3]: {SKILL_FILE: path} for name, path in files.items() if name.endswith(".md")}
        for name, bundle in (bundles if kind == "skills" else singles).items():
            with self.job.findings.collecting():
                item = self.document(kind, name.removeprefix(".curated/"), bundle.pop(SKILL_FILE))
                if kind != "skills" and (subfolder := posixpath.dirname(name.removeprefix(".curated/"))):
                    item = self.out_of_subfolder(item, subfolder)
                assets = {name: found for name, path in bundle.items() if (found := self.job.tree.read(path))}
                yield item._replace(assets=assets)

    def out_of_subfolder(self, item: Item, subfolder: str) -> Item:
        """The source has no subfolders for the item, so its name and its relative links change."""
        if item.kind == "commands":
            message = f"becomes /{item.name}, except in a kept file: the source's commands have no folders"
            self.job.report.notes.append(Remark(item.origin, message))
        folder = f"{SOURCE}/{item.kind}"
        return item._replace(body=flattened(item.body, folder, f"{folder}/{subfolder}"))

    def document(self, kind: str, name: str, path: str) -> Item:
        label = self.disk.label(path)
        text = self.job.tree.text(path)
        fields, body = parse_markdown(text, label)[:2]
        if kind == "rules":
            # An output may hold the rule with its frontmatter or without.
            self.job.converted.learn(text)
            self.job.converted.learn(body)
        own = ""
        if kind == "agents":
            own = str(fields.pop("name", None) or "")
        fields.pop("name", None)
        if kind == "skills":
            name = posixpath.basename(name)
        else:
            name = own or name
        return Item(kind, file_name(name), label, fields, fences.escaped(body).strip("\n").rstrip())

    def add(self, item: Item) -> Draft:
        """A spec of that name with other content is not replaced: the new one stands beside it."""
        drafts = self.job.drafts
        namesake = drafts.find(item.kind, item.name)
        earlier = [draft for draft in drafts.of_kind(item.kind) if draft.before is not None and not draft.origins]
        draft = drafts.create(item.kind, item.name)
        draft.body = item.body
        drafts.fill(draft, item.fields)
        draft.assets = {name: Asset(f"{draft.label}/../{name}", *found) for name, found in item.assets.items()}
        for key in sorted(key for key, value in item.fields.items() if value is not None and key not in draft.fields):
            self.leave(item.origin, f"`{key}` has no equal here, and is left out")
        if twin := next((other for other in earlier if _was_made_of(other, item.name, draft)), None):
            drafts.discard(draft)
            draft = twin
        elif namesake and item.kind != "hooks":  # A hook's name is made from its command, and many share one.
            self.job.differs(item.origin, namesake, f"it is kept as `{draft.name}`")
        return self.record(draft, item.origin)

    def record(self, draft: Draft, origin: str) -> Draft:
        draft.origins.append(origin)
        self.job.converted.specs.add(draft.label)
        return draft

    def add_instructions(self, item: Item, only: Iterable[str] = ()) -> None:
        draft, team = self.job.drafts.instructions(), self.team
        text = item.body
        if only:
            text = f"{fences.opening(only)}\n{text}\n{fences.END}"
        if not draft.body:
            draft.body = text
        elif draft.before is None or not prose.substance(text) <= prose.substance(draft.body):
            draft.body = merging.with_additions(draft.body, text, [*only] or team, team, False)
        self.record(draft, item.origin)

    def without(self, origin: str, fields: Json, targets: Collection[str]) -> Json:
        """The fields of a spec that must not reach these targets. One that then reaches none is disabled."""
        reached = set(fields.get("target") or self.team)
        excluded = reached.intersection(targets)
        if not excluded or fields.get("disabled"):
            return fields
        if excluded == reached:
            self.job.report.notes.append(Remark(origin, f"what {self.title} gave to no harness is disabled"))
            return fields | {"disabled": True}
        return fields | {"target-exclude": sorted({*fields.get("target-exclude", ()), *excluded})}

    def routing(self, listed: Any, origin: str) -> Json:
        if not isinstance(listed, list) or "*" in listed:
            return {}
        known = list(dict.fromkeys(filter(None, (target_for(str(name)) for name in listed))))
        if not known:
            self.leave(origin, "it is meant for no harness that has a target here, so its spec is disabled")
        return {"target": known} if known else {"disabled": True}

    def leave(self, origin: str, why: str) -> None:
        self.job.report.left.append(Remark(origin, why))


def _was_made_of(earlier: Draft, name: str, new: Draft) -> bool:
    """Whether an earlier import made the spec of the same item. That import may have added places and targets."""
    if not re.fullmatch(rf"{re.escape(file_name(name))}(-\d+)?", file_name(earlier.name)) or earlier.body != new.body:
        return False
    return _substance(earlier.fields) == _substance(new.fields)


def _substance(fields: Json) -> Json:
    own_switches = [key for key, value in fields.items() if value == {"disabled": False}]
    passed_over = {"name", "places", *ROUTING_FIELDS, *own_switches}
    return {key: value for key, value in fields.items() if key not in passed_over}


def target_for(theirs: str) -> str | None:
    """Other tools write `claudecode` or `factorydroid`."""
    word = squash(theirs)
    shortened = [word.removesuffix(ending) for ending in _NAME_ENDINGS if word.endswith(ending)]
    return registry.canonical_name(theirs) or next(filter(None, map(target_for, filter(None, shortened))), None)


def mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
