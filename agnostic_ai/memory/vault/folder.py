"""Where the vault is."""

import os
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace, enters_git
from agnostic_ai.formats.text import decode, read_text
from agnostic_ai.memory.outbox import is_filing
from agnostic_ai.memory.stores import Stores
from agnostic_ai.settings.vault_place import vault_place

CONTENTS = "index.md"
LOG = "log.md"
SECTIONS = ("concepts", "entities", "projects", "decisions", "how-tos")


class Vault(NamedTuple):
    folder: Path  # Links in this path are resolved.
    workspace: Workspace

    @property
    def is_shared(self) -> bool:
        """Whether it travels with the repository."""
        return self.workspace.contains(self.folder) and not self.folder.is_relative_to(self.workspace.local)

    @property
    def scope(self) -> str:
        """The store of facts that has the same readers."""
        return "project" if self.is_shared else "personal"

    def label(self, name: str = "") -> str:
        return self.workspace.label(self.folder / name)

    def allows(self, path: Path) -> bool:
        """Whether the path stays in the vault once links are followed."""
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self.folder) and not enters_git(real.relative_to(self.folder).as_posix())

    def checked(self, name: str) -> Path:
        if not self.allows(self.folder / name):
            raise bad_input("a link leads out of the vault", "replace it with a file or folder", self.label(name))
        return self.folder / name

    def read(self, name: str) -> str:
        return read_text(read_bytes(self.checked(name)) or b"", self.label(name))

    def write(self, name: str, text: str) -> None:
        """Replace a page, keeping its encoding and line ends. The caller holds the lock."""
        path = self.checked(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        old = decode(read_bytes(path) or b"", self.label(name))
        write_atomic(os.path.realpath(path), old.encode(text.replace("\n", old.newline)), durable=True)


def locate_vault(stores: Stores) -> Vault:
    """Where the vault is or would be."""
    workspace, chosen = stores.workspace, stores.all_settings().find("vault", "path")
    # A sandboxed model can write the local manifest, and must not steer a kept command out of its sandbox with it.
    if is_filing() and chosen.base == workspace.root:
        chosen = chosen._replace(is_trusted=False)
    return Vault(vault_place(stores.boundary, chosen), workspace)


def open_vault(stores: Stores) -> Vault:
    vault = locate_vault(stores)
    if not vault.folder.is_dir():
        raise bad_input("there is no vault", "run `agnostic-ai vault init`", vault.label())
    return vault


def find_vault(stores: Stores) -> Vault | None:
    """None if there is no vault that may be read."""
    try:
        return open_vault(stores)
    except InputError:
        return None
