"""Recognises a tool call that did not run to its end. A reader maps its harness's own words to the endings here."""

from __future__ import annotations

import re
from collections.abc import Mapping

from agnostic_ai.sessions import steps
from agnostic_ai.sessions.steps import Result

Endings = Mapping[str, str]


def early_result(endings: Endings, call_id: str, text: str, time: object) -> Result | None:
    """The result for the first pattern that matches at the start of the text. A dot matches a line break too.

    A group named `feedback` is quoted as the user's words, so its pattern must be tried only on text that the harness
    wrote. A group named `signal` names the signal that killed a command, and one named `process` a command that
    goes on in the background.
    """
    for pattern, ending in endings.items():
        if found := re.match(pattern, text, re.DOTALL):
            return _result(ending, call_id, found, time)
    return None


def _result(ending: str, call_id: str, found: re.Match[str], time: object) -> Result:
    groups = found.groupdict("")
    has_failed = ending in (steps.TIMED_OUT, steps.KILLED)
    if signal := groups.get("signal"):
        ending = f"{ending} by signal {signal}"
    feedback, process = groups.get("feedback", "").strip(), groups.get("process", "")
    return Result(call_id, found.string, time, has_failed, ending=ending, feedback=feedback, process=process)
