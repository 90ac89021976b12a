"""Makes a vault, keeps its contents page, and finds what is wrong with it."""

from __future__ import annotations

import os
import posixpath
import re
from pathlib import Path

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.base.sparse import require_checked_out
from agnostic_ai.formats.markdown.blocks import MARKDOWN, defuse
from agnostic_ai.memory.facts.index import pointer_line, pointers, read_index
from agnostic_ai.memory.listing import fact_paths
from agnostic_ai.memory.privacy import kept_out_of
from agnostic_ai.memory.stores import BACKUPS, Stores, copy_into
from agnostic_ai.memory.vault.folder import CONTENTS, LOG, SECTIONS, Vault, locate_vault
from agnostic_ai.memory.vault.pages import Page, Wiki
from agnostic_ai.memory.walk import markdown_files
from agnostic_ai.settings.vault_place import ORIGINALS, is_original

UNFILED = ("daily", "inbox")  # Like the originals, pages here are left off the contents page, and are never orphans.
FOLDERS = (*(f"wiki/{section}" for section in SECTIONS), *UNFILED, ORIGINALS)
_NO_PAGES = "No pages yet."
_STARTERS = {
    CONTENTS: "# Vault\n",
    LOG: "# Log\n",
    ".gitignore": ".obsidian/workspace*.json\n.trash/\n",
    ".gitattributes": f"/{LOG} merge=union\n/{CONTENTS} merge=union\n",
}


def create_vault(vault: Vault) -> list[str]:
    """Add whatever is missing, and return its names. Nothing that exists is changed."""
    require_checked_out(Git(vault.workspace.root), vault.folder)
    vault.folder.mkdir(parents=True, exist_ok=True)
    made = []
    with locked(vault.folder):
        for name in FOLDERS:
            if not os.path.lexists(vault.folder / name):
                vault.write(f"{name}/.gitkeep", "")  # Git keeps no empty folder.
                made.append(f"{name}/")
        for name, text in _STARTERS.items():
            if not os.path.lexists(vault.folder / name):
                vault.write(name, text)
                made.append(name)
    if CONTENTS in made:
        write_contents(vault)
    return made


def write_contents(vault: Vault, *, dry_run: bool = False) -> tuple[int, bool]:
    """How many pages are listed, and whether the list changed. Text around the list stays."""
    with locked(vault.folder):
        pages = _listed_pages(Wiki(vault))
        old = vault.read(CONTENTS)
        new = MARKDOWN.put(old, defuse(_contents(pages)), "\n", vault.label(CONTENTS))
        if new != old and not dry_run:
            _keep_hand_written_lines(vault, old, new)
            vault.write(CONTENTS, new)
    return len(pages), new != old


def _keep_hand_written_lines(vault: Vault, old: str, new: str) -> None:
    """A line that leaves the list may have been written or reworded by hand, so the page is backed up first."""
    if set(old.split("\n")) - {*new.split("\n"), _NO_PAGES, ""}:
        workspace = vault.workspace
        copy_into(workspace.private_folder(workspace.local / BACKUPS), vault.checked(CONTENTS))


def vault_findings(stores: Stores) -> list[tuple[str, Problem]]:
    """Each with its code: `broken-link`, `orphan-page`, `unreadable` or `vault-outside`. None without a vault."""
    try:
        vault = locate_vault(stores)
    except InputError as error:
        return [("vault-outside", problem) for problem in error.problems]
    wiki = Wiki(vault)
    edges = wiki.edges()
    findings = [("unreadable", page.problem) for page in wiki.pages.values() if page.problem]
    facts = {path.stem for scope in stores.scopes for path in fact_paths(stores, scope)}
    for page, link, to in edges:
        if not to and link.target not in facts and not is_original(page):
            remedy = "run `agnostic-ai vault index`" if link.is_generated else "write that page, or mend the link"
            problem = Problem(f"the link to `{link.target}` leads nowhere", remedy, vault.label(page), link.line)
            findings.append(("broken-link", problem))
    linked = {edge.to for edge in edges if edge.to != edge.page}
    pointed = {
        os.path.realpath(folder / pointer.target.replace("\0", ""))
        for scope, folder in stores.scopes.items()
        for pointer in pointers(read_index(stores, scope))
    }
    remedy = "link it from a related page, or run `agnostic-ai vault index`"
    return findings + [
        ("orphan-page", Problem("nothing links to this page", remedy, vault.label(page.name), 1))
        for page in _listed_pages(wiki)
        if page.name not in linked and str(vault.folder / page.name) not in pointed
    ]


def daily_notes(vault: Vault) -> list[Path]:
    """In name order, which is oldest first."""
    return [Path(path) for path, _ in markdown_files(vault.folder / "daily", vault.allows, 4)]


def filed_pages(wiki: Wiki) -> list[Page]:
    return [page for page in wiki.pages.values() if _is_filed(page)]


def _listed_pages(wiki: Wiki) -> list[Page]:
    folder, pages = wiki.vault.folder, filed_pages(wiki)
    private = kept_out_of(wiki.vault.workspace, folder / CONTENTS, (folder / page.name for page in pages))
    return [page for page in pages if folder / page.name not in private]


def _is_filed(page: Page) -> bool:
    if page.name in (CONTENTS, LOG) or is_original(page.name):
        return False
    return page.name.partition("/")[0] not in UNFILED


def _contents(pages: list[Page]) -> str:
    sections: dict[str, list[str]] = {f"wiki/{section}": [] for section in SECTIONS}
    for page in pages:
        sections.setdefault(posixpath.dirname(page.name), []).append(_contents_line(page))
    parts = [
        f"## {folder.removeprefix('wiki/').capitalize() or 'Other pages'}\n\n" + "\n".join(lines)
        for folder, lines in sections.items()
        if lines
    ]
    return "\n\n".join(parts) or _NO_PAGES


def _contents_line(page: Page) -> str:
    if re.search(r"[\[\]|#^]", page.name):  # A wiki link cannot name such a file.
        return pointer_line(page.title, page.name, page.summary)
    title = re.sub(r"[\[\]|`]", "", page.title)
    return f"- [[{page.name[:-3]}|{title}]]: {page.summary.replace('<!--', '')}".removesuffix(": ")
