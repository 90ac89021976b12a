"""Names a session, and says in a sentence or a line how it ended."""

from __future__ import annotations

import shlex

from agnostic_ai.base.spelling import count
from agnostic_ai.memory.wording import one_line
from agnostic_ai.sessions import steps
from agnostic_ai.sessions.clock import ago
from agnostic_ai.sessions.excerpts import line_excerpt
from agnostic_ai.sessions.prompts import WORK_STATE_TAG
from agnostic_ai.sessions.work.finding import Session
from agnostic_ai.sessions.work.state import MID_TURN, Work

_STOPS = {
    steps.LIMITED: "It was stopped by a rate limit",
    steps.FAILED: "It was stopped by an error",
    steps.INTERRUPTED: "The user interrupted it",
    MID_TURN: "It stopped in the middle of a turn (killed, waiting out a limit, or still running)",
    steps.FINISHED: "It finished its last turn",
}


def in_one_line(work: Work) -> str:
    line = f"Previous session: {name_of(work.session)}. {why_it_stopped(work)}"
    if lead := work.lead:
        line += f' Request: "{defused(line_excerpt(lead.text, 160))}".'
    return f"{line} More: `agnostic-ai switch --print --session {_id(work.session)}`"


def name_of(session: Session) -> str:
    name = one_line(defused(session.transcript.session), 80)
    return f"{session.target} session {name}, last active {ago(session.active)}"


def why_it_stopped(work: Work) -> str:
    reason = _STOPS[work.stop.reason]
    if work.stop.reason == steps.FINISHED and work.open_tasks:
        reason += f", with {count(len(work.open_tasks), 'task')} open"
    if work.stop.text:
        return f"{reason} ({defused(line_excerpt(work.stop.text, 200)).rstrip('.')})."
    return f"{reason}."


def command_for_more(session: Session) -> str:
    return f"agnostic-ai switch --print --full --session {_id(session)}"


def _id(session: Session) -> str:
    return shlex.quote(session.named_by or session.transcript.session)[:400]


def defused(text: str) -> str:
    """Quoted text must not be able to close the block that marks it as a record."""
    return text.replace(f"{WORK_STATE_TAG}>", f"{WORK_STATE_TAG}]")
