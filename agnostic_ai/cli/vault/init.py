"""Make the vault, or complete a folder that you already use. No existing file is changed.

example:
  agnostic-ai vault init ~/notes/shop
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import Workspace, enters_git
from agnostic_ai.cli._console import add_json_flag, print_json, tell
from agnostic_ai.cli._preferences import save_and_tell, settings_workspace
from agnostic_ai.home.vaults import forget_base
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.vault.folder import LOG, Vault, find_vault, locate_vault
from agnostic_ai.memory.vault.strays import follow_moved_pages, moved_pages
from agnostic_ai.memory.vault.upkeep import create_vault


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", help="where; by default `vault.path`, else .agnostic-ai/vault")
    parser.add_argument("--global", dest="is_global", action="store_true", help="for all projects that name no other")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    owner = None
    if args.folder or args.is_global:
        owner = settings_workspace(args.is_global)
        folder = os.path.expanduser(args.folder or owner.source / "vault")
        vault = Vault(Path(os.path.realpath(folder)), stores.workspace)
    else:
        vault = locate_vault(stores)
    _check_place(vault)
    if vault.folder.is_relative_to(stores.workspace.local):
        stores.workspace.private_folder(vault.folder)
    earlier = find_vault(stores)
    if not (vault.folder / LOG).exists():
        forget_base(vault.folder)
    made = create_vault(vault)
    if owner:
        _save_place(stores, owner, vault)
        _tell_of_other_vault(vault, earlier)
        _mend_pointers(open_stores())
    if args.json:
        print_json("vault init", {"path": vault.label(), "created": made})
        return 0
    print(f"The vault is {'ready' if made else 'already complete'} in {vault.label()}.")
    if "vault" not in (stores.settings.get("builtins") or ()):
        tell("To give agents the filing skill, add `vault` to `builtins` in the manifest and run `agnostic-ai sync`.")
    elif owner and not vault.is_shared:
        tell("To let agents read its pages with no approval, run `agnostic-ai sync` (or `sync --global`).")
    return 0


def _check_place(vault: Vault) -> None:
    if enters_git(vault.folder.name) or vault.folder.is_relative_to(vault.workspace.root / ".git"):
        raise bad_input("the vault cannot be in `.git`", "choose another folder")
    if vault.folder.exists() and not vault.folder.is_dir():
        raise bad_input("this is a file, and the vault is a folder", "choose another path", vault.label())


def _save_place(stores: Stores, owner: Workspace, vault: Vault) -> None:
    if owner.is_global:
        save_and_tell(owner, "vault", {"path": vault.folder.as_posix()}, is_own=True)
    else:
        is_own = not vault.is_shared or _is_overridden(stores)
        save_and_tell(owner, "vault", {"path": vault.label()}, is_own=is_own)


def _tell_of_other_vault(vault: Vault, earlier: Vault | None) -> None:
    used = find_vault(open_stores())
    if used and used.folder != vault.folder:
        tell(f"This project names its own vault, and keeps using {used.label()}.")
    elif earlier and earlier.folder != vault.folder:
        tell(f"The pages in {earlier.label()} stay where they are, and are no longer searched.")


def _mend_pointers(stores: Stores) -> None:
    for scope in ("personal", "global"):
        if moved_pages(stores, scope, index.read_index(stores, scope)):
            with index.editing(stores, scope) as lines:
                changes = follow_moved_pages(stores, scope, lines)
            tell(f"Moved {count(len(changes), 'pointer')} of the {scope} index to the new folder.")


def _is_overridden(stores: Stores) -> bool:
    """Whether the local manifest names a vault, so that the committed one would have no effect."""
    return (
        bool((stores.settings.get("vault") or {}).get("path"))
        and stores.all_settings().find("vault", "path").is_trusted
    )
