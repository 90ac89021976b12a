"""The files that a session edited, beside what git says of them now."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.sessions import checkout
from agnostic_ai.sessions.excerpts import line_excerpt, size_of
from agnostic_ai.sessions.work.finding import Finder
from agnostic_ai.sessions.work.other_checkouts import paths_by_checkout
from agnostic_ai.sessions.work.parts import Written, fitting
from agnostic_ai.sessions.work.state import Work

PATH_BYTES = 200
MOST_OTHERS = 30
MOST_CHECKOUTS = 3  # Each costs a `git status`, which a start hook waits for.
_STATES = {"?": "new, untracked", "A": "added", "D": "deleted", "R": "renamed", "U": "in conflict"}


class Files(NamedTuple):
    edited: dict[str, str]  # This maps each path to its state in git, and the newest edit is the last.
    others: dict[str, str]  # These have uncommitted changes too, such as those that a command made.
    git: str = ""  # This sentence is empty outside git, and for a session of another folder.
    checkouts: tuple[str, ...] = ()  # Each says where another worktree, or a nested repository, with edits stands.


def files_of(finder: Finder, work: Work, query: checkout.StatusQuery | None = None) -> Files:
    began_in = work.session.transcript.cwd or str(finder.root)
    if not finder.is_ours(work.session):
        return Files({relative_path(path, began_in, Path(began_in)): "" for path in work.edits}, {})
    paths = [relative_path(_from_folder(path, began_in), began_in, finder.root) for path in work.edits]
    if finder.top is None:
        return Files(dict.fromkeys(paths, ""), {})
    git = Git(finder.root)
    if query is None or query.git.folder != git.folder:  # Git gives paths from the folder that it was asked in.
        query = checkout.StatusQuery(git)
    try:
        status = query.answer()
    except InputError as error:
        return Files(dict.fromkeys(paths, ""), {}, f"The git state is unknown: {error.problems[0].message}.")
    changes = _changes(status)
    edited = {path: _state_of(path, changes) for path in paths}
    others = {path: state for path, state in changes.items() if path not in edited}
    return _with_other_checkouts(Files(edited, others, f"Git is now {_position(git, status)}."), git)


def _with_other_checkouts(files: Files, git: Git) -> Files:
    """A session may edit in another worktree or in a submodule, of which this worktree's status says nothing."""
    edited, others = dict(files.edited), dict(files.others)
    sentences: list[str] = []
    for top, paths in paths_by_checkout(git, list(files.edited)).items():
        edited |= dict.fromkeys(paths, "in another checkout")
        if len(sentences) == MOST_CHECKOUTS:
            continue
        other = Git(top, is_another=True)
        name = relative_path(str(top), "", git.folder)
        try:
            status = checkout.status(other)
        except InputError as error:
            sentences.append(f"{name} has an unknown git state: {error.problems[0].message}.")
            continue
        changes = _changes(status)
        edited |= {path: _state_of(inside, changes) for path, inside in paths.items()}
        edited_there = set(paths.values())
        others |= {f"{name}/{path}": state for path, state in changes.items() if path not in edited_there}
        sentences.append(f"{name} is another checkout, {_position(other, status)}. Run git there for its files.")
    return Files(edited, others, files.git, tuple(sentences))


def _from_folder(path: str, cwd: str) -> str:
    """A path that leaves the session's folder is spelt in full, since the next session may start in another."""
    if os.path.normpath(path).startswith(os.pardir + os.sep):
        return os.path.normpath(os.path.join(cwd, path))
    return path


def _changes(status: checkout.Status) -> dict[str, str]:
    return {line[3:].rpartition(" -> ")[2]: _STATES.get(line.strip()[0], "modified") for line in status.changes}


def _position(git: Git, status: checkout.Status) -> str:
    return f"on {checkout.current_branch(git)} at {status.head[:7] or 'no commit'}"


def relative_path(path: str, cwd: str, root: Path) -> str:
    """A path from the root, or in full if it lies outside."""
    whole = Path(os.path.normpath(os.path.join(cwd, path)))
    if not whole.is_relative_to(root):
        whole = Path(os.path.realpath(whole))
    if whole.is_relative_to(root):
        return whole.relative_to(root).as_posix()
    return path


def written_files(files: Files, room: int) -> Written:
    heading = line_excerpt(files.git, PATH_BYTES)
    newest = list(files.edited.items())[-1 - room // 10 :]
    lines = [line_excerpt(sentence, 2 * PATH_BYTES) for sentence in files.checkouts]
    order = list(range(len(lines)))
    lines += [_line("edited", path, state) for path, state in newest]
    order += reversed(range(len(order), len(lines)))
    lines += [_line("also uncommitted", path, state) for path, state in list(files.others.items())[:MOST_OTHERS]]
    order += range(len(order), len(lines))
    written = fitting(lines, order, room - size_of(heading) - 1, "file")
    listed = [line for line in written.text.splitlines() if line.startswith("- ")]
    missing = len(files.edited) + len(files.others) - len(listed)
    return Written(f"{heading}\n{written.text}".strip(), f"{missing} of the files" if missing else "")


def _line(label: str, path: str, state: str) -> str:
    line = f"- {label}: {line_excerpt(path, PATH_BYTES)}"
    return f"{line} ({state})" if state else line


def _state_of(path: str, changes: dict[str, str]) -> str:
    if os.path.isabs(path):
        return "outside the worktree"
    # Git lists a new folder in place of the files in it.
    names = (path, *(f"{folder.as_posix()}/" for folder in Path(path).parents))
    return next((changes[name] for name in names if name in changes), "no uncommitted change")
