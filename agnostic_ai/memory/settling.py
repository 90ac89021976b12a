"""Makes a project known to the home, and brings its personal layers to where its settings now keep them."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base import known_projects as known
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.base.histories import history_of, mirrors_folder
from agnostic_ai.base.known_projects import KnownProject
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.memory.stores import BACKUPS, Stores

CARRIED = "carried.json"  # `home sync` notes in this file of a store which commit of the home the store last matched.
# The rest of a checkout's `local/` is its personal specs, caches and the records of one worktree.
_LAYERS = ("memory", "handoffs", "archive", "inbox", "sessions", BACKUPS)
_LOOSE_FILES = ("BOARD.md", "HANDOFF.md", "HANDOFF.auto.md", "recalls.json", CARRIED)


def settle(stores: Stores, receives: bool = True) -> None:
    """Where the home cannot be written, as in a sandbox, the work waits for the next command or hook."""
    with suppress(OSError):
        _settle(stores, receives)


def is_known_as_set(stores: Stores) -> bool:
    """Whether the home's record has the project, and its store where the settings put it."""
    project = known.known_project(main_checkout(stores.workspace).root)
    return project is not None and bool(project.store) == stores.keeper.is_global


def _settle(stores: Stores, receives: bool) -> None:
    main = main_checkout(stores.workspace)
    if stores.workspace.is_global or inputs.real_path(home_workspace().source) in (str(main.source), str(main.root)):
        return
    before = known.known_project(main.root)
    # A linked worktree may lack the local manifest, so the main checkout says where the store is.
    decides = main == stores.workspace or not _has_manifest(main)
    now = _described(stores, main, before, decides)
    if not (before or _has_manifest(stores.workspace) or _has_memory(stores) or _has_mirror(now)):
        return
    if decides:
        _bring_layers(stores, main, before)
    if now != before:
        known.remember(now)
        if receives and _has_mirror(now) and not inputs.exists(stores.personal / CARRIED):
            _receive(stores.workspace)


def _has_memory(stores: Stores) -> bool:
    return inputs.is_dir(stores.personal) or inputs.is_dir(stores.workspace.source)


def _has_manifest(workspace: Workspace) -> bool:
    return any(map(inputs.lexists, workspace.manifests))


def _described(stores: Stores, main: Workspace, before: KnownProject | None, decides: bool) -> KnownProject:
    project, repository = before or KnownProject(main.root), known.repository_of(main.root)
    if not project.history or project.repository != repository:
        with suppress(InputError):  # Memory works without git. `home sync` asks again, and reports the failure.
            project = project._replace(history=history_of(project.root, project.history), repository=repository)
    if not decides:
        return project
    if stores.keeper.is_global:
        return project._replace(store=stores.personal.name)
    return project._replace(store="")


def _has_mirror(project: KnownProject) -> bool:
    return bool(project.history) and inputs.is_dir(mirrors_folder() / project.history)


def _bring_layers(stores: Stores, main: Workspace, before: KnownProject | None) -> None:
    if stores.keeper.is_global:
        _move(stores._replace(keeper=main, personal=main.local), stores)
    elif left := _store_left_in_home(main, before):
        is_shared = _is_used_by_another(left, main)
        _move(stores._replace(keeper=home_workspace(), personal=left), stores, keeps_old=is_shared)
        if not is_shared and not inputs.exists(left / "memory") and inputs.exists(left / known.MARKER):
            (left / known.MARKER).unlink()  # With it, `home sync` would fill the empty store again.


def _is_used_by_another(store: Path, main: Workspace) -> bool:
    others = [each for each in known.known_projects() if each.store == store.name and each.root != main.root]
    return any(inputs.is_dir(each.root) for each in others)


def take_new_history(stores: Stores) -> None:
    """The user has said which project this is. If it shared a store in the home, it goes on with a copy."""
    main = main_checkout(stores.workspace)
    project = KnownProject(main.root, history_of(main.root), repository=known.repository_of(main.root))
    before = known.known_project(main.root)
    if stores.keeper.is_global:
        own = stores.personal
        if before and before.history != project.history and _is_used_by_another(own, main):
            own = own.with_name(f"{main.root.name}-{os.urandom(5).hex()}")
            _move(stores, stores._replace(personal=own), keeps_old=True)
        project = project._replace(store=own.name)
    known.remember(project)


def _store_left_in_home(main: Workspace, before: KnownProject | None) -> Path | None:
    if before and before.store:
        return known.home_stores_folder() / before.store
    # 1.0.0 kept no record, and left the store behind. A linked worktree may still be using it.
    if before or Git(main.root).has_linked_worktrees:
        return None
    return known.store_named_for(main.root)


def _move(old: Stores, new: Stores, keeps_old: bool = False) -> None:
    names = [name for name in (*_LAYERS, *_LOOSE_FILES) if inputs.lexists(old.personal / name)]
    if not names or came_with_checkout(old) or came_with_checkout(new):
        return
    from agnostic_ai.memory.moving import move_store

    inputs.give_up()
    home = home_workspace()
    with locked(home.private_folder(known.home_stores_folder())):
        move_store(old, new, names, keeps_old)


def came_with_checkout(stores: Stores) -> bool:
    """Whether git tracks files in the personal store, which are then a stranger's, or would be published."""
    if stores.keeper.is_global:
        return False
    pattern = f":(icase,literal){stores.personal.relative_to(stores.keeper.root).as_posix()}"
    tracked = Git(stores.keeper.root, is_another=True).run("ls-files", "-z", "--", pattern)
    return bool(tracked) or not stores.keeper.has_unlinked(stores.personal)


def _receive(workspace: Workspace) -> None:
    """Give a new clone what the home already has for it. That is the command's work, which hooks do not load."""
    import subprocess

    inputs.give_up()
    command = [sys.executable, "-P", "-m", "agnostic_ai", "home", "sync", "--offline"]
    subprocess.run(command, cwd=workspace.root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
