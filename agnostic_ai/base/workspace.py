"""Where the source is, and where the program keeps its own files."""

import os
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input

SOURCE = ".agnostic-ai"
MANIFEST = "agnostic-ai.yaml"
OLD_MANIFEST = "agnostic.config.yaml"
MANIFEST_NAMES = (MANIFEST, "agnostic-ai.yml", OLD_MANIFEST)
LOCAL_MANIFEST_NAMES = ("agnostic-ai.local.yaml", "agnostic-ai.local.yml")


class Workspace(NamedTuple):
    """A project, or the user's home for `--global`."""

    root: Path
    source: Path
    is_global: bool = False
    origin: Path | None = None  # A temporary copy of a commit has the approvals of the project at this root.

    @property
    def manifests(self) -> list[Path]:
        """Every name that the manifest may have, the usual one first."""
        return [(self.source if self.is_global else self.root) / name for name in MANIFEST_NAMES]

    @property
    def local_manifests(self) -> list[Path]:
        if self.is_global:
            return [self.local / name for name in MANIFEST_NAMES]
        return [self.root / name for name in LOCAL_MANIFEST_NAMES]

    @property
    def local(self) -> Path:
        return self.source / "local"

    @property
    def state(self) -> Path:
        """Records about this one worktree."""
        return self.local / "state"

    def label(self, path: Path | str) -> str:
        """A path as messages show it."""
        full = self.root / path
        if not full.is_relative_to(self.root):
            return full.as_posix()
        return ("~/" if self.is_global else "") + full.relative_to(self.root).as_posix()

    def contains(self, path: Path) -> bool:
        """Whether the path stays inside the project, and out of `.git`, once links are followed."""
        real = Path(inputs.real_path(path))
        if not real.is_relative_to(self.root) or enters_git(real.relative_to(self.root).as_posix()):
            return False
        if inputs.is_file(self.root / ".git"):  # The git folder has another name, and may lie in the project.
            from agnostic_ai.base.git import Git

            return not Git(self.root).holds(real)
        return True

    def has_unlinked(self, path: Path) -> bool:
        """Whether a path in the source folder passes through no link there. The home's links are the user's own."""
        if self.is_global:
            return True
        if not path.is_relative_to(self.source):
            return False
        real_source = Path(inputs.real_path(self.source))
        if real_source != self.source and not self.contains(real_source):
            return False
        return Path(inputs.real_path(path)) == real_source / path.relative_to(self.source)

    def private_folder(self, folder: Path) -> Path:
        """Make a folder under `local/`, which ignores itself and is closed to other users."""
        if not self.is_global and not self.contains(folder):
            raise bad_input("a link leads out of the project", "replace it with a folder", self.label(folder))
        if not self.has_unlinked(folder):
            raise bad_input("a link stands where personal files go", "replace it with a folder", self.label(folder))
        self.source.mkdir(parents=True, exist_ok=True)
        self.local.mkdir(mode=0o700, exist_ok=True)
        ignore = self.local / ".gitignore"
        if not os.path.lexists(ignore):
            from agnostic_ai.base.files import write_atomic

            write_atomic(ignore, b"*\n")
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def enters_git(relative: str) -> bool:
    # Case-insensitive file systems, and Windows's trailing dots and short names, all reach the same folder.
    lowered = relative.lower()
    return "git" in lowered and any(part.rstrip(". ") in (".git", "git~1") for part in lowered.split("/"))


def home_workspace() -> Workspace:
    try:
        home = Path.home()
    except RuntimeError:  # A container may run under a user id that the system has no record of.
        raise bad_input("this user has no home folder", "set HOME to a folder, or USERPROFILE on Windows") from None
    source = home / SOURCE
    if moved := os.environ.get("AGNOSTIC_AI_HOME"):
        source = Path(os.path.expanduser(moved)).absolute()
    return Workspace(home, source, is_global=True)


def project_at(root: Path) -> Workspace:
    root = Path(inputs.real_path(root))
    return Workspace(root, root / SOURCE)


def find_project(start: Path | None = None) -> Workspace | None:
    """The nearest project at or above `start`. The home's source is no project."""
    here = (start or Path.cwd()).resolve()
    home_source = Path(inputs.real_path(home_workspace().source))
    for folder in (here, *here.parents):
        if home_source in (folder, folder / SOURCE):
            continue
        if any(inputs.lexists(folder / name) for name in MANIFEST_NAMES):
            return project_at(folder)
    return None


def open_workspace(is_global: bool = False) -> Workspace:
    """The workspace that a command works on."""
    if is_global:
        home = home_workspace()
        if not inputs.is_dir(home.source):
            raise bad_input("there is no home source", "run `agnostic-ai init --global`", home.label(home.source))
        return home
    project = find_project()
    if project is None:
        raise bad_input(f"no {MANIFEST} in this folder or above it", "run `agnostic-ai init`")
    return project
