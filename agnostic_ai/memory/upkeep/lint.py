"""What is wrong with the memory. Reads only."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.base.spelling import count
from agnostic_ai.formats.text import line_at
from agnostic_ai.memory.entries.roles import MAX_LINES, OVERFLOW, role_paths
from agnostic_ai.memory.entries.store import Entry, entry_paths, parse_entries
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.revise import is_dead
from agnostic_ai.memory.facts.store import TYPES, Fact, read_facts
from agnostic_ai.memory.listing import fact_paths, is_copy_of_index
from agnostic_ai.memory.privacy import kept_out_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import catch_alls
from agnostic_ai.memory.upkeep.loads import cutting_loads
from agnostic_ai.memory.upkeep.mentions import ProjectFiles
from agnostic_ai.memory.upkeep.repeats import Repeat, entry_repeats, fact_repeats
from agnostic_ai.memory.vault import likeness
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.vault.pages import Wiki
from agnostic_ai.memory.vault.strays import moved_pages
from agnostic_ai.memory.vault.upkeep import vault_findings
from agnostic_ai.memory.wording import INVISIBLE, is_date
from agnostic_ai.settings.vault_place import is_original

# These codes do not fail a run, since two texts can be close and both right, and a long section can be in order.
ADVICE = ("similar", "stale-line", "moved-page", likeness.SIMILAR, likeness.OPPOSITE, catch_alls.CODE)
_REBUILD = "run `agnostic-ai memory index`"


class MemoryFinding(NamedTuple):
    code: str
    problem: Problem
    scope: str = "project"
    subject: Fact | Entry | Path | None = None  # A repair would change the subject.
    repeat: Repeat[Any] | None = None

    @property
    def level(self) -> str:
        return "warning" if self.code in ADVICE else "error"


def lint(stores: Stores, scopes: Sequence[str] = ()) -> list[MemoryFinding]:
    return list(_Linter(stores, scopes or list(stores.scopes)).findings())


def stored_files(stores: Stores, scope: str) -> list[Path]:
    """Every file of a scope that a model may be given."""
    paths = [stores.folder_of(scope) / index.INDEX, *fact_paths(stores, scope)]
    if holder := stores.with_roles.get(scope):
        paths += role_paths(holder) + entry_paths(holder)
    return paths


class _Linter:
    def __init__(self, stores: Stores, scopes: Sequence[str]) -> None:
        self.stores = stores
        self.scopes = scopes
        self.texts: dict[Path, str] = {}  # Only files that could be read are here.
        self.hooks: dict[tuple[str, str], str] = {}  # The words of each index line are under its scope and fact.

    def finding(
        self, code: str, message: str, remedy: str, scope: str, subject: Fact | Entry | Path, line: int = 1
    ) -> MemoryFinding:
        path = subject if isinstance(subject, Path) else subject.path
        return MemoryFinding(code, Problem(message, remedy, self.stores.workspace.label(path), line), scope, subject)

    def findings(self) -> Iterator[MemoryFinding]:
        for scope in self.scopes:
            yield from self.of_files(scope)
            if self.stores.folder_of(scope) / index.INDEX in self.texts:
                yield from self.of_index(scope)
        yield from self.of_shared_room()
        facts = [fact for scope in self.scopes for fact in read_facts(self.stores, scope) if fact.path in self.texts]
        yield from filterfalse(_is_silenced_by_its_fact, self.of_facts(facts))
        yield from filterfalse(_is_silenced_by_its_fact, self.of_lines(facts))
        for scope, holder in self.stores.with_roles.items():
            if scope in self.scopes:
                yield from self.of_roles(scope, holder)
                yield from self.of_entries(scope, holder)
        if "project" in self.scopes:
            yield from self.of_vault()

    def of_files(self, scope: str) -> Iterator[MemoryFinding]:
        folder = self.stores.folder_of(scope)
        paths = [folder]
        if self.stores.allows(scope, folder):
            paths += folder.glob("*")
        for path in paths:
            if os.path.islink(path) and not self.stores.allows(scope, path):
                yield self.finding("unreadable", "a link leads out of the project", "replace it", scope, path)
            elif is_copy_of_index(path.name):
                message = f"not read: it looks like a copy of {index.INDEX}"
                yield self.finding("unreadable", message, f"delete it, and {_REBUILD}", scope, path)
        for path in stored_files(self.stores, scope):
            try:
                self.texts[path] = self.stores.read(scope, path)
                yield from self.of_text(scope, path, self.texts[path])
            except InputError as error:
                yield MemoryFinding("unreadable", error.problems[0], scope)

    def of_text(self, scope: str, path: Path, text: str) -> Iterator[MemoryFinding]:
        yield from self.of_secrets(scope, path, text)
        if hidden := re.search(INVISIBLE, text):
            message = f"the invisible character U+{ord(hidden[0]):04X}, which a model reads and a reviewer does not"
            yield self.finding("invisible", message, "delete it", scope, path, line_at(text, hidden.start()))
        if conflict := re.search(r"(?m)^<{7} .*\n(?=(?s:.*)^>{7} )", text):
            remedy = _REBUILD if path.name == index.INDEX else "keep the right side, and delete the marks"
            yield self.finding("conflict", "an unresolved merge", remedy, scope, path, line_at(text, conflict.start()))

    def of_secrets(self, scope: str, path: Path, text: str) -> Iterator[MemoryFinding]:
        first = find_secret(text)
        if not first:
            return
        for number, line in enumerate(text.split("\n")[first.line - 1 :], first.line):
            if found := find_secret(line):
                remedy = "remove it, and change it if it was ever committed"
                finding = self.finding("secret", f"this looks like {found.kind}", remedy, scope, path, number)
                if not _allows(line, finding):
                    yield finding

    def of_index(self, scope: str) -> Iterator[MemoryFinding]:
        path, lines = self.stores.folder_of(scope) / index.INDEX, index.read_index(self.stores, scope)
        if excess := index.over_budget(lines):
            message = f"the index has {excess}; where it does not fit, its oldest lines are left out"
            yield self.finding("over-budget", message, "run `agnostic-ai memory consolidate`", scope, path, len(lines))
        if f"<!-- lint: allow {catch_alls.CODE} -->" not in self.texts[path]:
            for problem in catch_alls.section_problems(self.texts[path], self.stores.workspace.label(path)):
                yield MemoryFinding(catch_alls.CODE, problem, scope)
        for stray, target in moved_pages(self.stores, scope, lines).items():
            yield self.finding("moved-page", f"{stray.target} is now {target}", _REBUILD, scope, path, stray.line)
        listed = set()
        for pointer in index.pointers(lines):
            if is_dead(self.stores, scope, pointer):
                yield self.finding("dead-line", f"{pointer.target} does not exist", _REBUILD, scope, path, pointer.line)
            elif pointer.target in listed:
                message = f"a second line for {pointer.target}"
                yield self.finding("duplicate-line", message, _REBUILD, scope, path, pointer.line)
            listed.add(pointer.target)
            self.hooks[scope, pointer.fact] = pointer.hook
        unlisted = [fact for fact in fact_paths(self.stores, scope) if fact.name not in listed]
        private = kept_out_of(self.stores.workspace, path, unlisted)
        for fact in unlisted:
            if fact not in private:
                yield self.finding("missing-line", "the index has no line for this fact", _REBUILD, scope, fact)

    def of_shared_room(self) -> Iterator[MemoryFinding]:
        """Indexes that each keep their own budget may still not fit the one start text that they share."""
        loads = cutting_loads(self.stores)
        for scope in self.scopes:
            load = next((load for load in loads if scope in load.left_out), None)
            if load is None or index.over_budget(index.read_index(self.stores, scope)):
                continue
            message = f"{load.excess}, and this one loses {count(len(load.left_out[scope]), 'line')}"
            remedy = "forget or demote facts, or shorten their descriptions; `memory pin` protects those that must stay"
            yield self.finding("over-budget", message, remedy, scope, self.stores.folder_of(scope) / index.INDEX)

    def of_facts(self, facts: list[Fact]) -> Iterator[MemoryFinding]:
        for fact in facts:
            if fact.problem:
                problem = fact.problem._replace(file=self.stores.workspace.label(fact.path))
                yield MemoryFinding("unreadable", problem, fact.scope)
            for key, value in (("checked", fact.checked), ("expires", fact.expires)):
                if value and not is_date(value):
                    yield self.finding(
                        "bad-field", f"`{key}: {value}` is no date", "write YYYY-MM-DD", fact.scope, fact
                    )
            if fact.type and fact.type not in TYPES:
                yield self.finding(
                    "bad-field", f"unknown type `{fact.type}`", f"use {', '.join(TYPES)}", fact.scope, fact
                )
            if fact.is_expired:
                remedy = f"run `agnostic-ai memory forget {fact.name}`, or `verify` it with a new --expires"
                yield self.finding("expired", f"expired on {fact.expires}", remedy, fact.scope, fact)
        for fact, line, path in ProjectFiles(self.stores.workspace).missing(facts):
            message, remedy = (
                f"names `{path}`, which does not exist",
                f"run `agnostic-ai memory update {fact.name} TEXT`",
            )
            yield self.finding("missing-file", message, remedy, fact.scope, fact, line)
        current = [fact for fact in facts if not fact.is_expired and fact.path.with_name(index.INDEX) in self.texts]
        for repeat in fact_repeats(self.stores, current):
            fact = repeat.subject
            message = f"{repeat.relation} {self.stores.workspace.label(repeat.other.path)}"
            found = self.finding(repeat.code, message, "merge them, or forget one", fact.scope, fact, fact.body_line)
            yield found._replace(repeat=repeat)

    def of_lines(self, facts: list[Fact]) -> Iterator[MemoryFinding]:
        """Sessions get only a fact's line, which an edit by hand or by git leaves behind."""
        for fact in facts:
            hook = self.hooks.get((fact.scope, fact.name), "")
            if index.is_outdated(hook, fact.hook):
                remedy = f"if the fact is right, give its line in {index.INDEX} the same words"
                yield self.finding("stale-line", f"sessions still get `{hook}`", remedy, fact.scope, fact)

    def of_roles(self, scope: str, holder: Stores) -> Iterator[MemoryFinding]:
        for path in role_paths(holder):
            if (size := len(self.texts.get(path, "").rstrip("\n").split("\n"))) > MAX_LINES:
                message, remedy = (
                    f"{size} lines, over the limit of {MAX_LINES}",
                    "the next `memory note` moves the oldest",
                )
                yield self.finding("long-notes", message, remedy, scope, path, MAX_LINES + 1)

    def of_entries(self, scope: str, holder: Stores) -> Iterator[MemoryFinding]:
        roles: dict[Path, Counter[str]] = defaultdict(Counter)
        for path in entry_paths(holder):
            # Two branches that store the same text give it the same id, so it is one entry.
            parsed = parse_entries(self.texts.get(path, ""), path)
            live = list({entry.id: entry for entry in parsed if not entry.superseded_by}.values())
            if path.stem != OVERFLOW:  # That category is meant to take everything.
                roles[path.parent][path.name] = len(live)
            for repeat in entry_repeats(live):
                entry = repeat.subject
                message = f"{repeat.relation} line {repeat.other.line}"
                remedy = f"if it no longer holds, run `agnostic-ai memory supersede {entry.id}`"
                yield self.finding(repeat.code, message, remedy, scope, entry, entry.line)._replace(repeat=repeat)
        for folder, sizes in roles.items():
            if name := catch_alls.outgrown(sizes, needs_vague_name=True):
                message = f"this category {catch_alls.share(name, sizes, 'entries')}"
                remedy = "store new entries in categories that name their topics"
                yield self.finding(catch_alls.CODE, message, remedy, scope, folder / name)

    def of_vault(self) -> Iterator[MemoryFinding]:
        yield from (MemoryFinding(code, problem) for code, problem in vault_findings(self.stores))
        if not (vault := find_vault(self.stores)):
            return
        wiki = Wiki(vault)
        yield from (MemoryFinding(code, problem) for code, problem in likeness.likeness_findings(wiki))
        yield from (MemoryFinding(catch_alls.CODE, problem) for problem in catch_alls.vault_problems(wiki))
        for name, page in wiki.pages.items():
            if page.problem:
                continue
            for finding in self.of_text("project", vault.folder / name, vault.read(name)):
                if finding.code == "secret" or not is_original(name):
                    yield finding._replace(subject=None)


def _is_silenced_by_its_fact(finding: MemoryFinding) -> bool:
    return isinstance(finding.subject, Fact) and _allows(finding.subject.body, finding)


def _allows(text: str, finding: MemoryFinding) -> bool:
    """An entry's line escapes the comment's first character."""
    return f"!-- lint: allow {finding.code} -->" in text
