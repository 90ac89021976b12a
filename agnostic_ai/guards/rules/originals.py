"""The folders in which vaults keep the user's original sources."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.guards.effects import DELETE_TREE, MOVE
from agnostic_ai.guards.refusal import Refusal
from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.lookup import Settings
from agnostic_ai.settings.powers import VAULT_PATH
from agnostic_ai.settings.vault_place import ORIGINALS, VAULT, chosen_folder, is_original

_WAY_ON = "Write your notes elsewhere in the vault, and link to the original."


class Originals:
    def __init__(self, event: Event) -> None:
        self.event = event

    def refusals(self, path: Path, kind: str) -> Iterator[Refusal]:
        real = Path(os.path.realpath(path))
        takes_content = kind in (DELETE_TREE, MOVE)
        if not takes_content and not any(map(is_original, path.parts + real.parts)):
            return
        for folder in self._folders:
            if real.is_relative_to(folder) or (takes_content and folder.is_relative_to(real) and os.path.isdir(folder)):
                label = self.event.workspace.label(folder)
                yield Refusal("vault", f"{label}/ holds the user's original sources, which stay as they are. {_WAY_ON}")

    @cached_property
    def _folders(self) -> list[Path]:
        folders = []
        for vault in self._vaults():
            found = [folder for folder in vault.glob("*") if is_original(folder.name)]
            folders += found or [vault / ORIGINALS]
        return [Path(os.path.realpath(folder)) for folder in folders]

    def _vaults(self) -> list[Path]:
        """The vault in use, and those that it stands in for. So a checkout's setting cannot unguard the home's."""
        vaults = [self.event.workspace.source / VAULT]
        for settings in (self.event.settings(), Settings(home_workspace())):
            with suppress(InputError):  # A record of a newer release must not keep the other rules from judging.
                folder, _ = chosen_folder(settings.workspace, settings.find(*VAULT_PATH))
                vaults.append(folder)
        return list(dict.fromkeys(vaults))
