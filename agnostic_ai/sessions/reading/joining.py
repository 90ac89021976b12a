"""Gives each tool call its result, which a transcript holds in a later record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from agnostic_ai.sessions.steps import Activity, Alias, Command, Edit, Message, Question, Result, Step

OpenCall = Command | Edit | Question


class Joiner:
    """A call is passed on when its result comes. One that never gets a result is passed on at the next request."""

    def __init__(self, waiting: Iterable[OpenCall] = ()) -> None:
        self.waiting = {call.id: call for call in waiting}
        self._answered: set[str] = set()
        self._aliases: dict[str, str] = {}

    def join(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Alias):
                self._aliases[step.id] = self._aliases.get(step.original, step.original)
            elif isinstance(step, Result):
                yield from self._completed(step)
            elif isinstance(step, Command | Edit | Question) and step.id:
                # Some harnesses write a call again as it progresses.
                if step.id not in self._answered:
                    self.waiting.setdefault(step.id, step)
                yield Activity(step.time)
            else:
                if isinstance(step, Message) and step.role == "user":
                    self._answered.clear()
                    yield from self.unanswered()
                yield step

    def unanswered(self) -> list[Step]:
        """Give up on the calls that still wait for a result."""
        calls: list[Step] = list(self.waiting.values())
        self.waiting.clear()
        return calls

    def _completed(self, result: Result) -> Iterator[Step]:
        call_id = self._aliases.get(result.id, result.id)
        call = self.waiting.pop(call_id, None)
        if call is None:
            return
        self._answered.add(call_id)
        if not isinstance(call, Question):
            yield call._replace(result=result)
        elif not result.has_failed:
            yield call._replace(answer=_answer_in(result.output))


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
