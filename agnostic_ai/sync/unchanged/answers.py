"""Turns a run's inputs into digests, and asks the same questions again."""

from __future__ import annotations

import os
from _blake2 import blake2b  # This is `hashlib.blake2b`, without the milliseconds that hashlib takes to load OpenSSL.

from agnostic_ai.base import inputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from agnostic_ai.base.inputs import Question

_READERS: dict[str, Callable[[str], object]] = {
    "file": inputs.read_file,
    "folder": inputs.scan,
    "inode": inputs.inode,
    "kind": inputs.kind,
    "link": inputs.read_link,
    "real path": inputs.real_path,
    "stamp": inputs.stamp,
    "variable": inputs.variable,
}


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def digests(answers: Mapping[Question, object]) -> dict[Question, str]:
    """The questions to git come last, since they take longest to ask again."""
    paths = _paths_in(answers)
    questions = sorted(answers, key=lambda question: question[0] == "git")
    return {question: _digest(question, answers[question], paths) for question in questions}


def still_hold(stored: Mapping[Question, str]) -> bool:
    paths = _paths_in(stored)
    with inputs.Recording() as now:
        for question, digest in stored.items():
            if question not in now.answers:
                _ask(question)
            if not now.is_complete or _digest(question, now.answers[question], paths) != digest:
                return False
    return True


def _ask(question: Question) -> None:
    """Ask through the same function as the full run did, which notes the answer."""
    kind, subject, *details = question
    if kind in _READERS:
        _READERS[kind](subject)
    else:
        _ask_git(kind, subject, details)


def _ask_git(kind: str, folder: str, details: list[str]) -> None:
    from contextlib import suppress
    from pathlib import Path

    from agnostic_ai.base.git import Git, GitError

    if kind == "worktree":
        inputs.note((kind, folder), Git(Path(folder)).top)
        return
    repository, stdin, *arguments = details
    if inputs.is_git_question(arguments):
        with suppress(GitError):  # A failure is noted as the answer.
            Git(Path(folder), is_another=repository == "another").run(*arguments, stdin=os.fsencode(stdin))


def _paths_in(questions: Iterable[Question]) -> set[str]:
    """The paths that the run looked at. Their case is dropped, since a tracked `claude.md` bears on `CLAUDE.md`."""
    return {question[1].casefold() for question in questions if question[0] in ("file", "kind")}


def _digest(question: Question, answer: object, paths: set[str]) -> str:
    if question[0] in ("kind", "stamp"):  # These answers are shorter than a digest, and hold no secret.
        return str(answer)
    if question[0] == "file" and isinstance(answer, tuple):
        data, mode = answer
        return f"{mode:o} {digest_of(data)}"
    if question[0] == "git" and "ls-files" in question and isinstance(answer, bytes):
        answer = _listed_files(question, answer, paths)
    return digest_of(ascii(answer).encode())


def _listed_files(question: Question, output: bytes, paths: set[str]) -> list[str]:
    """Of the whole index only the paths that the run looked at count, so that an unrelated commit changes nothing."""
    entries = os.fsdecode(output).split("\0")
    if "--" in question:
        return sorted(entries)  # Git lists untracked files first, so a commit changes the order.
    folder = question[1].rstrip("/")
    return [entry for entry in entries if f"{folder}/{_path_in(entry)}".casefold() in paths]


def _path_in(entry: str) -> str:
    """With `--stage` or `--unmerged`, other fields and a tab come before the path."""
    return entry.rpartition("\t")[2]
