"""Carries a vault that lies outside both the home and its project. The home's repository has a copy, its mirror."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.histories import MIRRORS
from agnostic_ai.base.known_projects import read_record, record_bytes
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.home.folders import Folder
from agnostic_ai.home.merging import merge
from agnostic_ai.home.outgoing import outgoing
from agnostic_ai.home.repository import Repository
from agnostic_ai.home.tree import EMPTY, Reasons, Tree, beneath, changed
from agnostic_ai.memory.stores import home_stores
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.settings.lookup import Settings
from agnostic_ai.settings.vault_place import VAULT


class OutsideVault(NamedTuple):
    folder: Path
    prefix: str  # This is its mirror's path in the home.
    reason: str  # This says why it is not carried, and is empty if it is.

    @property
    def mirror(self) -> Path:
        return home_workspace().source.resolve() / self.prefix


def with_mirrors(*vaults: OutsideVault | None) -> list[OutsideVault]:
    """The vaults whose pages other machines have. One that is left out today may have been carried before."""
    return [vault for vault in vaults if vault and (not vault.reason or vault.mirror.is_dir())]


def global_vault() -> OutsideVault | None:
    return _outside_vault(home_workspace(), f"{VAULT}/")


def project_vault(project: Workspace, history: str) -> OutsideVault | None:
    """None for a project that uses the global vault, or whose vault is in its own repository."""
    vault, shared = _outside_vault(project, f"{MIRRORS}/{history}/{VAULT}/"), global_vault()
    if vault is None or Vault(vault.folder, project).is_shared or (shared and shared.folder == vault.folder):
        return None
    return vault


def _outside_vault(owner: Workspace, prefix: str) -> OutsideVault | None:
    settings, home = Settings(owner, saves=False), home_workspace()
    if not settings.project:
        return None
    chosen = settings.find("vault", "path")
    if not (chosen.value and chosen.is_trusted):
        return None
    folder = chosen.path.resolve()
    if folder.is_relative_to(home.source.resolve()):
        return None
    return OutsideVault(folder, prefix, _reason_to_leave_out(folder, owner, settings))


def _reason_to_leave_out(folder: Path, owner: Workspace, settings: Settings) -> str:
    if settings.get("vault", "carry") is False:
        return "`vault.carry` is false"
    if not folder.is_dir():
        return "the folder is missing; `agnostic-ai vault init` makes it, and the next run fills it"
    if owner.source.resolve().is_relative_to(folder) or home_workspace().source.resolve().is_relative_to(folder):
        return "it holds the home or the project"
    git = Git(folder, is_another=True)
    if git.top and git.run("ls-files", "--", "."):
        return "another git repository carries it"
    return ""


def _bases_file() -> Path:
    """This record has, for each vault and its mirror, the commit at which they last matched."""
    return home_workspace().local / "home" / "vaults.json"


def forget_base(folder: Path) -> None:
    """A vault that was made anew lacks its pages, and must be filled, not taken to have deleted them."""
    bases = read_record(_bases_file())
    kept = {key: value for key, value in bases.items() if key.partition(" ")[2] != str(folder)}
    if kept != bases:
        write_atomic(_bases_file(), record_bytes(**kept), 0o600, durable=True)


class VaultExchange:
    """Merges the vault with its mirror. It answers the same calls as a store's `Exchange`."""

    def __init__(self, repository: Repository, vault: OutsideVault) -> None:
        self.repository, self.prefix, self.name = repository, vault.prefix, f"the vault in {vault.folder}"
        self.folder = Folder(vault.folder, vault.prefix, partial(home_stores().keep_copy, "global"))
        self.received: list[str] = []
        self._key = f"{vault.prefix} {vault.folder}"
        self._matched: Tree | None = None  # This is the mirror after the last run.

    def locking(self) -> AbstractContextManager[object]:
        return locked(self.folder.path)

    def run(self, home: Tree, held: Reasons, writes: bool) -> Tree:
        self._read()
        held |= self.folder.skipped
        ours, theirs = self.folder.files, self._own_part(home)
        merged = merge(self._own_part(self._base(home)), ours, theirs)
        self.received = changed(ours, beneath(merged, self.prefix))
        if writes:
            self.folder.write(beneath(merged, self.prefix))
        result = {name: file for name, file in home.items() if name not in theirs} | outgoing(merged, theirs, held)
        self._matched = beneath(result, self.prefix)
        return result

    def _read(self) -> None:
        """The vault's `.gitignore` holds as it would inside the home."""
        self.folder.read()
        lines = self.folder.files.get(f"{self.prefix}.gitignore", EMPTY).lines
        try:
            ignores = GitIgnoreSpec.from_lines(lines)
        except ValueError as error:
            raise bad_input(str(error), "mend that line", str(self.folder.path / ".gitignore")) from None
        for name in list(self.folder.files):
            if ignores.match_file(name.removeprefix(self.prefix)):
                del self.folder.files[name]
                self.folder.skipped[name] = "the vault's .gitignore names it"

    def is_behind(self, home: Tree) -> bool:
        return beneath(home, self.prefix) != self._matched

    def _own_part(self, tree: Tree) -> Tree:
        files = beneath(tree, self.prefix)
        return {name: file for name, file in files.items() if not self.folder.leaves_alone(name, file)}

    def _base(self, home: Tree) -> Tree:
        """A side that is empty as a whole was wiped or is not mounted. With no base, it is filled again."""
        if self._matched is not None:
            return self._matched
        commit = str(read_record(_bases_file()).get(self._key, ""))
        if not (self.folder.files and beneath(home, self.prefix) and self.repository.is_in_history(commit)):
            return {}
        return self.repository.tree(commit)

    def record_base(self, commit: str, home: Tree) -> None:
        bases = read_record(_bases_file())
        if bases.get(self._key) != commit:
            write_atomic(_bases_file(), record_bytes(**bases | {self._key: commit}), 0o600, durable=True)
