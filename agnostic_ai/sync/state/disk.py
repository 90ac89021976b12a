"""The tree as it is now, and the bounds that no write may cross."""

import os
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.file_names import DOWNLOAD_IT, NOT_DOWNLOADED, placeholder_of
from agnostic_ai.base.git import Git
from agnostic_ai.base.git_index import GitIndex
from agnostic_ai.base.litter import names_in
from agnostic_ai.base.workspace import MANIFEST_NAMES, Workspace, enters_git
from agnostic_ai.model.outputs import LINK_MODE, OnDisk
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.migration.marks import GO_STATE_FILES
from agnostic_ai.sync.state.search import files_below


class _WayUp(NamedTuple):
    folder: str  # This is the nearest folder that exists.
    blockers: tuple[str, ...]  # These files stand on the way, where folders would have to be made.


class Disk:
    """Paths are as in outputs: from the project root, or absolute for `--global`."""

    def __init__(self, workspace: Workspace, sources: Iterable[str] = ()) -> None:
        self.workspace = workspace
        self.git = Git(workspace.root)
        self.index = GitIndex(self.git, is_used=not workspace.is_global)
        self._root = _posix(inputs.real_path(workspace.root)).rstrip("/") + "/"
        source, state = (_posix(inputs.real_path(folder)) for folder in (workspace.source, workspace.state))
        self._no_source = (f"{state}/context/", *(f"{source}/{name}/" for name in GO_STATE_FILES))
        own = [workspace.source, *workspace.manifests, *workspace.local_manifests]
        self._sources = tuple(_posix(path) + "/" for path in (*sources, *map(inputs.real_path, own)))
        self._folders: dict[str, str] = {}
        self._links_to: dict[str, list[str]] = {}
        self._followed: dict[str, str] = {}
        self._kinds: dict[str, str] = {}  # The keys are full paths.
        self._not_found: set[str] = set()  # Nothing is at these full paths, or beneath them.
        self._ways_up: dict[str, _WayUp] = {}
        self._searched_names: set[str] = set()
        self._found_below: list[str] = []
        self._files: dict[str, OnDisk | None] = {}
        self.conflicted: dict[str, OnDisk] = {}  # These files really hold conflict markers, which `read` leaves out.
        self.own_links: frozenset[str] = frozenset()

    def claim_links(self, recorded: Iterable[str]) -> None:
        """Treat each link to a folder that sync made as a file, with nothing beneath it."""
        links = [path for path in recorded if self._is_link(self.locate(path))]
        self.own_links = frozenset(
            path
            for path in links
            if not inputs.is_file(self.locate(path)) and self.follow(os.path.dirname(path)) == os.path.dirname(path)
        )

    def own_link_at(self, path: str) -> str | None:
        """The link of sync's own that is at the path, or above it."""
        while self.own_links and path.strip("/"):
            if path in self.own_links:
                return path
            path = path.rpartition("/")[0]
        return None

    @property
    def asked(self) -> list[str]:
        """The paths that were read, whether or not a file was there."""
        return list(self._files)

    def show_instead(self, path: str, resolved: bytes) -> None:
        found = self.read(path)
        assert found
        self.conflicted[path] = found
        self._files[path] = found._replace(data=resolved)

    def label(self, path: str) -> str:
        if not self.workspace.is_global:
            return path
        if path.startswith(self._root):
            return "~/" + path.removeprefix(self._root)
        return self.workspace.label(path)

    def labels_for(self, typed: str) -> list[str]:
        """What a person may mean by a path: from the working folder, else from the root; as named, else as linked."""
        typed = os.path.expanduser(typed)
        named = [os.path.abspath(typed), os.path.normpath(os.path.join(self._root, typed))]
        labels = []
        for path in map(_posix, (*named, *map(os.path.realpath, named))):
            if not path.startswith(self._root):
                labels.append(path)
            elif self.workspace.is_global:
                labels.append(self.label(path))
            else:
                labels.append(path.removeprefix(self._root))
        return list(dict.fromkeys(labels))

    def locate(self, path: str) -> str:
        if path == GIT_EXCLUDE and self.git.common_dir:
            return os.path.join(self.git.common_dir, "info", "exclude")
        if path[:1] in "/\\" or path[1:2] == ":":
            return os.path.join(self._root, path)
        return self._root + path  # The general join is slow, and this is called for every output.

    def follow(self, path: str) -> str:
        """The path with every link followed. It is absolute if it leaves the project."""
        if self.own_link_at(path):
            return path
        if path not in self._followed:
            real = self._followed[path] = self._follow_afresh(path)
            if real != path:
                self._links_to.setdefault(real, []).append(path)
        return self._followed[path]

    def other_names(self, real: str) -> Iterator[str]:
        """The paths that lead here through a link which this run has followed."""
        for target, links in self._links_to.items():
            if f"{real}/".startswith(f"{target}/"):
                yield from (link + real.removeprefix(target) for link in links)

    def _follow_afresh(self, path: str) -> str:
        folder, name = os.path.split(path)
        real = self._real_folder(folder) + name
        if name in ("", ".", "..") or self._is_link(real):
            real = _posix(inputs.real_path(real))
        if self.workspace.is_global:
            return real
        return real.removeprefix(self._root)

    def _is_link(self, full: str) -> bool:
        return self._kind(full).startswith(inputs.LINK_TO)

    def _kind(self, full: str) -> str:
        if full not in self._kinds:
            self._kinds[full] = self._find_kind(full)
        return self._kinds[full]

    def _find_kind(self, full: str) -> str:
        """The system is not asked about a path beneath one that it did not find, as most of a first sync's are."""
        if _parent(full) in self._not_found:
            self._not_found.add(full)
            inputs.note(("kind", full), inputs.ABSENT)
            return inputs.ABSENT
        kind = inputs.kind(full)
        if kind == inputs.ABSENT and _is_not_found(full):
            self._not_found.add(full)
        return kind

    def _real_folder(self, folder: str) -> str:
        """Ends in a slash. It comes from the parent's answer, since `realpath` would look at every folder again."""
        if folder not in self._folders:
            # On Windows a junction is no link, so only `realpath` sees through it.
            if os.path.dirname(folder) == folder or os.name == "nt":
                real = inputs.real_path(self.locate(folder))
                if os.path.normcase(real) == os.path.normcase(self.locate(folder)):
                    real = self.locate(folder)  # Windows answers in the disk's case, which would hide a rename.
            else:
                real = os.path.join(self._root, self.follow(folder))
            self._folders[folder] = _posix(real).rstrip("/") + "/"
        return self._folders[folder]

    def writable(self, path: str) -> str:
        """The real path of an output, if it may be written."""
        if path == GIT_EXCLUDE:
            return path
        real = self.follow(path)
        if not self.workspace.is_global and (os.path.isabs(real) or enters_git(real) or self._is_in_git_folder(real)):
            remedy = "replace the link with a file or folder, or list the path in `sync.unmanaged`"
            raise bad_input(f"leads to {real}, outside the project's own files", remedy, path)
        full = _posix(self.locate(real)) + "/"
        if full.startswith(self._sources) and not full.startswith(self._no_source):
            remedy = "remove the link or the `outputs` path that leads there"
            raise bad_input(f"writing this would change the source at {self.label(real)}", remedy, self.label(path))
        return real

    def _is_in_git_folder(self, real: str) -> bool:
        """A separate git folder may lie in the project under any name."""
        has_usual_name = self.git.common_dir is None or self.git.common_dir.name == ".git"
        return not has_usual_name and self.git.holds(self.workspace.root / real)

    def links_in(self, folder: str) -> list[str]:
        """The paths of the links that lie directly in the folder."""
        if not inputs.is_dir(self.locate(folder)):
            return []
        return sorted(f"{folder}/{entry.name}" for entry in inputs.scan(self.locate(folder)) if entry.is_symlink())

    def files_named(self, names: Collection[str]) -> list[str]:
        """The files of these names in the project's subfolders, leaving out hidden and ignored ones."""
        if not self._searched_names.issuperset(names):
            # The search visits every folder, so it also collects the manifests that a check asks for next.
            self._searched_names.update(names, MANIFEST_NAMES)
            self._found_below = files_below(self.git, sorted(self._searched_names))
        return [path for path in self._found_below if f"/{path}".endswith(tuple(f"/{name}" for name in names))]

    def would_search_find(self, path: str) -> bool:
        """Whether a file at the path would be among those that `files_named` has searched for."""
        folder, _, name = path.rpartition("/")
        return bool(folder) and name in self._searched_names

    def read(self, path: str) -> OnDisk | None:
        """The regular file there, if there is one."""
        if path not in self._files:
            self._files[path] = self._first_read(path)
        return self._files[path]

    def assume(self, path: str, data: bytes) -> None:
        """Make `read` give these bytes for a file that is there. The disk does not change."""
        if found := self.read(path):
            self._files[path] = found._replace(data=data)

    def _first_read(self, path: str) -> OnDisk | None:
        full = self.locate(path)
        if _parent(full) in self._not_found:
            inputs.note(("file", full), None)
            return None
        return self.read_afresh(path)

    def read_afresh(self, path: str) -> OnDisk | None:
        link = self.own_link_at(path)
        if link and link != path:
            return None
        try:
            if link:
                return OnDisk(os.fsencode(_posix(inputs.read_link(self.locate(path)))), LINK_MODE)
            found = inputs.read_file(self.locate(path))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise bad_input(f"cannot be read ({error.strerror})", "check it", self.label(path)) from None
        if found is None:
            return None
        return OnDisk(*found)

    def check_downloaded(self, path: str) -> None:
        """Stop if a file that seems absent is in iCloud, since a new one would be in conflict with it."""
        folder, name = os.path.split(self.locate(path))
        if os.path.lexists(os.path.join(folder, placeholder_of(name))):
            raise bad_input(NOT_DOWNLOADED, DOWNLOAD_IT, self.label(path))

    def check_room(self, path: str, going: set[str]) -> None:
        """Stop if something that is not being removed stands where this new file or its folders must go."""
        if link := self.own_link_at(path):
            if link not in going:
                raise bad_input("sync needs a folder here, but this is a link", "remove it", self.label(link))
            return
        full = self.locate(path)
        if self._kind(full) != inputs.ABSENT:
            inside = list(_files_in(full))
            if not inside or not {self.follow(file) for file in inside} <= going:
                raise bad_input("sync must write a file here, but this is not one", "move it away", self.label(path))
            return
        for blocker in self._way_up(_parent(path)).blockers:
            if blocker not in going:
                remedy = "`import` it if a harness reads it; else move it away, or choose another path under `outputs`"
                raise bad_input("sync needs a folder here, but this is a file", remedy, self.label(blocker))

    def nearest_folder(self, path: str) -> str:
        """The nearest folder above the path that exists. It is empty for the project root."""
        return self._way_up(_parent(path)).folder

    def _way_up(self, folder: str) -> _WayUp:
        if folder not in self._ways_up:
            self._ways_up[folder] = self._find_way_up(folder)
        return self._ways_up[folder]

    def _find_way_up(self, folder: str) -> _WayUp:
        if not folder:
            return _WayUp("", ())
        kind = self._kind(self.locate(folder))
        if kind.endswith(inputs.FOLDER):
            return _WayUp(folder, ())
        above = self._way_up(_parent(folder))
        if kind == inputs.ABSENT:
            return above
        return _WayUp(above.folder, (folder, *above.blockers))


def _files_in(top: str) -> Iterator[str]:
    """The files that would keep the folder from being removed."""
    for folder, folders, _ in os.walk(top):
        yield from (os.path.join(folder, name) for name in names_in(folder) if name not in folders)


def _is_not_found(path: str) -> bool:
    """A path that cannot be reached has the kind of an absent one too, but a read beneath it must still fail."""
    try:
        os.lstat(path)
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError)
    return False


def _parent(path: str) -> str:
    return path.rpartition("/")[0]


def _posix(path: str) -> str:
    return path.replace(os.sep, "/")
