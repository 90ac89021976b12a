"""Saves a handoff, with its log entry and the board."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.formats.markdown.blocks import MARKDOWN, defuse
from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.memory.outbox import kept_checkout
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions import board, handoffs, heartbeats, project_log
from agnostic_ai.sessions.checkout import current_branch, head_of
from agnostic_ai.sessions.clock import stamp
from agnostic_ai.sessions.handoffs import DIGITS, FINISHED, FOLDER, FORMAT, HEADER, Handoff
from agnostic_ai.sessions.sections import GOAL, split_sections

BOARD_TITLE = "# Resume board\n\n<!-- Written by `agnostic-ai handoff`, which replaces this block. Format 1 -->"


class Saved(NamedTuple):
    handoff: Handoff
    log_entry: Path


def write(stores: Stores, body: str, tool: str, pivot: str | None) -> Saved:
    """`pivot` is None for an ordinary handoff, and empty for a pivot that gives no reason."""
    git = Git(stores.workspace.root)
    branch, head = kept_checkout() or (current_branch(git), head_of(git))
    tool = tool or heartbeats.tool_at_work(stores)
    with locked(stores.personal_folder(FOLDER)):
        _log_interrupted_handoff(stores)
        handoff = Handoff(_next_path(stores, branch), body, tool, stamp(), branch, head, str(git.folder))
        old_goal = _open_goal(stores, branch)
        if pivot is not None:
            handoff = handoff._replace(pivot=pivot or _change_of_goal(old_goal, handoff.title))
        elif GOAL not in split_sections(body):
            handoff = handoff._replace(goal=old_goal)
        _save(handoff)
        # The handoff came on stdin and exists nowhere else, so it is saved before the views that may fail.
        saved = Problem("the handoff is saved, and the rest is not", file=stores.workspace.label(handoff.path))
        try:
            return _publish(stores, handoff, _board_text(stores), branch)
        except InputError as error:
            raise InputError(*error.problems, saved) from None
        except OSError as error:
            cause = Problem(error.strerror or str(error), "mend that before the next handoff", error.filename or "")
            raise InputError(cause, saved) from None


def finish(stores: Stores, branch: str, tool: str) -> Saved | None:
    """Take a branch off the board. None if it was not on it."""
    git = Git(stores.workspace.root)
    here = current_branch(git)
    if branch not in handoffs.newest(stores, here, branch):
        return None
    with locked(stores.personal_folder(FOLDER)):
        board_text = _board_text(stores)
        _log_interrupted_handoff(stores)
        last = handoffs.newest(stores, here, branch)[branch]
        if last.status == FINISHED:
            _write_board(stores, board_text, here)
            return None
        last = last._replace(status=FINISHED)
        if last.path.name not in handoffs.numbered_names(stores):  # A loose note stays as its writer left it.
            last = last._replace(path=_next_path(stores, branch))
        _save(last)
        head = head_of(git, "" if branch == here else branch)
        closing = last._replace(tool=tool or heartbeats.tool_at_work(stores), date=stamp(), head=head, pivot="")
        return _publish(stores, closing, board_text, here)


def _open_goal(stores: Stores, branch: str) -> str:
    last = handoffs.newest(stores, branch, branch).get(branch)
    if last is None or last.status == FINISHED:
        return ""
    return " ".join(last.sections.get(GOAL, ()))


def _change_of_goal(old: str, new: str) -> str:
    if old not in ("", new):
        return f'from "{old}" to "{new}"'
    return new or "a change of direction"


def refresh_board(stores: Stores, here: str) -> None:
    _write_board(stores, _readable_board(stores), here)


def _board_text(stores: Stores) -> str:
    stores.shared_folder(stores.log)
    return _readable_board(stores)


def _readable_board(stores: Stores) -> str:
    """The board is only a view, so a damaged one moves to the backups and is written afresh."""
    path = stores.personal / board.BOARD
    if not stores.allows("personal", path):
        raise bad_input("a link leads out of the project", "replace it with a file", stores.workspace.label(path))
    try:
        text = stores.read("personal", path)
        MARKDOWN.find(text, stores.workspace.label(path))
    except InputError:
        stores.keep_copy("personal", path)
        path.unlink()
        return ""
    return text


def _log_interrupted_handoff(stores: Stores) -> None:
    """Add the log entry of a run that was killed. A failure here must not cost the new handoff."""
    with suppress(InputError, OSError):
        text = _board_text(stores)
        for name in handoffs.numbered_names(stores)[:1]:
            if name in text:
                continue
            last = handoffs.read_handoff(stores, stores.personal / FOLDER / name)
            if last and last.status != FINISHED and last.worktree == str(stores.workspace.root):
                project_log.add_entry(stores, last)


def _next_path(stores: Stores, branch: str) -> Path:
    last = max((int(name[:DIGITS]) for name in handoffs.numbered_names(stores)), default=0)
    return stores.personal / FOLDER / handoffs.file_name(last + 1, branch)


def file_bytes(handoff: Handoff) -> bytes:
    fields = {"format": FORMAT} | {key: getattr(handoff, key) for key in HEADER if getattr(handoff, key)}
    return markdown(fields, handoff.body).encode(errors="replace")


def _save(handoff: Handoff) -> None:
    write_atomic(handoff.path, file_bytes(handoff), 0o600, durable=True)


def _publish(stores: Stores, handoff: Handoff, board_text: str, here: str) -> Saved:
    entry = project_log.add_entry(stores, handoff)
    _write_board(stores, board_text, here)
    heartbeats.mark_handed_off(stores, handoff.branch, handoff.tool)
    return Saved(handoff, entry)


def _write_board(stores: Stores, old: str, here: str) -> None:
    path, parts = stores.personal / board.BOARD, []
    for handoff in board.unfinished(stores, here):
        is_near = handoff.path.is_relative_to(stores.personal)
        file = handoff.path.relative_to(stores.personal) if is_near else handoff.path
        parts.append(
            "\n".join([*board.section(handoff, board.resume_command(handoff)), f"- handoff: {file.as_posix()}"])
        )
    content = "\n\n".join([BOARD_TITLE, *map(defuse, parts or ["Nothing is in flight."])])
    stores.write("personal", path, MARKDOWN.put(old, content, "\n", stores.workspace.label(path)))
