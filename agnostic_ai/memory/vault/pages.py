"""Pages and the links between them, resolved as Obsidian does."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.formats.markdown.blocks import MARKDOWN
from agnostic_ai.formats.text import line_at
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.memory.walk import store_files
from agnostic_ai.memory.wording import normal, one_line

SUMMARY_LENGTH = 120
_LINK = re.compile(
    r"\[\[(?P<wiki>[^\[\]\n]+)\]\]"
    r"|\[[^\[\]\n]*\]\((?:<(?P<bracketed>[^<>\n]+)>|(?P<plain>(?:[^()\s]|\([^()\s]*\))+))(?: +\"[^\"\n]*\")?\)"
)
_CODE = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)|``[^\n]+?``|`[^`\n]+`|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)


class Link(NamedTuple):
    target: str  # as written, without its heading and label
    line: int
    is_wiki: bool
    is_generated: bool  # in the contents list


class Page(NamedTuple):
    name: str  # the path in the vault, with `/` and `.md`
    title: str
    summary: str = ""
    aliases: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    problem: Problem | None = None


class Edge(NamedTuple):
    page: str
    link: Link
    to: str  # a page or attachment; empty if the link is broken


class Wiki:
    """Every page of a vault, read once."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        start = len(str(vault.folder)) + 1
        files = [item.path[start:].replace(os.sep, "/") for item in store_files(vault.folder, vault.allows, 64)]
        self.pages = {name: _read_page(vault, name) for name in files if name.lower().endswith(".md")}
        self._paths = {normal(name): name for name in files}
        self._by_file_name: dict[str, list[str]] = {}
        for name in sorted(files, key=lambda name: (name.count("/"), name)):
            self._by_file_name.setdefault(normal(posixpath.basename(name)), []).append(name)
        self._aliases = {normal(alias): page.name for page in self.pages.values() for alias in page.aliases}

    def edges(self) -> list[Edge]:
        """Links to the project's own files are left out, unless they are broken."""
        edges = (
            Edge(page.name, link, self._resolve(page, link)) for page in self.pages.values() for link in page.links
        )
        return [edge for edge in edges if edge.to or not self._is_other_file(edge)]

    def find(self, typed: str) -> Page:
        """By path, file name, alias or title."""
        wanted = typed.removeprefix("[[").removesuffix("]]").replace("\\", "/")
        path = os.path.realpath(os.path.expanduser(wanted))
        if path.startswith(f"{self.vault.folder}{os.sep}") and os.path.isfile(path):
            wanted = os.path.relpath(path, self.vault.folder).replace(os.sep, "/")
        wanted = wanted.removeprefix(f"{self.vault.label()}/")
        names = [name for name in [self._at(wanted)] if name] or self._ending_in(wanted)
        names = [name for name in names if name in self.pages] or [
            page.name for page in self.pages.values() if normal(wanted) in map(normal, (page.title, *page.aliases))
        ]
        if len(names) > 1:
            raise bad_input(f"several pages are named `{typed}`", f"give one of: {', '.join(names)}")
        if not names:
            titles = [posixpath.basename(name)[:-3] for name in self.pages]
            remedy = suggestion(wanted, titles, "find it with `agnostic-ai memory search WORDS --in vault`")
            raise bad_input(f"the vault has no page `{typed}`", remedy)
        return self.pages[names[0]]

    def _resolve(self, page: Page, link: Link) -> str:
        from_root, beside = self._at(link.target), self._at(posixpath.join(posixpath.dirname(page.name), link.target))
        found = (from_root or beside) if link.is_wiki else (beside or from_root)
        return found or next(iter(self._ending_in(link.target)), "") or self._aliases.get(normal(link.target), "")

    def _at(self, path: str) -> str:
        key = normal(posixpath.normpath(path).lstrip("/"))
        return self._paths.get(f"{key}.md") or self._paths.get(key, "")

    def _ending_in(self, path: str) -> list[str]:
        return [
            name
            for end in (f"{normal(path)}.md", normal(path))
            for name in self._by_file_name.get(posixpath.basename(end), ())
            if f"/{normal(name)}".endswith(f"/{end}")
        ]

    def _is_other_file(self, edge: Edge) -> bool:
        """A Markdown link to a folder, or out of the vault. What is outside the project goes unchecked."""
        if edge.link.is_wiki:
            return False
        path = (self.vault.folder / edge.page).parent / edge.link.target
        return not (self.vault.allows(path) or self.vault.workspace.contains(path)) or os.path.exists(path)


def parse_page(name: str, text: str, file: str = "") -> Page:
    fields: dict[str, Any]
    try:
        fields, body, _ = split_header(text, file)
    except InputError:
        fields, body = {}, text
    prose = _CODE.sub(lambda found: found[0] if found[0][0] == "`" and "\n" not in found[0] else "", body)
    heading = re.search(r"(?m)^# +(.+)", prose)
    title = fields.get("title") or (heading[1] if heading else posixpath.basename(name)[:-3])
    first = re.search(r"(?m)^[^#\s|].*(?:\n[^#\s|*-].*)*", prose)
    summary = fields.get("description") or fields.get("summary") or (first[0].lstrip("-*> ") if first else "")
    aliases = fields.get("aliases") or []
    names = tuple(map(str, aliases if isinstance(aliases, list) else [aliases]))
    return Page(name, _plain(str(title)), _plain(str(summary)), names, tuple(_links(text)))


def _read_page(vault: Vault, name: str) -> Page:
    try:
        return parse_page(name, vault.read(name), vault.label(name))
    except InputError as error:
        problem = error.problems[0]
    except OSError as error:
        problem = Problem(error.strerror or str(error), "make it readable", vault.label(name))
    return Page(name, posixpath.basename(name)[:-3], problem=problem)


def _links(text: str) -> Iterator[Link]:
    start, end = text.find(MARKDOWN.start), text.find(MARKDOWN.end)
    generated = range(line_at(text, start), line_at(text, end)) if 0 <= start < end else range(0)
    prose = _CODE.sub(lambda found: " " + "\n" * found[0].count("\n"), text)
    for number, line in enumerate(prose.split("\n"), 1):
        for found in _LINK.finditer(line):
            written = found["wiki"] or found["bracketed"] or found["plain"]
            if found["wiki"]:
                target = re.split(r"\\?\||#", written)[0].strip()
            else:
                is_url = re.match(r"[A-Za-z][\w+.-]*:|//", written)
                target = "" if is_url else unquote(written.partition("#")[0]).replace("\0", "")
            if target:
                yield Link(target, number, bool(found["wiki"]), number in generated)


def _plain(text: str) -> str:
    """One line, with each link replaced by its label."""
    text = re.sub(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)
    return one_line(re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text), SUMMARY_LENGTH)
