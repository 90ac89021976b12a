"""The one place that says which value of a setting counts: the local manifest's, the shared one's or the home's."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.approvals import Request, setting_request
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.settings.cache import SettingsCache, read_cache
from agnostic_ai.settings.powers import LOOSENS, POWERS, TRUSTED, UNCONFIRMED, Keys, value_at


class Setting(NamedTuple):
    value: Any  # The value is None if it is set nowhere.
    is_trusted: bool  # The user has chosen or approved the value.
    base: Path  # A relative path starts here.

    @property
    def path(self) -> Path:
        return self.base / os.path.expanduser(str(self.value))


class Settings:
    """A project's settings over the home's."""

    def __init__(self, workspace: Workspace, *, is_global_hook: bool = False, saves: bool = True) -> None:
        self.workspace = workspace
        self.is_global_hook = is_global_hook  # Such a hook runs in every folder, with no harness asking for trust.
        self.saves = saves  # A command that only looks must not write the cache.

    @cached_property
    def project(self) -> SettingsCache:
        return self._cache_of(self.workspace)

    @cached_property
    def home(self) -> SettingsCache:
        return self._cache_of(home_workspace())

    def _cache_of(self, workspace: Workspace) -> SettingsCache:
        if not has_manifest(workspace):
            return {}
        return read_cache(workspace, self.saves)

    def get(self, *keys: str, default: Any = None) -> Any:
        """The value that counts. The home's stands in for one that the checkout may not set by itself."""
        value = _value(self.project, keys)
        if value is None or not self._counts(keys):
            value = _value(self.home, keys)
        if value is None:
            return default
        return value

    def find(self, *keys: str) -> Setting:
        """The project's value, trusted or not, or else the home's."""
        value = _value(self.project, keys)
        if value is None:
            return Setting(_value(self.home, keys), True, home_workspace().source)
        # A relative path names one folder in the home's manifest and another in the project's.
        means_the_same = not isinstance(value, str) or os.path.isabs(os.path.expanduser(value))
        is_trusted = self._is_trusted(keys) or (means_the_same and value == _value(self.home, keys))
        return Setting(value, is_trusted, self.workspace.root)

    def refused(self, *section: str) -> Iterator[Request]:
        """The project's settings under these keys that do not count."""
        for keys, power in POWERS.items():
            value = _value(self.project, keys)
            if keys[: len(section)] != section or value is None or self._counts(keys):
                continue
            if value != _value(self.home, keys):
                yield setting_request(keys, value, power)

    def loosens_home(self, section: str) -> bool:
        """Whether the project's own hook would let pass, unapproved, what the home's hook refuses."""
        return any(POWERS[tuple(request.subject.split("."))] == LOOSENS for request in self.refused(section))

    def _counts(self, keys: Keys) -> bool:
        if keys not in POWERS or self._is_trusted(keys):
            return True
        if POWERS[keys] != LOOSENS:
            return False
        # A project may set up its own guards as it likes. Only a guard that the home has is protected from it.
        is_homes_guard = keys[0] == "guards" or _value(self.home, ("workflow", "gate")) is not None
        return not (self.is_global_hook and is_homes_guard)

    def _is_trusted(self, keys: Keys) -> bool:
        standing = self.project["trust"].get(".".join(keys))
        return bool(standing == TRUSTED or (standing == UNCONFIRMED and not self.is_global_hook))


def has_manifest(workspace: Workspace) -> bool:
    """A project's local manifest means nothing without a shared one."""
    if workspace.is_global and any(map(os.path.lexists, workspace.local_manifests)):
        return True
    return any(map(os.path.lexists, workspace.manifests))


def _value(cache: SettingsCache, keys: Keys) -> Any:
    return value_at(cache.get("settings"), keys)
