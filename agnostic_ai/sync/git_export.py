"""The project as git has it, staged or committed, laid out as a fresh clone would be.

The copy's index lists every file, but only the files that a sync may read are written out.
"""

from __future__ import annotations

import os
import posixpath
import re
import shutil
import tempfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from agnostic_ai.base.approvals import Approvals
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.git import REPOSITORY_VARIABLES, Git
from agnostic_ai.base.workspace import SOURCE, Workspace, project_at
from agnostic_ai.load import load_manifests
from agnostic_ai.model.kinds import KINDS
from agnostic_ai.settings.powers import filter_requests
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.content import read_copy
from agnostic_ai.source.packs.fetch import fetch_pinned
from agnostic_ai.source.packs.lock import read_pins
from agnostic_ai.sync.state.lockfile import LOCK, parse_lock

INDEX = "index"
_SUBMODULE_MODE = "160000"
_LINK_MODE = "120000"
# Harnesses keep their files in hidden folders, and name their instruction files in capitals.
_LIKELY_READ = re.compile(r"(?:^|/)(?:\.|(?!README)[A-Z_]+(?:\.\w+)?\.md$|agnostic[^/]*$)")
_DEPENDENCIES = re.compile(r"(?:^|/)(?:\.yarn|node_modules)/")


class Snapshot:
    def __init__(self, repository: Path, top: Path, prefix: str, listing: bytes) -> None:
        self.repository = repository
        self.top = top
        self.prefix = prefix
        self.workspace = project_at(top / prefix)
        self.runs_filters = False
        self._fields: dict[str, str] = {}
        for entry in os.fsdecode(listing).split("\0")[:-1]:
            fields, _, path = entry.partition("\t")
            self._fields[path] = fields
        self._paths = sorted(self._fields)
        self._written: set[str] = set()

    def add(self, paths: Iterable[str]) -> bool:
        """Write out whatever is at, beneath or in the way of these paths of the project. Says if any of it is new."""
        return self._write(found for path in paths for found in self._around(path))

    def add_everything(self) -> bool:
        return self._write(self._paths)

    def add_likely_files(self) -> None:
        inside = [path.removeprefix(self.prefix) for path in self._paths if path.startswith(self.prefix)]
        likely = [path for path in inside if "/" not in path or _LIKELY_READ.search(path)]
        wanted = [self.prefix + path for path in likely if not _DEPENDENCIES.search(path)]
        for folder in Path(self.prefix).parents:
            wanted += [(folder / name).as_posix() for name in (".gitignore", ".gitattributes")]
        self._write(wanted)
        self.add(self._named_paths())
        self._write(self._mentioned_files())
        self._write((path for path in self._paths if self._fields[path].startswith(_LINK_MODE)), follow_links=False)
        self._make_scope_folders()

    def _named_paths(self) -> Iterator[str]:
        """The lock's paths, and each text in the manifest, since any may be a path."""
        root = self.workspace.root
        with suppress(InputError, OSError):
            yield from _texts_in(load_manifests(self.workspace).shared.data)
        with suppress(InputError, OSError):
            if not (root / LOCK).is_symlink():
                yield from (path for path, _ in parse_lock((root / LOCK).read_bytes()).owned)

    def _mentioned_files(self) -> Iterator[str]:
        """The files that the source's texts may include."""
        for path in self._beneath(self.prefix + SOURCE):
            if path.endswith(".md") and not self._fields[path].startswith(_LINK_MODE):
                for name in re.findall(rb"@(\S+)", (self.top / path).read_bytes()):
                    yield posixpath.normpath(self.prefix + os.fsdecode(name))

    def _make_scope_folders(self) -> None:
        """A spec in a subfolder is scoped to the project's folder of that name, if there is one."""
        sources = [self.workspace.source / kind.folder for kind in KINDS]
        with suppress(InputError):
            named = load_manifests(self.workspace).shared.get("sources", default={})
            sources += [self.workspace.root / folder for folder in named.values()]
        for source in sources:
            for folder, _, _ in os.walk(source):
                scope = posixpath.normpath(self.prefix + Path(folder).relative_to(source).as_posix())
                if self._beneath(scope):
                    (self.top / scope).mkdir(parents=True, exist_ok=True)

    def _around(self, path: str) -> list[str]:
        full = posixpath.normpath(self.prefix + path)
        found = self._beneath(full)
        while full.strip("/"):
            found.append(full)
            full = posixpath.dirname(full)
        return found

    def _beneath(self, folder: str) -> list[str]:
        # In sorted order, `0` is the character that follows the slash.
        return self._paths[bisect_left(self._paths, f"{folder}/") : bisect_left(self._paths, f"{folder}0")]

    def _write(self, paths: Iterable[str], follow_links: bool = True) -> bool:
        new = sorted((set(paths) & self._fields.keys()) - self._written)
        if not new:
            return False
        self._written.update(new)
        names = b"".join(os.fsencode(path) + b"\0" for path in new)
        index = self.top / ".git/index"
        _with_index(
            self.repository, index, *_checkout(self.top), "-z", "--stdin", stdin=names, runs_filters=self.runs_filters
        )
        for path in new:
            if self._fields[path].startswith(_SUBMODULE_MODE):
                _export_submodule(self.repository / path, self._fields[path], self.top / path)
        if follow_links:
            links = [self.top / path for path in new if self._fields[path].startswith(_LINK_MODE)]
            self.add(self._destination(link) for link in links if link.is_symlink())
        return True

    def _destination(self, link: Path) -> str:
        return Path(os.path.relpath(link.parent / os.readlink(link), self.workspace.root)).as_posix()


@contextmanager
def snapshot(workspace: Workspace, revision: str) -> Iterator[Snapshot]:
    """`revision` is `index`, `HEAD` or a commit. The repository is only read."""
    git = Git(workspace.root)
    listing = _listing(git, revision)
    assert git.top
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-") as temporary, _without_repository_variables():
        top = Path(temporary).resolve()
        _make_repository(git, top, revision)
        _with_index(git.top, top / ".git/index", "update-index", "-z", "--index-info", stdin=listing)
        copy = Snapshot(git.top, top, git.prefix, listing)
        copy.workspace = copy.workspace._replace(origin=workspace.origin or workspace.root)
        copy.runs_filters = all(map(Approvals(workspace).has, filter_requests(git)))
        copy.add_likely_files()
        if not any(map(os.path.lexists, copy.workspace.manifests)):
            raise bad_input(f"not in {describe(revision)}", "add it to git", workspace.label(workspace.manifests[0]))
        _bring_packs(workspace, copy.workspace)
        yield copy


def describe(revision: str) -> str:
    if revision == INDEX:
        return "the index"
    return revision


def files_in(folder: Path, revision: str) -> list[str]:
    """The revision's files beneath the folder, as paths from it."""
    git = Git(folder)
    paths = (entry.partition("\t")[2] for entry in os.fsdecode(_listing(git, revision)).split("\0")[:-1])
    return [path.removeprefix(git.prefix) for path in paths if path.startswith(git.prefix)]


def _listing(git: Git, revision: str) -> bytes:
    """Ask this before git's variables go: in `git commit -a` they name the index that is about to be committed."""
    if git.top is None:
        raise bad_input("--against needs a git repository", "leave it out")
    if revision != INDEX:
        if not _commit(git, revision):
            raise bad_input("there is no commit yet", "commit first, or use --against index")
        return Git(git.top).run("ls-tree", "-rz", revision)
    if git.unmerged:
        raise bad_input("this file has a merge conflict", "resolve it and stage the result", min(git.unmerged))
    return Git(git.top).run("ls-files", "-z", "--stage")


def _commit(git: Git, revision: str) -> str:
    if revision == INDEX:
        revision = "HEAD"
    return git.run("rev-parse", "--verify", "--quiet", revision).decode().strip()


def _make_repository(git: Git, top: Path, revision: str) -> None:
    """The new repository borrows the objects of the real one, so it has the same history."""
    assert git.common_dir
    Git(top).init(f"--object-format={git.object_hash}")
    (top / ".git/objects/info/alternates").write_bytes(os.fsencode(git.common_dir / "objects") + b"\n")
    if (git.common_dir / "info").is_dir():
        shutil.copytree(git.common_dir / "info", top / ".git/info", dirs_exist_ok=True)
    if git.is_shallow:
        shutil.copy(git.common_dir / "shallow", top / ".git")
    if head := _commit(git, revision):
        Git(top).run("update-ref", "--no-deref", "HEAD", head)


def _export_submodule(repository: Path, fields: str, folder: Path) -> None:
    if not (repository / ".git").exists():
        return
    listing = Git(repository).run("ls-tree", "-rz", max(fields.split(), key=len))
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-") as temporary:
        index = Path(temporary, "index")
        _with_index(repository, index, "update-index", "-z", "--index-info", stdin=listing)
        _with_index(repository, index, *_checkout(folder), "--all")
    for entry in os.fsdecode(listing).split("\0"):
        inner_fields, _, name = entry.partition("\t")
        if inner_fields.startswith(_SUBMODULE_MODE):
            _export_submodule(repository / name, inner_fields, folder / name)


def _checkout(folder: Path) -> tuple[str, ...]:
    return "checkout-index", "--force", f"--prefix={folder.as_posix()}/"


def _with_index(repository: Path, index: Path, *arguments: str, stdin: bytes = b"", runs_filters: bool = False) -> None:
    """The real repository runs the command, so that approved filters apply, but on an index of our own."""
    flags = ("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false")
    variables = {"GIT_INDEX_FILE": str(index), "GIT_LFS_SKIP_SMUDGE": "1"}
    Git(repository, runs_filters=runs_filters).run(*flags, *arguments, stdin=stdin, variables=variables)


def _texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data.replace("\\", "/")
    elif isinstance(data, dict):
        yield from _texts_in(list(data.values()))
    elif isinstance(data, list):
        for item in data:
            yield from _texts_in(item)


def _bring_packs(workspace: Workspace, copy: Workspace) -> None:
    """From the project's own copies where they fit, so that a commit needs no network."""
    for pin in read_pins(copy):
        if copies.state_of(workspace, pin) == copies.INSTALLED:
            files = read_copy(copies.folder_of(workspace, pin.name), pin)
        else:
            files = fetch_pinned(workspace, pin)
        copies.install(copy, pin, files)


@contextmanager
def _without_repository_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in REPOSITORY_VARIABLES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)
