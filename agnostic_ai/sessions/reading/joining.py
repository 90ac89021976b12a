"""Gives each tool call its result, which a transcript holds in a later record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from agnostic_ai.guards.refusal import AUTHOR
from agnostic_ai.sessions.steps import (
    DENIED,
    IN_BACKGROUND,
    KILLED,
    PLAN_REJECTED,
    REFUSED,
    STOPPED,
    Activity,
    Alias,
    Command,
    Edit,
    Plan,
    Question,
    Result,
    Step,
    Stop,
    is_request,
)

OpenCall = Command | Edit | Question | Plan


class Joiner:
    """A call is passed on when its result comes. One that never gets a result is passed on at the next request.

    A plan is passed on at once, and again with the user's verdict. A command that goes to the background is passed
    on then, and again when it ends.
    """

    def __init__(self, waiting: Iterable[OpenCall] = ()) -> None:
        self.waiting: dict[str, OpenCall] = {}
        self._in_background: dict[str, Command] = {}  # The keys are processes.
        for call in waiting:
            if isinstance(call, Command) and call.result:
                self._in_background[call.result.process] = call
            else:
                self.waiting[call.id] = call
        self._answered: set[str] = set()
        self._aliases: dict[str, str] = {}
        self._has_stopped = False
        self._unclaimed: Result | None = None  # Claude sometimes writes a result just before its call.

    def join(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Alias):
                self._aliases[step.id] = self._aliases.get(step.original, step.original)
                if not self._has_stopped:
                    yield Activity(step.time)
            elif isinstance(step, Result):
                yield from self._completed(step)
            elif isinstance(step, OpenCall) and step.id:
                yield from self._opened(step)
            else:
                self._has_stopped = isinstance(step, Stop)
                if is_request(step):
                    self._answered.clear()
                    self._unclaimed = None
                    yield from self.unanswered()
                yield step

    def unanswered(self) -> list[Step]:
        """Give up on the calls that still wait for a result."""
        calls: list[Step] = [call for call in self.waiting.values() if not isinstance(call, Plan)]
        self.waiting.clear()
        return calls

    def still_running(self) -> dict[str, Command]:
        """The commands in the background whose end has not been seen, by process."""
        return {process: command for process, command in self._in_background.items() if _is_running(command)}

    def _opened(self, call: OpenCall) -> Iterator[Step]:
        """Some harnesses write a call again as it progresses, even after the turn has stopped."""
        if call.id in self._answered or call.id in self.waiting:
            if not self._has_stopped:
                yield Activity(call.time)
            return
        self.waiting[call.id] = call
        self._has_stopped = False
        yield call if isinstance(call, Plan) else Activity(call.time)
        if self._unclaimed and self._unclaimed.id == call.id:
            yield from self._completed(self._unclaimed)

    def _completed(self, result: Result) -> Iterator[Step]:
        call_id = self._aliases.get(result.id, result.id)
        if call_id in self._in_background:
            yield from self._ended_in_background(call_id, result)
            return
        call = self.waiting.pop(call_id, None)
        if result.ending == PLAN_REJECTED:
            result = _as_verdict_on(call, result)
        elif _is_the_guards_verdict(result):
            result = result._replace(has_failed=False, ending=DENIED)
        if call_id in self._answered:
            return
        if call is None and not result.feedback:
            self._unclaimed = result
            return
        self._answered.add(call_id)
        if isinstance(call, Command) and result.process:
            self._in_background[result.process] = call._replace(result=result)
        if isinstance(call, Command | Edit):
            yield call._replace(result=result)
        elif isinstance(call, Plan) and result.ending == REFUSED:
            yield Plan("", result.time, is_rejected=True)
        elif isinstance(call, Plan) and result.has_succeeded:
            yield Plan("", result.time, is_approved=True)
        elif isinstance(call, Question) and result.has_succeeded:
            yield call._replace(answer=_answer_in(result.output))
        if result.feedback:
            yield _refusal(call, result)

    def _ended_in_background(self, process: str, result: Result) -> Iterator[Command]:
        """A notice of the end may come first, and the output when the agent asks for it."""
        command = self._in_background[process]
        is_running = _is_running(command)
        if result.ending.startswith((STOPPED, KILLED)):
            is_news = is_running
        else:
            is_news = result.status is not None and (is_running or result.has_output)
        if not is_news:
            return
        ended = command._replace(result=result._replace(process=process))
        if result.has_output:
            del self._in_background[process]
        else:
            self._in_background[process] = ended
        yield ended


def _is_running(command: Command) -> bool:
    return command.result is not None and command.result.ending == IN_BACKGROUND


def _is_the_guards_verdict(result: Result) -> bool:
    """Harnesses record it as an error. A command that only printed such a verdict has a status or an ending."""
    if not result.has_failed or result.status is not None or result.ending:
        return False
    return f"{AUTHOR} `" in result.output


def _as_verdict_on(call: OpenCall | None, result: Result) -> Result:
    """Any other tool has only printed the words of a rejection."""
    if isinstance(call, Plan):
        return result._replace(ending=REFUSED)
    return result._replace(ending="", feedback="")


def _refusal(call: OpenCall | None, result: Result) -> Question:
    """What the user said on refusing a call, as the answer to a request for permission."""
    if isinstance(call, Question):
        return call._replace(answer=result.feedback)
    if isinstance(call, Command):
        asked = f"May I run `{call.text}`?"
    elif isinstance(call, Edit) and call.paths:
        asked = f"May I edit {', '.join(call.paths)}?"
    elif isinstance(call, Plan):
        asked = "May I go ahead with this plan?"
    else:
        asked = "May I make this tool call?"
    return Question("", asked, result.time, f"No. {result.feedback}")


def _answer_in(output: str) -> str:
    """The user's words, without the sentence or the JSON that the harness put around them."""
    if quoted := re.findall(r'(?s)"="(.*?)"(?=, "|\.(?:\s|$)|$)', output):
        return "; ".join(quoted)
    try:
        return "; ".join(_strings_in(json.loads(output)["answers"]))
    except (KeyError, TypeError, ValueError):
        return output.strip()


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _strings_in(item)
    else:
        yield str(value)
