"""Where each layer of memory lives. Light enough for hooks to import."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.personal import main_checkout, personal_place
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace, project_at
from agnostic_ai.formats.text import decode, read_text

if TYPE_CHECKING:
    from agnostic_ai.settings.lookup import Settings

SCOPES = ("project", "personal", "global")
BACKUPS = "backups/memory"


class Stores(NamedTuple):
    workspace: Workspace
    settings: Mapping[str, Any]  # These are the manifest's, with the local manifest over it.
    keeper: Workspace  # The keeper's `local/` has the personal layers. It is the main checkout or the home.
    personal: Path  # This folder holds memory/, inbox/, handoffs/, archive/, cache/ and BOARD.md.
    boundary: Boundary
    saves_settings: bool = True  # A command that only looks must not write the settings cache.

    def all_settings(self) -> "Settings":
        """The project's settings over the home's, as far as each is trusted."""
        from agnostic_ai.settings.lookup import Settings

        return Settings(self.workspace, saves=self.saves_settings)

    @property
    def facts(self) -> Path:
        return self.workspace.source / "memory"

    @property
    def personal_facts(self) -> Path:
        return self.personal / "memory"

    @property
    def global_facts(self) -> Path:
        return home_workspace().source / "memory"

    @property
    def roles(self) -> Path:
        return self.facts / "roles"

    @property
    def entries(self) -> Path:
        return self.facts / "entries"

    @property
    def log(self) -> Path:
        return self.workspace.source / "log"

    @property
    def scopes(self) -> dict[str, Path]:
        """The folders of facts. In the home folder, the project's store is the global one."""
        folders = dict(zip(SCOPES, (self.facts, self.personal_facts, self.global_facts), strict=True))
        if os.path.realpath(self.facts) == os.path.realpath(folders["global"]):
            del folders["project"]
        return folders

    @property
    def with_roles(self) -> dict[str, "Stores"]:
        """The stores that hold role notes and entries, by scope."""
        if "project" not in self.scopes:
            return {"global": self}
        return {"project": self, "global": home_stores()}

    def chosen_scopes(self, scope: str | None) -> list[str]:
        """The one that was asked for, or else all."""
        if scope:
            return [scope]
        return list(self.scopes)

    def folder_of(self, scope: str) -> Path:
        if scope == "personal":
            return self.personal_facts
        if scope == "project":
            return self.scopes.get(scope) or self.global_facts
        return self.global_facts

    def link_target(self, scope: str, path: Path) -> str:
        """How a line of the scope's index names a file: relative where the two move together."""
        folder, together = self.folder_of(scope), self.workspace.root
        if scope == "global":
            folder, together = Path(os.path.realpath(folder)), Path(os.path.realpath(home_workspace().source))
        elif scope == "personal" and path.is_relative_to(together):
            # A worktree is soon removed, so the line names the main checkout's file if there is one.
            main = main_checkout(self.workspace).root
            if (lasting := main / path.relative_to(together)).exists():
                path, together = lasting, main
        if path.is_relative_to(together) and folder.is_relative_to(together):
            path = Path(os.path.relpath(path, folder))
        return path.as_posix()

    def allows(self, scope: str, path: Path) -> bool:
        """Whether a path is safe to use. A pull request can bring a link to a private file, or out of the project."""
        if scope == "personal":
            return self.keeper.has_unlinked(path)
        return scope == "global" or self.workspace.is_global or self.boundary.may_follow(path)

    def writable(self, scope: str) -> Path:
        """Make a scope's folder of facts, ready to write in."""
        if scope == "personal":
            return self.personal_folder("memory")
        if scope == "project":
            return self.shared_folder(self.facts)
        self.global_facts.mkdir(parents=True, exist_ok=True)
        return self.global_facts

    def read(self, scope: str, path: Path) -> str:
        """A store's file as text; empty if it is missing or lies outside."""
        if not self.allows(scope, path) or not path.is_file():
            return ""
        return read_text(read_bytes(path) or b"", self.workspace.label(path))

    def write(self, scope: str, path: Path, text: str) -> None:
        """Replace a store's file, keeping its encoding and line ends. The caller holds the lock."""
        if not self.allows(scope, path):
            raise bad_input("a link leads out of the project", "replace it with a file", self.workspace.label(path))
        old = decode(read_bytes(path) or b"", self.workspace.label(path))
        write_atomic(os.path.realpath(path), old.encode(text.replace("\n", old.newline)), durable=True)

    def keep_copy(self, scope: str, path: Path, start: int = 0) -> Path:
        """Back up a file, from the byte `start`, before text that may exist nowhere else goes. Returns the copy."""
        keeper = home_workspace() if scope == "global" else self.keeper
        folder = keeper.private_folder(self.backups_of(scope))
        if path.parent == self.folder_of(scope):  # `memory restore` must know the store that a fact came from.
            return copy_into(folder, path, start, f".{scope}.md")
        return copy_into(folder, path, start)

    def backups_of(self, scope: str) -> Path:
        if scope == "global":
            return home_workspace().local / BACKUPS
        return self.personal / BACKUPS

    def personal_folder(self, name: str = "") -> Path:
        """Make a folder among the personal layers, ready to write in."""
        return self.keeper.private_folder(self.personal / name)

    def shared_folder(self, folder: Path) -> Path:
        """Make a tracked folder, ready to write in."""
        if not self.allows("project", folder):
            raise bad_input("a link leads out of the project", "replace it with a folder", self.workspace.label(folder))
        if folder != self.log:  # Each entry of the log is a new file, so a handoff needs none of the others.
            from agnostic_ai.base.sparse import require_checked_out

            require_checked_out(Git(self.workspace.root), folder)
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def copy_into(folder: Path, path: Path, start: int = 0, ending: str = ".md") -> Path:
    """The copy is named for the day and its content, so a repeat makes no second one. Only the user may read it."""
    from agnostic_ai.memory.wording import short_hash, today

    data = path.read_bytes()[start:]
    copy = folder / f"{path.stem}.{today()}.{short_hash(data.hex(), length=6)}{ending}"
    write_atomic(copy, data, 0o600, durable=True)
    return copy


def stores_of(workspace: Workspace, settings: Mapping[str, Any]) -> Stores:
    return Stores(workspace, settings, *personal_place(workspace, settings), Boundary(workspace))


def home_stores() -> Stores:
    """The home as a project of its own, whose role notes and entries are the global ones."""
    home = home_workspace()
    return Stores(home, {}, home, home.local, Boundary(home))


def open_stores() -> Stores:
    """For a command: the nearest stores, once the project is known to the home and its personal layers are in place."""
    from agnostic_ai.memory.settling import settle

    stores = nearest_stores()
    settle(stores)
    return stores


def nearest_stores() -> Stores:
    """The nearest project's stores or, with no manifest, those of the repository or the folder."""
    from agnostic_ai.settings.cache import require_cache
    from agnostic_ai.settings.lookup import has_manifest

    home, here = home_workspace(), Path.cwd().resolve()
    settings = require_cache(home)["settings"] if has_manifest(home) else {}
    if project := find_project():
        return stores_of(project, require_cache(project)["settings"])
    return stores_of(project_at(Git(here).top or here), settings)
