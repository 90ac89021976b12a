"""The graph that the memory's files hold: links, pointers, named files and supersessions. No model is asked."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.memory.entries.roles import read_notes, role_paths
from agnostic_ai.memory.entries.store import read_entries
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.store import Fact, find_fact, read_facts
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.mentions import ProjectFiles
from agnostic_ai.memory.vault.folder import CONTENTS, LOG, find_vault
from agnostic_ai.memory.vault.pages import Link, Page, Wiki, parse_page
from agnostic_ai.memory.wording import normal

# Each tie is worded from both of its ends.
LINK = ("links to", "is linked from")
POINTER = ("points to", "has a pointer in")
NAMING = ("names", "is named by")
SUPERSESSION = ("supersedes", "is superseded by")


class Node(NamedTuple):
    kind: str  # The kind is fact, page, entry, note, index or file.
    name: str  # `memory related` takes this name.
    path: Path
    line: int = 1
    summary: str = ""


class Relation(NamedTuple):
    node: Node
    hops: int
    reason: str  # The reason completes a sentence whose subject is the node.
    via: Node | None = None


class Graph:
    def __init__(self, stores: Stores) -> None:
        self.stores = stores
        self._files = ProjectFiles(stores.workspace)
        self._ties: dict[Node, dict[Node, str]] = defaultdict(dict)  # The words say what the second is to the first.
        self._by_path: dict[str, Node] = {}
        self._by_name: dict[str, Node] = {}
        self._facts = read_facts(stores)
        vault = find_vault(stores)
        self._wiki = Wiki(vault) if vault else None
        self._add_facts_and_pages()
        for scope, holder in stores.with_roles.items():
            self._add_entries(scope, holder)
        self._add_pointers()

    def find(self, typed: str) -> list[Node]:
        """A fact, an entry, a page or a file. A folder stands for the files in it that the memory names."""
        if node := self._by_name.get(typed):
            return [node]
        with suppress(InputError):
            return [self._at(find_fact(self.stores, typed).path)]
        if self._wiki:
            if len(pages := self._wiki.named(typed)) > 1:
                raise bad_input(f"several pages are named `{typed}`", f"give one of: {', '.join(pages)}")
            if pages:
                return [self._at(self._wiki.vault.folder / pages[0])]
        return self._find_files(typed)

    def walk(self, starts: list[Node], hops: int) -> list[Relation]:
        """The nearest first. In the second hop, a tie through a node with few ties says more, and comes first."""
        found: dict[Node, Relation] = {}
        for start in starts:
            for node, words in self._ties[start].items():
                found.setdefault(node, Relation(node, 1, f"{words} {start.name}"))
        if hops > 1:
            for via in sorted(found, key=lambda node: len(self._ties[node])):
                if via.kind == "index":  # Two pages have nothing in common for being in one index.
                    continue
                for node, words in self._ties[via].items():
                    if node.kind != "index":
                        found.setdefault(node, Relation(node, 2, f"{words} {via.name}", via))
        return [relation for relation in found.values() if relation.node not in starts]

    def _find_files(self, typed: str) -> list[Node]:
        root = self.stores.workspace.root
        wanted = typed.rstrip("/")
        path = Path(os.path.abspath(os.path.expanduser(wanted)))
        if not os.path.lexists(path):
            path = Path(os.path.normpath(root / (self._files.locate(wanted) or wanted)))
        named = [node for node in self._by_path.values() if wanted and node.path.is_relative_to(path)]
        if not named and not (wanted and os.path.lexists(path)):
            names = [node.path.stem for node in self._by_path.values()]
            remedy = suggestion(typed, names, "find it with `agnostic-ai memory search WORDS`")
            raise bad_input(f"no fact, entry, page or file is named `{typed}`", remedy)
        return list(dict.fromkeys([self._at(path), *named]))

    def _at(self, path: Path) -> Node:
        """The fact or page at a path. Any other path becomes a node of a file."""
        real = os.path.realpath(path)
        if real not in self._by_path:
            path = Path(os.path.normpath(path))
            self._by_path[real] = Node("file", self.stores.workspace.label(path), path)
        return self._by_path[real]

    def _add(self, node: Node) -> Node:
        return self._by_path.setdefault(os.path.realpath(node.path), node)

    def _tie(self, source: Node, kind: tuple[str, str], target: Node) -> None:
        """Of two ties between one pair, the first stays."""
        if source != target:
            self._ties[target].setdefault(source, kind[0])
            self._ties[source].setdefault(target, kind[1])

    def _add_facts_and_pages(self) -> None:
        texts = {}
        for fact in self._facts:
            node = self._add(Node("fact", fact.key, fact.path, fact.body_line, fact.mark + fact.summary))
            texts[node] = self._as_page(fact)
        for node, page in self._pages():
            texts[self._add(node)] = page
        for node, page in texts.items():
            for old in self._targets(node, page, page.supersedes):
                self._tie(node, SUPERSESSION, old)
            for new in self._targets(node, page, page.superseded_by):
                self._tie(new, SUPERSESSION, node)
        global_facts = {fact.path for fact in self._facts if fact.scope == "global"}
        for node, page in texts.items():
            self._tie_text(node, page, names_files=node.path not in global_facts)

    def _as_page(self, fact: Fact) -> Page:
        if fact.problem:
            return parse_page(fact.path.name, fact.body)
        return parse_page(fact.path.name, self.stores.read(fact.scope, fact.path))

    def _pages(self) -> Iterator[tuple[Node, Page]]:
        """The contents page and the log name every page, and so would tie all to all."""
        if self._wiki is None:
            return
        for name, page in self._wiki.pages.items():
            if name not in (CONTENTS, LOG):
                yield Node("page", name, self._wiki.vault.folder / name, 1, page.summary or page.title), page

    def _add_entries(self, scope: str, holder: Stores) -> None:
        """Where the project and the home have one entry, its id means the project's."""
        entries, nodes = read_entries(holder), {}
        for entry in entries:
            mark = "[SUPERSEDED] " if entry.superseded_by else ""
            nodes[entry.id] = Node("entry", entry.id, entry.path, entry.line, mark + entry.text)
        for entry in entries:
            if new := nodes.get(entry.superseded_by):
                self._tie(new, SUPERSESSION, nodes[entry.id])
        prefix = "global/" if scope == "global" else ""
        for path in role_paths(holder):
            for note in read_notes(holder, path):
                name = f"{prefix}{note.role}:{note.line}"
                nodes[name] = Node("note", name, path, note.line, note.text)
        for node in nodes.values():
            if "." in node.summary or "/" in node.summary or "[[" in node.summary:
                self._tie_text(node, parse_page(node.path.name, node.summary), names_files=scope != "global")
        self._by_name = nodes | self._by_name

    def _add_pointers(self) -> None:
        """Every fact has a line, so only a line that points elsewhere says something."""
        for scope, folder in self.stores.scopes.items():
            node = self._add(Node("index", f"{scope}/{index.INDEX}", folder / index.INDEX))
            for pointer in index.pointers(index.read_index(self.stores, scope)):
                if pointer.target and not pointer.fact and os.path.exists(folder / pointer.target):
                    self._tie(node, POINTER, self._at(folder / pointer.target))

    def _tie_text(self, node: Node, page: Page, *, names_files: bool) -> None:
        for target in self._targets(node, page, page.links):
            self._tie(node, LINK, target)
        if not names_files:  # A text for all projects does not mean this project's files.
            return
        linked = {link.target for link in page.links}
        for written in self._files.named_in(page.body):
            if written not in linked:
                path = self._files.locate(written) or written
                self._tie(node, NAMING, self._at(self.stores.workspace.root / path))

    def _targets(self, node: Node, page: Page, links: tuple[Link, ...]) -> Iterator[Node]:
        for link in links:
            path = None if link.is_generated else self._resolve(node, page, link)
            if path:
                yield self._at(path)

    def _resolve(self, node: Node, page: Page, link: Link) -> Path | None:
        """A name means a text of the linking text's own kind first. A fact's own store comes before the others."""
        in_vault = None
        if self._wiki and (name := self._wiki.resolve(page, link)):
            in_vault = self._wiki.vault.folder / name
        if in_vault and node.kind == "page":
            return in_vault
        if not link.is_wiki:
            paths = [node.path.parent / link.target, self.stores.workspace.root / link.target]
            return next(filter(os.path.exists, paths), in_vault)
        wanted = normal(link.target).removesuffix(".md")
        facts = [fact.path for fact in self._facts if wanted in (normal(fact.name), normal(fact.key))]
        return min(facts, key=lambda path: path.parent != node.path.parent, default=in_vault)
