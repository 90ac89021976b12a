"""Name the skills that fit the prompt."""

from __future__ import annotations

import _thread
import re
import time
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.hints.index import open_index
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.hooks.state import State

EVENT = "prompt-submit"
BUILTIN = "skill-hints"
FLAGS = ("only",)  # `--only index` builds the index, however long that takes
IS_GUARD = False

TIME_LIMIT = 2.0
QUIET_SECONDS = 30 * 60  # for a skill that was just suggested
RECENT = "hints-recent.json"


def handle(event: Event) -> Reply | None:
    if event.options.get("only") == "index":
        open_index(event.workspace, event.target)
        return None
    prompt = event.prompt.strip()
    is_command = prompt.startswith(("/", "$")) and re.match(r"[/$][\w:.-]*(\s|$)", prompt)
    if not prompt or is_command or event.name not in event.dialect["context_events"]:
        return None
    skills = _not_just_suggested(event, _fitting_in_time(event, prompt))
    lead = "These skills may fit the request. Use one if it does, and otherwise ignore this:"
    return Reply(context="\n".join([lead, *(f"- {name} ({file})" for name, file in skills)])) if skills else None


def _fitting_in_time(event: Event, prompt: str) -> list[list[str]]:
    """The process does not wait for this thread, so even a stalled disk cannot hold the prompt."""
    outcome: list[list[list[str]] | Exception] = []
    running = _thread.allocate_lock()

    def work() -> None:
        try:
            from agnostic_ai.hints.ranking import fitting_skills

            outcome.append(fitting_skills(open_index(event.workspace, event.target), prompt))
        except Exception as error:
            outcome.append(error)
        running.release()

    running.acquire()
    _thread.start_new_thread(work, ())  # `threading` would cost more to import than the look-up takes
    if not running.acquire(timeout=TIME_LIMIT):
        from agnostic_ai.base.processes import start_detached

        start_detached(["hook", "hints", "--target", event.target, "--only", "index"], event.workspace.root)
        return []
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def _not_just_suggested(event: Event, skills: list[list[str]]) -> list[list[str]]:
    if not skills:
        return []
    state, now = State(event.workspace), int(time.time())
    recent = {key: at for key, at in state.read(RECENT).items() if isinstance(at, int) and now - at < QUIET_SECONDS}
    fresh = {key: skill for skill in skills if (key := f"{event.target} {event.session} {skill[0]}") not in recent}
    if fresh:
        with suppress(InputError, OSError):
            state.write(RECENT, recent | dict.fromkeys(fresh, now))
    return list(fresh.values())
