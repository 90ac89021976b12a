"""Name the skills that fit the prompt."""

from __future__ import annotations

import _thread
import re
import time
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.hints.index import SkillIndex, open_index
from agnostic_ai.hints.ranking import Cosines, fitting_skills
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.hooks.state import State
from agnostic_ai.sessions.prompts import users_words
from agnostic_ai.sessions.requests import session_handed_over, without_files

EVENT = "prompt-submit"
BUILTIN = "skill-hints"
FLAGS = ("only",)  # `--only index` builds the index and the vectors, however long that takes
IS_GUARD = False

TIME_LIMIT = 2.0  # This is for the index, in seconds.
MEANING_TIME_LIMIT = 2.0  # The two limits together stay under the hook's timeout of 5 seconds.
QUIET_SECONDS = 30 * 60  # for a skill that was just suggested
RECENT = "hints-recent.json"


def handle(event: Event) -> Reply | None:
    if event.options.get("only") == "index":
        _prepare(event)
        return None
    if event.name not in event.dialect["context_events"]:
        return None
    prompt = without_files(users_words(event.prompt))
    is_command = prompt.startswith(("/", "$")) and re.match(r"[/$][\w:.-]*(\s|$)", prompt)
    if not prompt or is_command or session_handed_over(prompt):
        return None
    skills = _not_just_suggested(event, _fitting(event, prompt))
    lead = "These skills may fit the request. Use one if it does, and otherwise ignore this:"
    return Reply(context="\n".join([lead, *(f"- {name} ({file})" for name, file in skills)])) if skills else None


def _fitting(event: Event, prompt: str) -> list[list[str]]:
    index = _index_in_time(event)
    if index is None:
        _prepare_in_background(event)
        return []
    cosines: Cosines = {}
    if index.skills and _matches_by_meaning(event):
        cosines = _cosines_in_time(event, prompt)
    return fitting_skills(index, prompt, cosines)


def _index_in_time(event: Event) -> SkillIndex | None:
    """The process does not wait for this thread, so even a stalled disk cannot hold the prompt."""
    outcome: list[SkillIndex | Exception] = []
    running = _thread.allocate_lock()

    def work() -> None:
        try:
            outcome.append(open_index(event.workspace, event.target))
        except Exception as error:
            outcome.append(error)
        running.release()

    running.acquire()
    _thread.start_new_thread(work, ())  # `threading` would cost more to import than the look-up takes
    if not running.acquire(timeout=TIME_LIMIT):
        return None
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def _matches_by_meaning(event: Event) -> bool:
    return bool(event.settings().find("search", "semantic").value)


def _cosines_in_time(event: Event, prompt: str) -> Cosines:
    """Empty if the model is late or fails, and then the words alone decide."""
    from subprocess import CalledProcessError, TimeoutExpired

    from agnostic_ai.hints.meaning import cosines_within
    from agnostic_ai.hooks.log import log_failure

    try:
        return cosines_within(MEANING_TIME_LIMIT, event.workspace, event.target, prompt)
    except TimeoutExpired:
        _prepare_in_background(event)
    except CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {error.returncode}"
        log_failure(State(event.workspace).owner, "hints", event.target, f"matching by meaning failed: {cause}")
    return {}


def _prepare(event: Event) -> None:
    open_index(event.workspace, event.target)
    if _matches_by_meaning(event):
        from agnostic_ai.hints.meaning import cosines_of

        cosines_of(event.workspace, event.target, [])


def _prepare_in_background(event: Event) -> None:
    from agnostic_ai.base.processes import start_detached

    start_detached(["hook", "hints", "--target", event.target, "--only", "index"], event.workspace.root)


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
