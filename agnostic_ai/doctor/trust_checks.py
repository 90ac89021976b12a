"""Checks that each harness has been told to trust the project and its hooks."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import count
from agnostic_ai.doctor.finding import NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.address import canonical
from agnostic_ai.model.target import At, Key, Trust
from agnostic_ai.native.hook_events import in_snake_case
from agnostic_ai.native.loading import Load


def trust(inspection: Inspection) -> Iterator[Finding]:
    for load in inspection.loads:
        target, step = load.target, load.target.trust
        if step is None or not inspection.own_items(load.of_kind("hooks", "mcps")):
            continue
        # A harness with no folder in the home has never run for this user, and will ask when it does.
        if inspection.home.find(target, At(None, ".")):
            level = WARNING
        else:
            level = NOTE
        if not step.folders and not step.hooks:
            yield Finding(NOTE, "trust", "its hooks and servers may await your approval", step.how, (target.name,))
        elif step.folders and not inspection.workspace.is_global and not _is_trusted(inspection, load, step):
            message = "this project is not trusted, so its hooks and servers do not run"
            yield Finding(level, "trust", message, step.how, (target.name,))
        if step.hooks:
            yield from _hook_trust(inspection, load, step, step.hooks, level)


def _is_trusted(inspection: Inspection, load: Load, step: Trust) -> bool:
    """The nearest folder that the harness has a verdict on decides. A linked worktree follows its main checkout."""
    folders = inspection.home.value(load.target, step.folders)
    granted = {}
    if isinstance(folders, dict):
        granted = {folder: bool(re.search(step.granted, canonical(value))) for folder, value in folders.items()}
    elif isinstance(folders, list):
        granted = dict.fromkeys(map(str, folders), True)
    by_place = {os.path.realpath(folder): value for folder, value in granted.items() if "\0" not in folder}
    places = [inspection.workspace.root, *inspection.workspace.root.parents]
    if inspection.run.disk.git.common_dir:
        places.append(inspection.run.disk.git.common_dir.parent)
    for place in map(str, places):
        if place in by_place:
            return by_place[place]
    return False


def _hook_trust(inspection: Inspection, load: Load, step: Trust, store: Key, level: str) -> Iterator[Finding]:
    target, hooks = load.target, load.target.hooks
    if hooks is None:
        return
    file = inspection.site.find(target, hooks.at, "hooks-file")
    events = inspection.site.value(target, Key(hooks.at, hooks.address), "hooks-file")
    if not file or not isinstance(events, dict):
        return
    if step.hooks_from_main_checkout and (main_file := _in_main_checkout(inspection, file)):
        if read_bytes(main_file) != read_bytes(file):
            message = f"in a linked worktree it runs the main checkout's hooks, and {main_file} does not have these"
            remedy = _way_into_main_checkout(inspection.run.disk.git, file, main_file)
            yield Finding(WARNING, "trust", message, remedy, (target.name,), inspection.workspace.label(file))
            return
        file = main_file
    keys = list(_hook_keys(step, file, events))
    trusted = inspection.home.value(target, store)
    if not isinstance(trusted, dict):
        trusted = {}
    waiting = [key for key in keys if key not in trusted]
    record = inspection.home.find(target, store.at)
    label = inspection.workspace.label(file)
    if waiting:
        message = f"{len(waiting)} of {count(len(keys), 'hook')} not trusted yet, and skipped without a word"
        yield Finding(level, "trust", message, step.how_hooks, (target.name,), label)
    elif record and file.stat().st_mtime > record.stat().st_mtime:
        message = "changed since trust was last recorded; a hook that changed is skipped until it is trusted again"
        yield Finding(WARNING, "trust", message, step.how_hooks, (target.name,), label)


def _in_main_checkout(inspection: Inspection, file: Path) -> Path | None:
    """The file's counterpart in the main checkout. The result is None outside a linked worktree."""
    git = inspection.run.disk.git
    if inspection.workspace.is_global or not git.top or not git.common_dir or not git.is_linked_worktree:
        return None
    # The harness takes any folder whose `.git` leads to the git folder inside it, even if that repository is bare.
    main = Git(git.common_dir.parent)
    if main.top != main.folder or main.git_dir != git.common_dir or not file.is_relative_to(git.top):
        return None
    return main.folder / file.relative_to(git.top)


def _way_into_main_checkout(git: Git, file: Path, main_file: Path) -> str:
    if not git.is_of_bare_repository:
        return "merge this branch into the main checkout, and run `agnostic-ai sync` there"
    remedy = "the repository is bare, so make that file a link to the one in a worktree that you keep"
    if main_file.exists():
        return remedy
    make_folder = shlex.join(["mkdir", "-p", str(main_file.parent)])
    link = shlex.join(["ln", "-sf", str(file), str(main_file)])
    return f"{remedy}, as with `{make_folder} && {link}`"


def _hook_keys(step: Trust, file: Path, events: dict[str, Any]) -> Iterator[str]:
    """The keys under which the harness records its trust in each hook."""
    for event, groups in events.items():
        if not isinstance(groups, list):
            continue
        snake_case = in_snake_case(event)
        for position, group in enumerate(groups):
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                for index in range(len(group["hooks"])):
                    yield step.hook_key.format(file=file, event=snake_case, group=position, index=index)
