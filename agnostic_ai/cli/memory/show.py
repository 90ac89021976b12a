"""Print a fact, a role's notes, or any other file of the memory, such as a vault page or a handoff.

example:
  agnostic-ai memory show deploys
  agnostic-ai memory show wiki/decisions/queue.md
  agnostic-ai memory show --role reviewer
"""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.entries.roles import role_paths
from agnostic_ai.memory.facts.recalls import record_recalls
from agnostic_ai.memory.facts.store import Fact, find_fact
from agnostic_ai.memory.search.documents import named_document, read_document
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.vault.pages import Wiki
from agnostic_ai.memory.wording import same_name, visible


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="a fact's or a page's name, or a path that search or an index gives")
    parser.add_argument("--role", default="", help="print this role's notes: the project's, then the global ones")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if (args.name is None) == (not args.role):
        raise bad_input("say what to show", "give either a NAME or `--role ROLE`")
    stores = open_stores()
    if args.role:
        return _show_files(stores, _role_files(stores, args.role, args.scope), args.json)
    try:
        fact = find_fact(stores, args.name, args.scope)
    except InputError:
        if args.scope or not (paths := _other_files(stores, args.name)):
            raise
        return _show_files(stores, paths, args.json)
    return _show_fact(stores, fact, args.json)


def _role_files(stores: Stores, role: str, scope: str | None) -> list[Path]:
    holders = [holder for each, holder in stores.with_roles.items() if scope in (None, each)]
    return [path for holder in holders for path in role_paths(holder) if same_name(role, path.stem)]


def _other_files(stores: Stores, name: str) -> list[Path]:
    vault = find_vault(stores)
    if document := named_document(stores, vault, name):
        return [Path(document.path)]
    if vault and (pages := Wiki(vault).named(name)):
        return [vault.folder / page for page in pages]
    if "/" not in name:
        return []
    return _file_of_another_project(stores, stores.workspace.root / os.path.expanduser(name))


def _file_of_another_project(here: Stores, path: Path) -> list[Path]:
    """`search --all-projects` gives such paths."""
    from agnostic_ai.home.projects import projects_elsewhere, projects_from

    projects = projects_from(here)
    for project in (*projects, *projects_elsewhere(projects)):
        with suppress(InputError, OSError):
            if document := named_document(project.stores, find_vault(project.stores), str(path)):
                return [Path(document.path)]
    return []


def _show_files(stores: Stores, paths: list[Path], as_json: bool) -> int:
    files = [{"path": stores.workspace.label(path), "text": read_document(str(path))} for path in paths]
    if as_json:
        print_json("memory show", {"files": files})
        return 0
    texts = [f"{file['path']}\n\n{file['text'].strip()}" for file in files]
    print(visible("\n\n".join(texts)) or "This role has no notes yet.")
    return 0


def _show_fact(stores: Stores, fact: Fact, as_json: bool) -> int:
    record_recalls(stores, [fact.path])
    if fact.problem:
        warn(str(fact.problem))
    if as_json:
        print_json("memory show", {"fact": _shared.fact_json(stores, fact)})
        return 0
    details = [fact.type, fact.checked and f"checked {fact.checked}", fact.expires and f"until {fact.expires}"]
    if fact.is_pinned:
        details.append("pinned")
    heading = f"{fact.mark}{stores.workspace.label(fact.path)}"
    if known := ", ".join(filter(None, details)):
        heading += f" ({known})"
    print(visible(heading))
    if fact.has_own_description:
        print(visible(fact.description))
    print(f"\n{visible(fact.body)}")
    return 0
