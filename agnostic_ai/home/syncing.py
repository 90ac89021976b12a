"""One run of `home sync`. Each step writes files before the commit that records them, so any step can be run again."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import GitError
from agnostic_ai.base.histories import BY_REMOTE, MIRRORS
from agnostic_ai.base.known_projects import KnownProject, record_bytes
from agnostic_ai.home import pointers
from agnostic_ai.home.exchange import ARCHIVE, FACTS_AND_HANDOFFS, Exchange
from agnostic_ai.home.folders import Folder
from agnostic_ai.home.layout import FORMAT_FILE, GLOBAL_INDEX, check_format, check_is_home
from agnostic_ai.home.merging import CONFLICTS, merge
from agnostic_ai.home.outgoing import outgoing
from agnostic_ai.home.projects import Project, all_projects, reason_to_leave_out
from agnostic_ai.home.remotes import with_remotes
from agnostic_ai.home.repository import Repository
from agnostic_ai.home.tree import File, Reasons, Tree, changed
from agnostic_ai.home.vaults import OutsideVault, VaultExchange, global_vault, project_vault, with_mirrors
from agnostic_ai.memory.moving import remove_empty_folders
from agnostic_ai.memory.stores import home_stores

PUSH_ATTEMPTS = 5


class HomeSync:
    """Without `writes`, `collect` only finds out what is waiting."""

    def __init__(self, repository: Repository, *, with_archive: bool = False, writes: bool = True) -> None:
        self.repository, self.home, self.writes = repository, repository.home, writes
        self.parts = [FACTS_AND_HANDOFFS, ARCHIVE] if with_archive else [FACTS_AND_HANDOFFS]
        self.folder = Folder(self.home.source, "", self._keep_copy)
        self.tree: Tree = {}  # This is the home as the last step left it, with the files that are held back.
        self.held: Reasons = {}
        self.names: dict[str, str] = {}  # Each carried project's name is under its history.
        self.left_out: dict[str, str] = {}  # Each project that is not carried has the reason.
        self.global_vault = global_vault()
        self.vaults_left_out: dict[Path, str] = {}  # Each vault that is not carried has the reason.
        self.carried: list[KnownProject] = []
        self.problems: list[Problem] = []
        self.sent: list[str] = []
        self.received: set[str] = set()

    def _keep_copy(self, path: Path) -> None:
        if not path.is_relative_to(self.home.source / MIRRORS):  # A mirror's files are backed up in their store.
            home_stores().keep_copy("global", path)

    def run(self, is_offline: bool) -> None:
        """A network that fails is one of the `problems`. All that is local is committed before it is tried."""
        try:
            self.collect()
            if self.repository.url and not is_offline:
                self._share()
        finally:
            self.repository.refresh_index()

    def collect(self) -> Tree:
        """Merge each store with its mirror, and commit the home. Returns the tree that is or would be committed."""
        public = self._exchange_and_commit()
        if self.writes and (joined := with_remotes(self.tree, self.carried)) != self.tree:
            self.tree = joined
            self._write_home()
            return self._exchange_and_commit()
        return public

    def _exchange_and_commit(self) -> Tree:
        shared = self.repository.tree(self.repository.head)
        self._read_home(shared)
        self.tree.setdefault(FORMAT_FILE, File(record_bytes()))
        check_format(self.tree)
        exchanges = self._exchange_all()
        public = outgoing(self.tree, shared, self.held)
        if not self.writes:
            return public
        self._write_home()
        if public != shared:
            self.repository.commit(public, "Save the home", [self.repository.head])
        head = self.repository.head
        for exchange in exchanges:
            exchange.record_base(head, self.tree)
        return public

    def _exchange_all(self) -> list[Exchange | VaultExchange]:
        """Two clones of one project are merged in turn, until each has the other's changes."""
        projects = {project.stores.personal: project for project in all_projects()}
        self.names, self.carried = {}, []
        exchanges: list[Exchange | VaultExchange] = []
        exchanges += [VaultExchange(self.repository, vault) for vault in self._carried(self.global_vault)]
        for project in projects.values():
            exchanges += self._exchanges_of(project)
        waiting = list(exchanges)
        while waiting:
            for exchange in waiting:
                try:
                    with exchange.locking():
                        self.tree = exchange.run(self.tree, self.held, self.writes)
                    self.received.update(exchange.received)
                except (InputError, OSError) as error:
                    self.problems.append(Problem(f"{exchange.name} is left out: {error}"))
                    exchanges.remove(exchange)
            waiting = [exchange for exchange in exchanges if self.writes and exchange.is_behind(self.tree)]
        return exchanges

    def _read_home(self, shared: Tree) -> None:
        self.folder.read()
        if sys.platform == "win32":  # Windows has no executable bit, so each file keeps the one that it came with.
            for name in self.folder.files.keys() & shared.keys():
                if shared[name].is_regular:
                    self.folder.files[name] = self.folder.files[name]._replace(mode=shared[name].mode)
        untracked = self.folder.files.keys() - shared.keys()
        for name in self.repository.git.ignored(name for name in untracked if not name.startswith(f"{MIRRORS}/")):
            del self.folder.files[name]
            self.folder.skipped[name] = "git ignores it"
        self.held = dict(self.folder.skipped)
        self.tree = self.folder.files | {n: file for n, file in shared.items() if self.folder.leaves_alone(n, file)}
        source = Path(os.path.realpath(self.home.source))
        places = self._vault_place | {"../": source}
        self.tree = self._with_global_index(partial(pointers.portable, store=source / "memory", places=places))

    def _write_home(self) -> None:
        if any(name.startswith(f"{MIRRORS}/") for name in self.tree):
            (self.home.source / MIRRORS).mkdir(mode=0o700, exist_ok=True)
        facts = self.home.source / "memory"
        with ExitStack() as stack:
            if facts.is_dir():
                stack.enter_context(locked(facts))
            self.folder.write(
                self._with_global_index(partial(pointers.local, places=self._vault_place, spell=Path.as_posix))
            )
        for mirror in (self.home.source / MIRRORS).glob(f"{BY_REMOTE}*"):  # It may have joined another.
            remove_empty_folders(mirror)

    def _with_global_index(self, change: Callable[[File], File]) -> Tree:
        if GLOBAL_INDEX not in self.tree:
            return self.tree
        return self.tree | {GLOBAL_INDEX: change(self.tree[GLOBAL_INDEX])}

    @property
    def _vault_place(self) -> dict[str, Path]:
        """In a commit, a global line that points into an outside vault points to that vault's mirror."""
        return {f"../{vault.prefix}": vault.folder for vault in with_mirrors(self.global_vault)}

    def _carried(self, vault: OutsideVault | None) -> list[OutsideVault]:
        if vault is None:
            return []
        if vault.reason:
            self.vaults_left_out[vault.folder] = vault.reason
            return []
        return [vault]

    def _exchanges_of(self, project: Project) -> list[Exchange | VaultExchange]:
        try:
            history = project.history(records=self.writes)
            reason = reason_to_leave_out(project, history)
        except InputError as error:
            self.problems.append(Problem(f"{project.name} is left out: {error}"))
            return []
        if reason:
            if any((project.stores.personal / part).exists() for part in FACTS_AND_HANDOFFS):
                self.left_out[project.name] = reason
            return []
        self.names.setdefault(history, project.name)
        own_vault = None
        if project.record:
            self.carried.append(project.record._replace(history=history))
            own_vault = project_vault(project.stores.workspace, history)
        vaults = with_mirrors(own_vault, self.global_vault)
        stores = [Exchange(self.repository, project, history, parts, vaults) for parts in self.parts]
        return [*(VaultExchange(self.repository, vault) for vault in self._carried(own_vault)), *stores]

    def _share(self) -> None:
        try:
            self.repository.fetch()
            for _ in range(PUSH_ATTEMPTS):
                if self._merge_and_push():
                    return
            self.problems.append(Problem("other machines kept pushing", "run `agnostic-ai home sync` again"))
        except GitError as error:
            remedy = "your changes are committed here, and the next `agnostic-ai home sync` sends them"
            self.problems.append(error.problems[0]._replace(remedy=remedy))

    def _merge_and_push(self) -> bool:
        """False if another machine pushed first."""
        remote = self.repository.remote_head
        if self.repository.commits_beyond(remote, self.repository.head):
            self._merge(remote)
            self.collect()
        head = self.repository.head
        if head == remote:
            return True
        try:
            self.repository.push()
        except GitError:
            self.repository.fetch()
            if self.repository.remote_head == remote:
                raise
            return False
        self.sent = changed(self.repository.tree(remote), self.repository.tree(head))
        return True

    def _merge(self, remote: str) -> None:
        repository, head = self.repository, self.repository.head
        theirs, common = repository.tree(remote), repository.common_commit(head, remote)
        check_is_home(theirs, repository.url)
        self._read_home(repository.tree(head))  # The user may have gone on working during the fetch.
        ours = self.tree
        self.tree = merge(repository.tree(common), ours, theirs)
        self._write_home()
        self.received.update(name for name in changed(ours, self.tree) if not name.startswith(f"{MIRRORS}/"))
        public = outgoing(self.tree, repository.tree(head) | theirs, self.held)
        if public == theirs and common == head and not repository.refused:
            repository.advance(remote, head)
        else:
            repository.commit(public, "Merge another machine's home", [head, remote])

    @property
    def facts_to_review(self) -> list[str]:
        return sorted(name for name in self.tree if re.fullmatch(r"(projects/[^/]+/)?memory/conflicts/.*", name))

    @property
    def second_versions(self) -> list[str]:
        return sorted(name for name in self.tree if name.startswith(f"{CONFLICTS}/"))

    def label(self, name: str) -> str:
        """A mirror's file is shown under its project's name."""
        top, _, rest = name.partition("/")
        history, _, inner = rest.partition("/")
        if top == MIRRORS and history in self.names:
            return f"{self.names[history]}: {inner}"
        return name
