"""The home's git repository. Commits are made from trees in memory, so git never leaves a merge half done."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git, GitError, is_worktree
from agnostic_ai.base.histories import has_commit
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.home.tree import File, Tree, may_travel

REMOTE = "origin"
NETWORK_SECONDS = 300
_TRACKING = f"refs/remotes/{REMOTE}/"


class HomeGit(Git):
    @cached_property
    def own_programs(self) -> dict[str, str]:
        """The home's git config never travels, so an ssh command or credential helper in it is the user's own."""
        return {}


class Repository:
    def __init__(self) -> None:
        self.home = home_workspace()
        self.git = HomeGit(self.home.source, is_another=True)
        self.refused: set[str] = set()  # These paths of a commit would lead out of the stores.
        self._trees: dict[str, Tree] = {"": {}}

    @property
    def exists(self) -> bool:
        return is_worktree(self.home.source)

    def create(self, object_hash: str) -> None:
        self.home.private_folder(self.home.local)
        self.git.init("--initial-branch=main", "--shared=0600", f"--object-format={object_hash}")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Runs take turns. One that follows a killed run removes the lock files that its git left behind."""
        folder = self.home.private_folder(self.home.local / "home")
        with locked(folder):
            running = folder / "running"
            if running.exists() and self.git.git_dir:
                for pattern in ("*.lock", "refs/**/*.lock", "reftable/*.lock"):
                    for lock in self.git.git_dir.glob(pattern):
                        lock.unlink(missing_ok=True)
            running.touch()
            try:
                yield
            finally:
                running.unlink()

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(self.git.run(*arguments)).strip()

    @property
    def url(self) -> str:
        return self._line("config", f"remote.{REMOTE}.url")

    @contextmanager
    def trying_url(self, url: str) -> Iterator[None]:
        """If the block fails, the earlier remote comes back, with what was known of its branches."""
        earlier = self.url
        known = self.git.run("for-each-ref", "--format=%(refname) %(objectname)", _TRACKING).decode().splitlines()
        self._set_url(url)
        try:
            yield
        except InputError:
            self._set_url(earlier)
            for line in known:
                self.git.run("update-ref", *line.split())
            raise

    def _set_url(self, url: str) -> None:
        if self.url:
            self.git.run("remote", "remove", REMOTE)
        if url:
            self.git.run("remote", "add", "--", REMOTE, url)

    @cached_property
    def branch(self) -> str:
        """The branch that is checked out. A merge or rebase that the user began is left for the user to end."""
        name = self.git.branch
        if not name or self.commit_at("MERGE_HEAD"):
            remedy = "finish or abort it with git, so that a branch is checked out"
            raise bad_input("git is in the middle of other work", remedy, self.home.label(self.home.source))
        return name

    def commit_at(self, revision: str) -> str:
        return self._line("rev-parse", "--quiet", "--verify", revision)

    @property
    def head(self) -> str:
        return self.commit_at("HEAD")

    def remote_branch(self) -> str:
        """Machines may name their branches differently, so the one that the remote already has is used."""
        refs = self._line("for-each-ref", "--format=%(refname)", _TRACKING).split()
        names = [ref.removeprefix(_TRACKING) for ref in refs if ref != f"{_TRACKING}HEAD"]
        usual = [name for name in (self.branch, "main", "master") if name in names]
        return [*usual, *names, self.branch][0]

    @property
    def remote_head(self) -> str:
        """The remote's commit as of the last fetch or push."""
        return self.commit_at(_TRACKING + self.remote_branch())

    def fetch(self) -> None:
        options = ("--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-auto-gc")
        self.git.run("fetch", *options, REMOTE, f"+refs/heads/*:{_TRACKING}*", timeout=NETWORK_SECONDS)

    def push(self) -> None:
        self.git.run("push", "--quiet", REMOTE, f"HEAD:refs/heads/{self.remote_branch()}", timeout=NETWORK_SECONDS)

    def commits_beyond(self, commit: str, other: str) -> int:
        """How many commits the first has that the other lacks. Either may be empty."""
        if not commit:
            return 0
        if not other:
            return int(self._line("rev-list", "--count", commit, "--"))
        return int(self._line("rev-list", "--count", f"{other}..{commit}", "--"))

    def is_in_history(self, commit: str) -> bool:
        return has_commit(self.git, commit) and not self.commits_beyond(commit, self.head)

    def common_commit(self, commit: str, other: str) -> str:
        """The result is empty for two homes that began apart."""
        if self.commits_beyond(commit, other) == self.commits_beyond(commit, ""):
            return ""
        return self._line("merge-base", commit, other)

    def tree(self, commit: str) -> Tree:
        if commit not in self._trees:
            self._trees[commit] = self._read_tree(commit)
        return self._trees[commit]

    def _read_tree(self, commit: str) -> Tree:
        tree = {}
        for entry in filter(None, os.fsdecode(self.git.run("ls-tree", "-r", "-z", commit)).split("\0")):
            details, _, name = entry.partition("\t")
            mode, _, identity = details.split()
            if may_travel(name):
                tree[name] = File(identity.encode(), mode)
            else:
                self.refused.add(name)
        copies = self.git.copies((commit, name) for name, file in tree.items() if file.is_regular)
        for name, file in tree.items():
            if file.is_regular and (commit, name) not in copies:
                raise GitError("cat-file", f"{name} is missing from {commit[:10]}", "run `git fsck` in the home")
            tree[name] = file._replace(data=copies.get((commit, name), file.data))
        return tree

    def commit(self, tree: Tree, message: str, parents: Sequence[str]) -> None:
        """Move the branch to a new commit. Git refuses if the branch has gained a commit that this one lacks."""
        parents = list(filter(None, parents))
        lines = [f"commit refs/heads/{self.branch}", f"committer {self._committer()}", f"data {len(message)}", message]
        lines += [f"from {parent}" for parent in parents[:1]]
        lines += [f"merge {parent}" for parent in parents[1:]]
        stream = [os.fsencode("\n".join([*lines, "deleteall\n"]))]
        for name, file in tree.items():
            path = os.fsencode('"' + name.replace('"', '\\"') + '"')
            if file.is_regular:
                stream.append(b"M %b inline %b\ndata %d\n%b\n" % (file.mode.encode(), path, len(file.data), file.data))
            else:
                stream.append(b"M %b %b %b\n" % (file.mode.encode(), file.data, path))
        # With `--done`, git makes no commit of a stream that a kill cut short.
        self.git.run("fast-import", "--quiet", "--done", stdin=b"".join([*stream, b"done\n"]))
        self._trees[self.head] = dict(tree)

    def advance(self, commit: str, old: str) -> None:
        self.git.run("update-ref", f"refs/heads/{self.branch}", commit, old)

    def refresh_index(self) -> None:
        """Keep `git status` in the home true for a user who looks."""
        if self.head:
            self.git.run("read-tree", "HEAD")

    def _committer(self) -> str:
        try:
            return self._line("var", "GIT_COMMITTER_IDENT")
        except GitError:  # A new machine often has no `user.name` yet.
            return f"agnostic-ai <> {int(time.time())} +0000"
