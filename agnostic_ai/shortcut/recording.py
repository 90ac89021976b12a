"""Notes what a full run reads, at the level of the interpreter, so that there is no list of inputs to keep up.

Python's audit events report opened files, listed folders, and every kind of change. What they leave out (`stat`,
`readlink`, `access`, variables, git's answers) is wrapped. Anything that cannot be asked again ends the recording.
The one blind spot is `os.DirEntry.stat`: use `os.stat` in the pipeline.
"""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import groupby
from typing import Any

from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import find_project, home_workspace
from agnostic_ai.shortcut.questions import ask, digest, failure
from agnostic_ai.shortcut.store import last_written, write_record

Question = tuple[Any, ...]

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_EFFECTS = ("os.", "subprocess.", "socket.", "sqlite3.", "ctypes.", "builtins.input")
_LEDGER = "ledger.json"
_LOOKING = {"--check", "--dry-run", "--plan", "--diff"}


def run_recorded(name: str, arguments: list[str], run: Callable[[], int]) -> int:
    try:
        workspace = home_workspace() if {"--global", "--scope=user", "user"} & {*arguments} else find_project()
        ledger = workspace and str(workspace.state / _LEDGER)
        synced = ledger and os.lstat(ledger)
    except (OSError, RuntimeError):
        synced = None
    if not ledger or not synced:  # sync has never run here
        return run()
    # The first question is one that no copy or checkout can answer alike, and that any sync which writes will change.
    origin = {("status", ledger, False, "st_ino", "st_ctime_ns"): [synced.st_ino, synced.st_ctime_ns]}
    recorder = _Recorder(None if _LOOKING & {*arguments} else max(synced.st_ctime_ns, last_written(name)))
    try:
        status = run()
    finally:
        is_whole = recorder.stop()
    with suppress(OSError, ValueError):  # without a record the next run is only slower
        is_repeatable = is_whole and status in (0, 1)
        write_record(name, (origin | recorder.answers(), recorder.printed(), status) if is_repeatable else None)
    return status


class _Status:
    """A `stat` result that notes which fields are looked at, so that a mere `touch` changes no answer."""

    def __init__(self, real: os.stat_result, seen: set[str]) -> None:
        self._real = real
        self._seen = seen

    def __getattr__(self, field: str) -> Any:
        self._seen.add(field)
        return getattr(self._real, field)


class _Recorder:
    def __init__(self, wary_after: int | None) -> None:
        """A file that changed after that time suggests that the run will write, so recording it would be wasted."""
        self.wary_after = wary_after
        self.is_on = True
        self.is_busy = False  # the system calls now under way are the recorder's own, or git's
        self.asked: dict[Question, Any] = {}
        self.fields: dict[Question, set[str]] = {}
        self.writes: list[tuple[str, str]] = []
        self.patches = ExitStack()
        self.wrap(os, "stat", self.status)
        self.wrap(os, "lstat", partial(self.status, follow_symlinks=False, is_lstat=True))
        self.wrap(os, "readlink", partial(self.plain, "readlink"))
        self.wrap(os, "access", partial(self.plain, "access"))
        self.wrap(type(os.environ), "__getitem__", self.variable)
        self.wrap(type(os.environ), "__iter__", self.all_variables)
        self.wrap(Git, "run", self.git)
        for name in ("stdout", "stderr"):
            self.wrap(getattr(sys, name), "write", partial(self.write, name))
        sys.addaudithook(lambda event, arguments: self.audit(event, arguments) if self.is_on else None)

    def stop(self) -> bool:
        """Whether the recording ran until now."""
        was_on, self.is_on = self.is_on, False
        self.patches.close()
        return was_on

    def wrap(self, owner: Any, name: str, watcher: Callable[..., Any]) -> None:
        real = getattr(owner, name)

        def wrapper(*arguments: Any, **options: Any) -> Any:
            if self.is_busy or not self.is_on:
                return real(*arguments, **options)
            return watcher(real, *arguments, **options)

        setattr(owner, name, wrapper)
        self.patches.callback(setattr, owner, name, real)

    def aside(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        self.is_busy = True
        try:
            return function(*arguments, **options)
        finally:
            self.is_busy = False

    def note(self, *question: Any) -> None:
        """Called just before the run asks. The first answer stands, so a later change reads as a change."""
        if question not in self.asked:
            self.asked[question] = self.aside(ask, question)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self.is_busy or not (event == "open" or event.startswith(_EFFECTS)) or event == "os.walk":
            return
        path = arguments[0] if arguments else None
        path = os.fsdecode(path) if isinstance(path, str | bytes | os.PathLike) else None
        if path and "__pycache__" in path.rsplit("/", 2)[-2:]:
            return  # Python's own cache; the modules' sources are noted at the end
        if event == "open" and isinstance(arguments[0], int):
            return  # seen when the descriptor was opened
        if event == "open" and path and not arguments[2] & _WRITING:
            self.note("content", path)
            if isinstance(kind := self.asked["content", path], int) and not stat.S_ISDIR(kind):
                self.stop()  # a pipe or a device
        elif event in ("os.listdir", "os.scandir") and path:
            self.note("listing", path)
        else:
            self.stop()

    def status(self, real: Any, path: Any, *, follow_symlinks: bool = True, is_lstat: bool = False, **rest: Any) -> Any:
        options = rest if is_lstat else rest | {"follow_symlinks": follow_symlinks}
        if isinstance(path, int) or rest.get("dir_fd") is not None:
            self.stop()
            return real(path, **options)
        question = "status", os.fspath(path), follow_symlinks
        try:
            result = real(path, **options)
        except OSError as error:
            self.asked.setdefault(question, failure(error))
            raise
        is_new = self.wary_after and result.st_ctime_ns > self.wary_after and stat.S_ISREG(result.st_mode)
        if is_new and "/local/state/" not in os.fsdecode(path):
            self.stop()
        self.asked.setdefault(question, result)
        return _Status(result, self.fields.setdefault(question, set()))

    def plain(self, kind: str, real: Any, path: Any, *arguments: Any, **options: Any) -> Any:
        if options:
            self.stop()
        else:
            self.note(kind, os.fspath(path), *arguments)
        return real(path, *arguments, **options)

    def variable(self, real: Any, environment: Any, name: Any) -> Any:
        self.note("variable", os.fsdecode(name))
        return real(environment, name)

    def all_variables(self, real: Any, environment: Any) -> Any:
        self.stop()
        return real(environment)

    def git(self, real: Any, git: Git, *arguments: str, **options: Any) -> bytes:
        if git.top is None:
            return b""
        answer: bytes = self.aside(real, git, *arguments, **options)
        self.asked.setdefault(("git", str(git.folder), arguments, tuple(options.items())), digest(answer))
        return answer

    def write(self, stream: str, real: Any, text: str) -> Any:
        self.writes.append((stream, text))
        return real(text)

    def printed(self) -> list[tuple[str, str]]:
        return [(name, "".join(text for _, text in run)) for name, run in groupby(self.writes, lambda w: w[0])]

    def answers(self) -> dict[Question, Any]:
        answers = {}
        for question, answer in self.asked.items():
            if isinstance(answer, os.stat_result):
                fields = sorted(self.fields[question])
                question, answer = (*question, *fields), [getattr(answer, field) for field in fields]
            answers[question] = answer
        for path in _program_files():
            answers.setdefault(("content", path), ask(("content", path)))
        return answers


def _program_files() -> Iterator[str]:
    """Our modules, plugins and libraries. The version of Python stands for its own."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] not in sys.stdlib_module_names and (path := getattr(module, "__file__", None)):
            yield path
