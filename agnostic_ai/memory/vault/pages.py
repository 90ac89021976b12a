"""Pages and the links between them, resolved as Obsidian does."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.formats.markdown.blocks import MARKDOWN
from agnostic_ai.formats.markdown.prose import example_lines
from agnostic_ai.formats.text import line_at
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.memory.walk import store_files
from agnostic_ai.memory.wording import normal, one_line

SUMMARY_LENGTH = 120
_RETIRED = ("superseded", "deprecated", "rejected", "obsolete")
_LINK = re.compile(
    r"\[\[(?P<wiki>[^\[\]\n]+)\]\]"
    r"|\[[^\[\]\n]*\]\((?:<(?P<bracketed>[^<>\n]+)>|(?P<plain>(?:[^()\s]|\([^()\s]*\))+))(?: +\"[^\"\n]*\")?\)"
)
_CODE = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)|``[^\n]+?``|`[^`\n]+`|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)


class Link(NamedTuple):
    target: str  # The target is as written, without its heading and label.
    line: int
    is_wiki: bool
    is_generated: bool  # The link is in the contents list.


class Page(NamedTuple):
    name: str  # The name is the path in the vault, with `/` and `.md`.
    title: str
    summary: str = ""
    aliases: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    problem: Problem | None = None
    body: str = ""
    body_line: int = 1
    supersedes: tuple[Link, ...] = ()
    superseded_by: tuple[Link, ...] = ()
    is_retired: bool = False  # Its `status` says that it no longer holds.

    def allows(self, code: str) -> bool:
        """Whether the page silences this code of lint."""
        return f"<!-- lint: allow {code} -->" in self.body


class Edge(NamedTuple):
    page: str
    link: Link
    to: str  # This is a page or an attachment, or empty if the link is broken.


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
        edges = (Edge(page.name, link, self.resolve(page, link)) for page in self.pages.values() for link in page.links)
        return [edge for edge in edges if edge.to or not self._is_other_file(edge)]

    def supersessions(self) -> Iterator[tuple[str, str]]:
        """Each old page and the one that replaces it, whichever of the two says so."""
        for page in self.pages.values():
            yield from ((self.resolve(page, link), page.name) for link in page.supersedes)
            yield from ((page.name, self.resolve(page, link)) for link in page.superseded_by)

    def named(self, typed: str) -> list[str]:
        """The pages with this path, file name, alias or title."""
        wanted = typed.removeprefix("[[").removesuffix("]]").replace("\\", "/")
        path = os.path.realpath(os.path.expanduser(wanted))
        if path.startswith(f"{self.vault.folder}{os.sep}") and os.path.isfile(path):
            wanted = os.path.relpath(path, self.vault.folder).replace(os.sep, "/")
        wanted = wanted.removeprefix(f"{self.vault.label()}/")
        names = [name for name in [self._at(wanted)] if name] or self._ending_in(wanted)
        return [name for name in names if name in self.pages] or [
            page.name for page in self.pages.values() if normal(wanted) in map(normal, (page.title, *page.aliases))
        ]

    def find(self, typed: str) -> Page:
        names = self.named(typed)
        if len(names) > 1:
            raise bad_input(f"several pages are named `{typed}`", f"give one of: {', '.join(names)}")
        if not names:
            titles = [posixpath.basename(name)[:-3] for name in self.pages]
            remedy = suggestion(typed, titles, "find it with `agnostic-ai memory search WORDS --in vault`")
            raise bad_input(f"the vault has no page `{typed}`", remedy)
        return self.pages[names[0]]

    def resolve(self, page: Page, link: Link) -> str:
        from_root, beside = self._at(link.target), self._at(posixpath.join(posixpath.dirname(page.name), link.target))
        found = beside or from_root
        if link.is_wiki:
            found = from_root or beside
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
        fields, body, line = split_header(text, file)
    except InputError:
        fields, body, line = {}, text, 1
    prose = _CODE.sub(_only_code_spans, _without_code_blocks(body))
    title = fields.get("title") or _first_heading(prose) or posixpath.basename(name)[:-3]
    summary = fields.get("description") or fields.get("summary") or _first_paragraph(prose)
    aliases = fields.get("aliases") or []
    if not isinstance(aliases, list):
        aliases = [aliases]
    if isinstance(fields.get("metadata"), dict):  # A fact keeps its fields there.
        fields = fields["metadata"] | fields
    return Page(
        name,
        _plain(str(title)),
        _plain(str(summary)),
        tuple(map(str, aliases)),
        tuple(_links(text, body)),
        body=body,
        body_line=line,
        supersedes=tuple(_named_pages(fields.get("supersedes"))),
        superseded_by=tuple(_named_pages(fields.get("superseded_by") or fields.get("superseded-by"))),
        is_retired=str(fields.get("status")).lower().startswith(_RETIRED),
    )


def _named_pages(value: object) -> Iterator[Link]:
    """A field holds a name, a wiki link or a list of them. YAML reads a link without quotes as nested lists."""
    if isinstance(value, list):
        for item in value:
            yield from _named_pages(item)
    elif value:
        yield Link(re.split(r"[|#]", str(value).strip("[] "))[0], 1, True, False)


def _without_code_blocks(text: str) -> str:
    """The text with each line of a code block left empty."""
    if not re.search("```|~~~|    |\t", text):
        return text
    lines = text.split("\n")
    for index in example_lines(lines):
        lines[index] = ""
    return "\n".join(lines)


def _only_code_spans(found: re.Match[str]) -> str:
    if found[0].startswith("`") and "\n" not in found[0]:
        return found[0]
    return ""


def _first_heading(prose: str) -> str:
    found = re.search(r"(?m)^# +(.+)", prose)
    return found[1] if found else ""


def _first_paragraph(prose: str) -> str:
    found = re.search(r"(?m)^[^#\s|].*(?:\n[^#\s|*-].*)*", prose)
    return found[0].lstrip("-*> ") if found else ""


def _read_page(vault: Vault, name: str) -> Page:
    try:
        return parse_page(name, vault.read(name), vault.label(name))
    except InputError as error:
        problem = error.problems[0]
    except OSError as error:
        problem = Problem(error.strerror or str(error), "make it readable", vault.label(name))
    return Page(name, posixpath.basename(name)[:-3], problem=problem)


def _links(text: str, body: str) -> Iterator[Link]:
    """Links in the frontmatter count too, and indentation there makes no code block."""
    generated = _generated_lines(text)
    head = text[: text.rfind(body)]
    prose = _CODE.sub(lambda found: " " + "\n" * found[0].count("\n"), head + _without_code_blocks(body))
    for number, line in enumerate(prose.split("\n"), 1):
        for found in _LINK.finditer(line):
            if target := _target_of(found):
                yield Link(target, number, bool(found["wiki"]), number in generated)


def _generated_lines(text: str) -> range:
    with suppress(InputError):
        if span := MARKDOWN.find(text, ""):
            return range(line_at(text, span.start), line_at(text, span.content_end))
    return range(0)


def _target_of(link: re.Match[str]) -> str:
    """Empty for a URL."""
    if link["wiki"]:
        return re.split(r"\\?\||#", link["wiki"])[0].strip()
    written = link["bracketed"] or link["plain"]
    if re.match(r"[A-Za-z][\w+.-]*:|//", written):
        return ""
    return unquote(written.partition("#")[0]).replace("\0", "")


def _plain(text: str) -> str:
    """One line, with each link replaced by its label."""
    text = re.sub(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)
    return one_line(re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text), SUMMARY_LENGTH)
