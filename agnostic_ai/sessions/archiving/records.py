"""What the archive keeps of each step: a message whole, and a short record of the work."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from agnostic_ai.base.git import Git
from agnostic_ai.base.secrets import redact
from agnostic_ai.memory.conversations import Turn
from agnostic_ai.sessions import steps
from agnostic_ai.sessions.clock import stamp_of
from agnostic_ai.sessions.excerpts import excerpt, has_failed, outcome, telling_part
from agnostic_ai.sessions.reading.joining import OpenCall
from agnostic_ai.sessions.steps import Command, Edit, Message, Plan, Question, Result, Step, Stop, Tasks

COMMAND_BYTES, FAILURE_BYTES, PLAN_BYTES = 400, 1000, 4000
MOST_WAITING = 20
MOST_RUNNING = 5  # A server never ends, so every later bookmark holds it.


def records_of(found: Iterable[Step], before: int, cwd: Path, root: Path) -> list[Turn]:
    """Messages are numbered on from `before`. A record of work has the number of the message that it follows."""
    records = []
    for step in found:
        if isinstance(step, Message):
            before += 1
            records.append(Turn(before, step.role, redact(step.text), stamp_of(step.time)))
        else:
            records += [Turn(before, kind, text, stamp_of(step.time)) for kind, text in _work(step, cwd, root) if text]
    return records


def saved_calls(calls: Iterable[OpenCall]) -> list[list[Any]]:
    """The calls that still wait for a result, in the form in which a bookmark holds them."""
    saved = []
    for call in list(calls)[-MOST_WAITING:]:
        if isinstance(call, Edit):
            saved.append(["edit", call.id, list(map(redact, call.paths)), stamp_of(call.time)])
        elif isinstance(call, Plan):
            saved.append(["plan", call.id])
        else:
            kind = "command" if isinstance(call, Command) else "question"
            saved.append([kind, call.id, excerpt(call.text, COMMAND_BYTES), stamp_of(call.time)])
    return saved


def saved_processes(running: dict[str, Command]) -> list[list[Any]]:
    """The commands that still run in the background, in the form in which a bookmark holds them."""
    return [
        ["process", process, excerpt(command.text, COMMAND_BYTES), stamp_of(command.time)]
        for process, command in list(running.items())[-MOST_RUNNING:]
    ]


def restored_calls(saved: Any) -> list[OpenCall]:
    calls: list[OpenCall] = []
    for entry in saved or ():
        match entry:
            case ["edit", str(call_id), list(paths), time]:
                calls.append(Edit(call_id, tuple(map(str, paths)), time))
            case ["command", str(call_id), str(text), time]:
                calls.append(Command(call_id, text, time))
            case ["process", str(process), str(text), time]:
                started = Result(process, "", ending=steps.IN_BACKGROUND, process=process)
                calls.append(Command(process, text, time, started))
            case ["question", str(call_id), str(text), time]:
                calls.append(Question(call_id, text, time))
            case ["plan", str(call_id)]:
                calls.append(Plan("", id=call_id))
    return calls


def _work(step: Step, cwd: Path, root: Path) -> Iterator[tuple[str, str]]:
    if isinstance(step, Command):
        yield _command(step)
    elif isinstance(step, Edit):
        if not (step.result and step.result.ending == steps.REFUSED):
            yield _edit(step, cwd, root)
    elif isinstance(step, Plan) and step.is_rejected:
        yield "plan", "The user rejected the plan."
    elif isinstance(step, Plan):
        yield "plan", excerpt(step.text, PLAN_BYTES)
    elif isinstance(step, Tasks):
        lines = (f"- [{task.state}] {task.text or f'task {task.key}'}" for task in step.items if task.state)
        yield "plan", excerpt("\n".join(lines), PLAN_BYTES)
    elif isinstance(step, Question) and step.answer:
        yield "answer", f"{excerpt(step.text, FAILURE_BYTES)}\n\n{redact(step.answer)}"
    elif isinstance(step, Stop) and step.reason in (steps.LIMITED, steps.FAILED):
        yield "stop", excerpt(step.text, COMMAND_BYTES) or step.reason


def _command(command: Command) -> tuple[str, str]:
    line = f"$ {excerpt(command.text, COMMAND_BYTES)}\n{outcome(command)}"
    if command.result and has_failed(command):
        return "failure", f"{line}\n{telling_part(command.result.output, FAILURE_BYTES)}".rstrip()
    return "command", line


def _edit(edit: Edit, cwd: Path, root: Path) -> tuple[str, str]:
    paths = redact("\n".join(_project_path(path, cwd, root) for path in edit.paths))
    if edit.result and not edit.result.has_succeeded:
        return "failure", f"Editing {paths} failed.\n{telling_part(edit.result.output, COMMAND_BYTES)}".rstrip()
    return "edit", paths


def _project_path(path: str, cwd: Path, root: Path) -> str:
    """A file has the same name in every worktree of the project."""
    whole = Path(os.path.normpath(cwd / path))
    top = Git(cwd).top
    for base in (top and top / Git(root).prefix, root):
        if base and whole.is_relative_to(base):
            return whole.relative_to(base).as_posix()
    return path
