"""The one way to git. Outside a repository every answer is empty. Inside one, a git that fails is an error."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.git_defaults import DEFAULT_SETTINGS, default_environment

if TYPE_CHECKING:
    from subprocess import Popen

# These commands answer "no" or "nothing found" with exit status 1.
_ANSWER_WITH_ONE = ("check-ignore", "config", "grep", "rev-parse", "show-ref", "symbolic-ref")
# These commands read neither a file's content nor an object that a partial clone would have to fetch.
_READ_NO_CONTENT = ("check-ignore", "config", "for-each-ref", "init", "ls-files", "rev-parse", "symbolic-ref")
# An unpacked archive brings its own `.git/config`, and a clone can hold a bare repository as ordinary files.
_SAFE_SETTINGS = {
    "core.fsmonitor": "",
    "core.hooksPath": os.devnull,
    "log.showSignature": "false",
    "safe.bareRepository": "explicit",
}
_SAFE_OPTIONS = {
    "diff": ("--ignore-submodules=dirty", "--no-ext-diff", "--no-textconv"),
    "log": ("--no-ext-diff", "--no-textconv"),
    "show": ("--no-ext-diff", "--no-textconv"),
    "status": ("--ignore-submodules=dirty",),
}
_PROGRAM_KEYS = (
    r"^(filter\..*\.(clean|smudge|process)|core\.(sshcommand|gitproxy|askpass|alternaterefscommand)"
    r"|credential\.(.*\.)?helper|remote\..*\.uploadpack)$"
)
_SAFE_PROTOCOLS = "file:git:http:https:ssh"
# Git sets these for its hooks. They name the user's repository, and would turn a command for another one on it.
REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
)
PLAIN, EXECUTABLE = "100644", "100755"  # A regular file has one of these modes.
_SUBMODULE_MODE = "160000"


class GitError(InputError):
    """Git is missing or gave no answer."""

    def __init__(self, command: str, cause: str, remedy: str) -> None:
        super().__init__(Problem(f"`git {command}` failed: {cause}", remedy))
        self.cause = cause


class Git:
    """Paths are relative to `folder`, which may lie below the top of the worktree."""

    def __init__(
        self, folder: Path, *, is_another: bool = False, runs_filters: bool = False, keeps_preferences: bool = False
    ) -> None:
        self.folder = folder
        self.is_another = is_another  # This is a submodule or a temporary repository, not the project's.
        self.runs_filters = runs_filters  # Whether the user has approved the filters in the repository's own config.
        self.keeps_preferences = keeps_preferences  # The answer is to be the one that the user's own command would get.

    @cached_property
    def top(self) -> Path | None:
        found = next(filter(is_worktree, (self.folder, *self.folder.parents)), None)
        inputs.note(("worktree", str(self.folder)), found)
        return found

    @property
    def prefix(self) -> str:
        """The way from the top of the worktree to the folder: empty, or ending in a slash."""
        if self.top in (None, self.folder):
            return ""
        return self.folder.relative_to(str(self.top)).as_posix() + "/"

    @cached_property
    def git_dir(self) -> Path | None:
        """This worktree's own git folder. It is found without a process, so hooks may ask."""
        if self.top is None:
            return None
        marker = self.top / ".git"
        if inputs.is_dir(marker):
            return marker
        inputs.name_file(marker)
        return (self.top / marker.read_text("utf-8", "replace").removeprefix("gitdir:").strip()).resolve()

    @cached_property
    def common_dir(self) -> Path | None:
        """The git folder that all worktrees share."""
        if self.git_dir is None or not inputs.is_file(self.git_dir / "commondir"):
            return self.git_dir
        inputs.name_file(self.git_dir / "commondir")
        return (self.git_dir / (self.git_dir / "commondir").read_text("utf-8", "replace").strip()).resolve()

    @property
    def is_linked_worktree(self) -> bool:
        """Whether `git worktree add` made this worktree. It is found without a process."""
        return self.git_dir != self.common_dir

    @cached_property
    def has_linked_worktrees(self) -> bool:
        """Whether the repository has any on record. It is found without a process."""
        return self.common_dir is not None and inputs.is_dir(self.common_dir / "worktrees")

    @property
    def main_worktree(self) -> Path | None:
        """The top that the shared config names, as a submodule's does. It is found without a process."""
        if self.common_dir is None:
            return None
        config, _ = inputs.read_file(self.common_dir / "config") or (b"", 0)
        for line in os.fsdecode(config).splitlines():
            key, _, value = line.partition("=")
            if key.strip() == "worktree":
                return Path(inputs.real_path(self.common_dir / value.strip().strip('"')))
        return None

    def worktrees(self) -> list[Path]:
        """The top of each worktree that git has on record, the main one first."""
        lines = self._worktree_listing()
        return [Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")]

    @property
    def is_of_bare_repository(self) -> bool:
        """Whether the repository has no main worktree, but only linked ones."""
        return "bare" in self._worktree_listing()

    def _worktree_listing(self) -> list[str]:
        return os.fsdecode(self.run("worktree", "list", "--porcelain")).split("\n")

    def holds(self, real: Path) -> bool:
        """Whether the path lies in the git folder, whatever that is called. A bare one may hold the worktree too."""
        folders = filter(None, (self.git_dir, self.common_dir))
        return any(real.is_relative_to(folder) and not self.folder.is_relative_to(folder) for folder in folders)

    @property
    def is_shallow(self) -> bool:
        return self.common_dir is not None and inputs.is_file(self.common_dir / "shallow")

    @property
    def has_commits(self) -> bool:
        return bool(self.run("rev-parse", "--quiet", "--verify", "HEAD"))

    @property
    def object_hash(self) -> str:
        return self.run("rev-parse", "--show-object-format").decode().strip()

    @property
    def has_reftable(self) -> bool:
        """Whether branches and their logs are kept in a table, where only git can read them."""
        return self.common_dir is not None and inputs.is_dir(self.common_dir / "reftable")

    @property
    def branch(self) -> str:
        """The branch that is checked out, if any. It is read from git's file where that has it, so hooks may ask."""
        if self.git_dir is None:
            return ""
        if self.has_reftable:
            head = self.run("symbolic-ref", "--quiet", "HEAD")
        else:
            head, _ = inputs.read_file(self.git_dir / "HEAD") or (b"", 0)
        return head.decode(errors="replace").strip().partition("refs/heads/")[2]

    def init(self, *options: str) -> None:
        """Make the folder an empty repository."""
        self.top = self.folder
        self.run("init", "--quiet", "--template=", *options)

    def run(
        self,
        *arguments: str,
        stdin: bytes = b"",
        variables: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """The command's output. A branch with no commits has an empty log. Any other failure raises GitError."""
        if self.top is None:
            return b""
        start = partial(self._start, arguments, stdin, variables, timeout)
        if variables or not inputs.is_git_question(arguments):
            inputs.give_up()
            return start()
        repository = "another" if self.is_another else "own"
        return inputs.git_output(("git", str(self.folder), repository, os.fsdecode(stdin), *arguments), start)

    def begin(self, *arguments: str) -> Popen[bytes]:
        """Start a command that only reads, and leave it to the caller to collect the output and judge the status."""
        from subprocess import DEVNULL, PIPE, Popen

        inputs.give_up()
        environment = self._environment(arguments[_position_of_command(arguments)])
        return Popen(_words(arguments), cwd=self.folder, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)

    def _start(
        self, arguments: Sequence[str], stdin: bytes, variables: Mapping[str, str] | None, timeout: float | None
    ) -> bytes:
        import subprocess

        name = arguments[_position_of_command(arguments)]
        environment = self._environment(name) | dict(variables or {})
        try:
            done = subprocess.run(
                _words(arguments),
                cwd=self.folder,
                env=environment,
                input=stdin,
                capture_output=True,
                timeout=timeout,
                # Where git may not ask for a password, ssh must have no terminal to ask on either.
                start_new_session=name in ("clone", "fetch") and environment.get("GIT_TERMINAL_PROMPT") == "0",
            )
        except FileNotFoundError:
            raise GitError(name, "git is not on PATH", "install git") from None
        except OSError as error:
            raise GitError(name, f"git cannot be started ({error.strerror})", "install git again") from None
        except subprocess.TimeoutExpired:
            raise GitError(name, f"no answer in {timeout} seconds", "check the network") from None
        if done.returncode == 0 or (done.returncode == 1 and name in _ANSWER_WITH_ONE):
            return done.stdout
        if self._is_hollow():
            return b""
        if name == "log" and not self.has_commits:
            return b""
        cause = " ".join(done.stderr.decode(errors="replace").removeprefix("fatal: ").split())
        cause = "".join(filter(str.isprintable, cause))  # A remote's words may hold control characters.
        raise GitError(name, cause or f"exit status {done.returncode}", "make git work here, then run this again")

    def _is_hollow(self) -> bool:
        """Whether `.git` is a folder with neither objects nor an index, and no repository lies above it."""
        assert self.top
        marker = self.top / ".git"
        if not marker.is_dir() or not {"objects", "index", "commondir"}.isdisjoint(os.listdir(marker)):
            return False
        return not any(map(is_worktree, self.top.parents))

    def _environment(self, command: str) -> dict[str, str]:
        """The variables under which git answers in its default form, and runs no program of the repository's config."""
        environment = default_environment(command)
        if self.is_another:
            for name in REPOSITORY_VARIABLES:
                environment.pop(name, None)
        environment.setdefault("GIT_ALLOW_PROTOCOL", _SAFE_PROTOCOLS)
        settings = dict(_SAFE_SETTINGS)
        if not self.keeps_preferences:
            settings |= DEFAULT_SETTINGS
        if command not in _READ_NO_CONTENT:
            for key in self.own_programs:
                if not key.startswith("filter."):
                    environment["GIT_ALLOW_PROTOCOL"] = "none"
                elif not self.runs_filters:
                    settings[key] = ""
                    settings[key.rpartition(".")[0] + ".required"] = "false"
        # This is the form in which git hands `-c` to its children. Unlike `-c`, it takes a key with `=` in it.
        pairs = [f"{_quoted(key)}={_quoted(value)}" for key, value in settings.items()]
        environment["GIT_CONFIG_PARAMETERS"] = " ".join([environment.get("GIT_CONFIG_PARAMETERS", ""), *pairs]).strip()
        return environment

    @cached_property
    def own_programs(self) -> dict[str, str]:
        """The filters and transport programs in the repository's own config, by key. The user's config is not here."""
        fields = os.fsdecode(self.run("config", "-z", "--show-scope", "--get-regexp", _PROGRAM_KEYS)).split("\0")
        programs = {}
        for scope, entry in zip(fields[0::2], fields[1::2], strict=False):
            if scope in ("local", "worktree"):
                key, _, value = entry.partition("\n")
                programs[key] = value
        return programs

    @cached_property
    def tracked(self) -> frozenset[str]:
        """The files that this repository or one of its submodules tracks."""
        paths = _paths(self.run("ls-files", "-z"))
        if self.top is None or not inputs.exists(self.top / ".gitmodules"):
            return paths
        for name in self.submodules:
            if is_worktree(self.folder / name):
                paths |= {f"{name}/{path}" for path in Git(self.folder / name, is_another=True).tracked}
        return paths

    @cached_property
    def submodules(self) -> frozenset[str]:
        entries = _paths(self.run("ls-files", "-z", "--stage"))
        return frozenset(entry.partition("\t")[2] for entry in entries if entry.startswith(_SUBMODULE_MODE))

    @cached_property
    def unmerged(self) -> frozenset[str]:
        return frozenset(line.partition("\t")[2] for line in _paths(self.run("ls-files", "-z", "--unmerged")))

    def ignored(self, paths: Iterable[str]) -> frozenset[str]:
        """The paths that git ignores. A path through a link or into a submodule is judged where it really lies."""
        asked = list(paths)
        try:
            return self._ignored_here(asked)
        except GitError:  # Git refuses the whole question when one path is such a path.
            return frozenset(self._ignored_anywhere(asked))

    def _ignored_here(self, paths: Sequence[str]) -> frozenset[str]:
        if not paths:
            return frozenset()
        request = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
        answer = self.run("check-ignore", "-z", "--stdin", stdin=request)
        return frozenset(path.removeprefix("./") for path in _paths(answer))

    def _ignored_anywhere(self, paths: Sequence[str]) -> Iterator[str]:
        by_repository: dict[str, list[tuple[str, str]]] = {}
        for path in paths:
            folder, _, name = path.rpartition("/")
            real = Path(os.path.realpath(self.folder / folder), name)
            if not real.is_relative_to(self.folder.resolve()):
                continue
            inner = real.relative_to(self.folder.resolve()).as_posix()
            holder = next((name for name in self.submodules if inner.startswith(f"{name}/")), "")
            by_repository.setdefault(holder, []).append((path, inner.removeprefix(f"{holder}/")))
        for holder, pairs in by_repository.items():
            inner_paths = [inner for _, inner in pairs]
            if not holder:
                found = self._ignored_here(inner_paths)
            elif is_worktree(self.folder / holder):
                found = Git(self.folder / holder, is_another=True).ignored(inner_paths)
            else:
                continue
            yield from (path for path, inner in pairs if inner in found)

    def committed(self, paths: Iterable[str]) -> dict[str, bytes]:
        """HEAD's copy of each path that it has."""
        return {path: data for (_, path), data in self.copies(("HEAD", path) for path in paths).items()}

    def copies(self, versions: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
        """The content of each revision and path that exists."""
        asked = [(revision, path) for revision, path in versions if "\n" not in path]
        if not asked:
            return {}
        request = b"".join(os.fsencode(f"{revision}:{self.prefix}{path}\n") for revision, path in asked)
        answer = self.run("cat-file", "--batch", stdin=request)
        copies, position = {}, 0
        for version in asked:
            end = answer.find(b"\n", position)
            if end < 0:
                break
            *_, kind, size = answer[position:end].split(b" ")
            position = end + 1
            if size.isdigit():
                if kind == b"blob":
                    copies[version] = answer[position : position + int(size)]
                position += int(size) + 1
        return copies


def is_worktree(folder: Path) -> bool:
    """Whether the folder is the top of a worktree. Sandboxes leave an empty `.git` folder, which is no repository."""
    marker = folder / ".git"
    if not os.path.isdir(marker):
        return os.path.exists(marker)
    return os.path.exists(marker / "HEAD") or not os.access(marker, os.R_OK) or bool(os.listdir(marker))


def _words(arguments: Sequence[str]) -> list[str]:
    """The whole command line, with the options that keep the repository from running a program."""
    from agnostic_ai.base.programs import to_start

    position = _position_of_command(arguments)
    options = _SAFE_OPTIONS.get(arguments[position], ())
    return [to_start("git"), "--no-optional-locks", *arguments[: position + 1], *options, *arguments[position + 1 :]]


def _position_of_command(arguments: Sequence[str]) -> int:
    position = 0
    while arguments[position].startswith("-"):
        if arguments[position] in ("-c", "-C"):
            position += 1
        position += 1
    return position


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def _paths(output: bytes) -> frozenset[str]:
    return frozenset(os.fsdecode(output).split("\0")) - {""}
