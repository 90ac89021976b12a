"""Moves knowledge between the index that every session loads and the vault."""

from __future__ import annotations

import os
import posixpath
from functools import partial
from pathlib import Path

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.formats.markdown.frontmatter import commented_markdown, frontmatter_text, parse_markdown
from agnostic_ai.formats.markdown.links import redirected, relocated
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.store import Fact, remove_fact
from agnostic_ai.memory.privacy import kept_out_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.days import with_item
from agnostic_ai.memory.vault.folder import CONTENTS, LOG, SECTIONS, Vault
from agnostic_ai.memory.vault.pages import Page, Wiki
from agnostic_ai.memory.vault.strays import moved_pages
from agnostic_ai.memory.vault.upkeep import write_contents
from agnostic_ai.memory.wording import checked_description, checked_text, today
from agnostic_ai.settings.vault_place import is_original

_SECTION_OF_TYPE = {"project": "projects", "user": "entities", "feedback": "how-tos"}


def promote(stores: Stores, vault: Vault, page: Page, scope: str, hook: str) -> str:
    """Add or renew the page's line in an index, and return it."""
    if scope == "project" and not vault.is_shared:
        raise bad_input("the vault is not in the repository, so the line would be dead for others", "use --personal")
    if kept_out_of(stores.workspace, stores.folder_of(scope) / index.INDEX, [vault.folder / page.name]):
        raise bad_input("git ignores the page, so the team's index must not quote it", "use --personal")
    title = checked_text(page.title, "the title")
    hook = checked_description(hook or page.summary)
    target = stores.link_target(scope, vault.folder / page.name)
    with index.editing(stores, scope) as lines:
        for earlier in _targets_of(stores, vault, page, scope, lines) - {target}:
            index.drop_pointer(lines, earlier)
        index.put_pointer(lines, title, target, hook)
    return index.pointer_line(title, target, hook)


def unpromote(stores: Stores, vault: Vault, page: Page, scope: str | None) -> list[str]:
    """Take the page's line out of the indexes, and return the scopes that had one."""
    scopes = []
    for each in stores.chosen_scopes(scope):
        if targets := _targets_of(stores, vault, page, each, index.read_index(stores, each)):
            with index.editing(stores, each) as lines:
                for target in targets:
                    index.drop_pointer(lines, target)
            scopes.append(each)
    return scopes


def _targets_of(stores: Stores, vault: Vault, page: Page, scope: str, lines: list[str]) -> set[str]:
    """How the lines name the page. One that was written in a worktree, or before a move, names it otherwise."""
    path = vault.folder / page.name
    target = stores.link_target(scope, path)
    strays = {stray.target for stray, moved in moved_pages(stores, scope, lines).items() if moved == target}
    return {pointer.target for pointer in index.pointers(lines)} & {target, path.as_posix(), *strays}


def destination(wiki: Wiki, fact: Fact, place: str) -> str:
    """The page for a fact. `place` is a folder, a section of `wiki/`, a page, or a new page's path with `.md`."""
    place = posixpath.normpath(place.replace("\\", "/") or _SECTION_OF_TYPE.get(fact.type, "concepts"))
    if place in SECTIONS:
        place = f"wiki/{place}"
    elif place.startswith(f"{wiki.vault.label()}/"):
        place = place.removeprefix(f"{wiki.vault.label()}/")
    if place.removeprefix("wiki/") in SECTIONS or (wiki.vault.folder / place).is_dir():
        name = posixpath.normpath(f"{place}/{fact.name}.md")
    elif place.endswith(".md") and "/" in place:
        name = place
    else:
        name = wiki.find(place).name
    path = wiki.vault.folder / name
    if not wiki.vault.allows(path) or posixpath.isabs(name) or any(part[0] == "." for part in name.split("/")):
        raise bad_input(f"`{place}` is not in the vault", "give a folder such as `wiki/decisions`, or a page")
    real_name = Path(os.path.realpath(path)).relative_to(wiki.vault.folder).as_posix()
    if is_original(real_name) or name in (CONTENTS, LOG):
        raise bad_input(f"`{place}` is not a place for facts", "choose a place under `wiki/`")
    return name


def demote(stores: Stores, vault: Vault, fact: Fact, name: str) -> None:
    """Make the fact a page, or a section of the page if that exists. The page is saved before the fact goes."""
    if fact.problem:
        raise InputError(fact.problem)
    moved = partial(relocated, old=str(fact.path.parent), new=str((vault.folder / name).parent))
    with locked(vault.folder):
        old, log = vault.read(name), vault.read(LOG)
        if not old.strip():
            vault.write(name, moved(_as_page(stores, fact)))
        elif f"\n{moved(fact.body)}\n" not in f"\n{old}\n":
            vault.write(name, old.rstrip("\n") + f"\n\n{moved(_as_section(fact))}\n")
        _redirect_links(vault, fact.path, vault.folder / name)
        vault.write(LOG, with_item(log, f"{today()} moved the fact `{fact.name}` to `{name}`"))
    write_contents(vault)
    remove_fact(stores, fact)


def _redirect_links(vault: Vault, old: Path, new: Path) -> None:
    """The pages that linked to the fact now link to its page. The user's originals in `raw/` stay as they are."""
    for page in Wiki(vault).pages.values():
        if is_original(page.name) or not any(link.target.endswith(old.name) for link in page.links):
            continue
        text = vault.read(page.name)
        changed = redirected(text, str((vault.folder / page.name).parent), str(old), str(new))
        if changed != text:
            vault.write(page.name, changed)


def _as_section(fact: Fact) -> str:
    parts = [f"## {fact.title}"]
    if fact.description.rstrip("…") not in " ".join(fact.body.split()):
        parts.append(fact.description)
    parts.append(fact.body)
    if fact.expires:
        parts.append(f"Holds until {fact.expires}.")
    return "\n\n".join(filter(None, parts))


def _as_page(stores: Stores, fact: Fact) -> str:
    """Every field and comment is kept. Obsidian shows no nested fields, so those under `metadata` move up."""
    text = stores.read(fact.scope, fact.path)
    fields = parse_markdown(text, stores.workspace.label(fact.path)).fields
    if isinstance(fields.get("metadata"), dict):
        nested = fields.pop("metadata")
        fields = nested | fields
    body = fact.body
    if not body.startswith("# "):
        body = f"# {fact.title}\n\n{body}"
    return commented_markdown(fields, body, frontmatter_text(text))
