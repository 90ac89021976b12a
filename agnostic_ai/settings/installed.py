"""Whether a project really has a builtin hook, so that the home's copy may stand down."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai.base.workspace import Workspace
from agnostic_ai.settings.cache import SettingsCache

Installed = dict[str, dict[str, str]]  # For "BUILTIN TARGET", this has the digest of each file that holds its hooks.

_MOST_BYTES = 16 * 2**20


def installed_hooks(workspace: Workspace, hooks: Iterable[tuple[str, str, str]]) -> Installed:
    """The record for a sync that has left these hooks in place. Each is a builtin, a target and a path."""
    installed: Installed = {}
    for builtin, target, path in sorted(set(hooks)):
        installed.setdefault(f"{builtin} {target}", {})[path] = _digest(workspace, path)
    return installed


def has_guard(workspace: Workspace, cache: SettingsCache, builtin: str, target: str) -> bool:
    """Whether a sync in this checkout wrote the hook, and its file is still as that sync left it.

    A file that came with the checkout proves nothing: it can hold the command where the harness never runs it.
    """
    files = cache["installed"].get(f"{builtin} {target}")
    return bool(files) and all(digest and digest == _digest(workspace, path) for path, digest in files.items())


def has_hook(workspace: Workspace, cache: SettingsCache, name: str, target: str) -> bool:
    """Whether the harness's hook file calls the hook. That is enough for one that refuses nothing."""
    path = cache["hook_files"].get(target)
    return bool(path) and f"agnostic-ai hook {name} ".encode() in _content(workspace, path)


def _digest(workspace: Workspace, path: str) -> str:
    from hashlib import sha256

    content = _content(workspace, path)
    return sha256(content).hexdigest() if content else ""


def _content(workspace: Workspace, path: str) -> bytes:
    file = workspace.root / path
    if not file.is_file() or not file.resolve().is_relative_to(workspace.root):
        return b""
    try:
        with open(file, "rb") as stream:
            return stream.read(_MOST_BYTES)
    except OSError:
        return b""
