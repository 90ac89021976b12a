"""Settings that the user chose, as against those of the committed manifest, which a pull request can change."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked, read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.formats.text import decode
from agnostic_ai.memory.stores import Stores
from agnostic_ai.settings.cache import read_cache


class Setting(NamedTuple):
    value: Any  # None if it is set nowhere
    is_own: bool  # from the local or the home manifest
    base: Path  # what a relative path starts from

    @property
    def path(self) -> Path:
        return self.base / os.path.expanduser(str(self.value))


def setting(stores: Stores, section: str, key: str) -> Setting:
    """From the local manifest, else the committed one, else the home's."""
    project, home = stores.workspace, home_workspace()
    value = (stores.settings.get(section) or {}).get(key)
    if value is not None and _has_manifest(project):
        own = read_cache(project, stores.saves_settings)["trusted_settings"]
        is_own = value == (own.get(section) or {}).get(key)
        # A relative path names one folder in the home manifest and another here.
        means_the_same = not isinstance(value, str) or os.path.isabs(os.path.expanduser(value))
        return Setting(value, is_own or (means_the_same and value == _home_value(stores, section, key)), project.root)
    return Setting(_home_value(stores, section, key), True, home.source)


def save_setting(workspace: Workspace, section: str, values: dict[str, Any], *, is_own: bool) -> Path:
    """Write to the local manifest or the committed one, keeping the rest of the file."""
    from agnostic_ai.formats.structured import parse_mapping, rewrite

    names = workspace.local_manifests if is_own else workspace.manifests
    path = next(filter(os.path.lexists, names), names[0])
    label = workspace.label(path)
    if workspace.is_global:
        workspace.private_folder(path.parent)
    elif not workspace.contains(path):
        raise bad_input("a link leads out of the project", "replace it with a file", label)
    with locked(path.parent):
        old = decode(read_bytes(path) or b"", label)
        data = parse_mapping(old.text, label)
        new = data | {section: (data.get(section) or {}) | values}
        if new != data:
            write_atomic(os.path.realpath(path), old.encode(rewrite(old.text, new, label)), durable=True)
    return path


def _home_value(stores: Stores, section: str, key: str) -> Any:
    home = home_workspace()
    if not _has_manifest(home):
        return None
    return (read_cache(home, stores.saves_settings)["settings"].get(section) or {}).get(key)


def _has_manifest(workspace: Workspace) -> bool:
    return any(map(os.path.lexists, [*workspace.manifests, *workspace.local_manifests]))
