"""What a checkout may reach by itself, and which of its files are the user's own. See docs/security.md."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.approvals import Approvals, Request
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.git import Git
from agnostic_ai.base.state_files import was_synced_here
from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, SOURCE, Workspace, enters_git

# These are the reasons why a path is off limits. Each completes "which ...".
OUTSIDE = "is outside the project"
IN_GIT = "is git's own"
PERSONAL = "is personal"
IGNORED = "git ignores"


class Boundary:
    def __init__(self, workspace: Workspace, git: Git | None = None) -> None:
        self.workspace = workspace
        self._git = git

    @cached_property
    def git(self) -> Git:
        return self._git or Git(self.workspace.root)

    @cached_property
    def approvals(self) -> Approvals:
        return Approvals(self.workspace)

    def grants(self, request: Request) -> bool:
        return self.workspace.is_global or self.approvals.grants(request)

    def require(self, request: Request, file: str = "") -> None:
        if not self.grants(request):
            raise InputError(request.refusal(file))

    @cached_property
    def is_in_git(self) -> bool:
        """Whether git can say what came with the project. It cannot for a folder that was unpacked in a repository."""
        return self.git.top == self.workspace.root or bool(self.git.tracked)

    def is_tracked(self, path: Path) -> bool:
        """Whether git tracks the path or a link on the way to it, in any letter case."""
        relative = path.relative_to(self.workspace.root)
        return any(part.as_posix().casefold() in self._tracked for part in (relative, *relative.parents))

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset(path.casefold() for path in self.git.tracked)

    def is_own(self, path: Path) -> bool:
        """Whether the user made this file. Where git cannot say, files count once the user has run sync here."""
        if self.workspace.is_global:
            return True
        if self.is_in_git:
            return not self.is_tracked(path)
        return was_synced_here(self.workspace)

    @property
    def local_manifest(self) -> Path:
        names = self.workspace.local_manifests
        return next(filter(inputs.lexists, names), names[0])

    @cached_property
    def has_own_local_manifest(self) -> bool:
        return self.is_own(self.local_manifest)

    def reason_against(self, real: Path) -> str:
        return self.off_limits([real]).get(real, "")

    def off_limits(self, paths: Iterable[Path]) -> dict[Path, str]:
        """The real paths that the checkout may not read or write by itself, each with the reason."""
        reasons, inside = {}, {}
        for path in paths:
            if reason := self._reason_by_place(path):
                reasons[path] = reason
            elif path != self._top:
                inside[path.relative_to(self._top).as_posix()] = path
        return reasons | {inside[name]: IGNORED for name in self._ignored(list(inside))}

    def _reason_by_place(self, path: Path) -> str:
        if not path.is_relative_to(self._top):
            return OUTSIDE
        name = path.relative_to(self._top).as_posix()
        if enters_git(name) or self.git.holds(path):
            return IN_GIT
        is_local = f"/{SOURCE}/local/" in f"/{name.casefold()}/" or path.is_relative_to(self._real_source / "local")
        if is_local or path.name.casefold() in LOCAL_MANIFEST_NAMES:
            return PERSONAL
        return ""

    @cached_property
    def _top(self) -> Path:
        """The top of the repository. One that holds the whole home is no part of a project that lies in it."""
        top = self.git.top
        if top is None or Path(inputs.real_path(Path.home())).is_relative_to(top):
            return self.workspace.root
        return top

    @cached_property
    def _real_source(self) -> Path:
        return Path(inputs.real_path(self.workspace.source))

    def _ignored(self, names: list[str]) -> Iterable[str]:
        if not names:
            return ()
        if self.git.top:
            return Git(self._top).ignored(names)
        from pathspec import GitIgnoreSpec

        # Outside a repository, the project's ignore file still says what is private.
        lines, file = [".env", ".env.local"], self._top / ".gitignore"
        if inputs.is_file(file):
            lines = [*(read_bytes(file) or b"").decode(errors="replace").splitlines(), *lines]
        try:
            return list(filter(GitIgnoreSpec.from_lines(lines).match_file, names))
        except ValueError:  # The file has a line that is no pattern, so nothing can be shown to be public.
            return names

    def is_plain(self, path: Path, real: Path) -> bool:
        """Whether the path is in the source folder and passes through no link that needs a look."""
        source = self.workspace.source
        if not path.is_relative_to(source) or real != self._real_source / path.relative_to(source):
            return False
        return self._is_source_in_bounds

    @cached_property
    def _is_source_in_bounds(self) -> bool:
        source = self.workspace.source
        return self._real_source == source or not self.reason_against_link(source, self._real_source)

    def reason_against_link(self, path: Path, real: Path) -> str:
        """Why the path may not be followed to `real`. A link that only this user has may lead to a private file."""
        if not real.is_relative_to(self.workspace.root):
            return OUTSIDE
        reason = self.reason_against(real)
        if reason in (PERSONAL, IGNORED) and self._has_only_private_links(path):
            return ""
        return reason

    def _has_only_private_links(self, path: Path) -> bool:
        root = self.workspace.root
        links = [part for part in (path, *path.parents) if root in part.parents and inputs.is_link(part)]
        if not links or not all(map(self.is_own, links)):
            return False
        return len(self.off_limits(links)) == len(links)

    def may_follow(self, path: Path) -> bool:
        """Whether a file that comes with the checkout, such as a fact, may be read and written where it leads."""
        real = Path(inputs.real_path(path))
        return self.is_plain(path, real) or not self.reason_against_link(path, real)

    def read_request(self, subject: str, real: Path, reason: str) -> Request:
        label = self.workspace.label(real)
        return Request(subject, label, f"reads {label}, which {reason}")
