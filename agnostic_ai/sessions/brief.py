"""The few lines that a session is told at its start."""

from __future__ import annotations

import time

from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import count
from agnostic_ai.memory import conversations
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, visible
from agnostic_ai.sessions import board, checkout, handoffs, heartbeats
from agnostic_ai.sessions.clock import DAY, ago
from agnostic_ai.sessions.heartbeats import LIVE_FOR, Heartbeat

SHOWN = 5
TITLE = "Where work on this project stands, from earlier sessions. It is background: the user's request comes first."


def brief(stores: Stores, own: Heartbeat, after_compaction: bool) -> str:
    """Empty if no session has left anything. The git state alone is no news to a harness."""
    handoff = handoffs.newest(stores, own.branch, own.branch).get(own.branch)
    if handoff and handoff.status == handoffs.FINISHED:
        handoff = None
    others = [beat for beat in heartbeats.read_all(stores) if (beat.tool, beat.session) != (own.tool, own.session)]
    sessions = _live(others) + ([] if after_compaction else _earlier(stores, others, own.branch))
    snapshot = _snapshot(stores, own) if after_compaction else ""
    if not (handoff or sessions or snapshot):
        return ""
    section = board.section(handoff, board.resume_command(handoff)) if handoff else []
    parts = [TITLE, "\n".join(section), "\n".join([*_git(stores, own.branch, handoff), *sessions]), snapshot]
    return visible("\n\n".join(filter(None, parts)))


def most_useful(beats: list[Heartbeat], branch: str) -> Heartbeat | None:
    """The latest session on this branch that did some work. A single question yields to a longer session of its day."""
    past = [beat for beat in beats if not beat.is_live and beat.branch == branch and beat.prompts]
    same_day = [beat for beat in past if past[0].seen - beat.seen < DAY]
    return max(same_day, key=lambda beat: (len(beat.prompts) > 1, beat.seen), default=None)


def _git(stores: Stores, branch: str, handoff: handoffs.Handoff | None) -> list[str]:
    git = Git(stores.workspace.root)
    if git.top is None:
        return []
    head, changes = checkout.status(git)
    moved = f"; since the handoff, {checkout.since(git, handoff.head, head)}" if handoff and handoff.head else ""
    return [f"Git: {branch} at {head[:7] or 'no commit'}{moved}; {checkout.uncommitted(changes)}."]


def _live(others: list[Heartbeat]) -> list[str]:
    return _listed("Other live sessions", [beat for beat in others if beat.is_live])


def _earlier(stores: Stores, others: list[Heartbeat], branch: str) -> list[str]:
    lines = []
    if best := most_useful(others, branch):
        lines.append(f'Previous session: {_named(best)}. Last prompt: "{one_line(best.prompts[-1], 200)}"')
        if (stores.personal / conversations.FOLDER / conversations.file_name(best.tool, best.session)).is_file():
            lines.append(f"Its conversation: `agnostic-ai archive show {best.session}`")
        elif (path := heartbeats.path_of(stores, best, ".md")).is_file():
            lines.append(f"Its snapshot: {stores.workspace.label(path)}")
    # One that showed no sign of work is worth a line only while it is fresh.
    notable = (beat for beat in others if beat.prompts or beat.changed or time.time() - beat.seen < LIVE_FOR)
    return lines + _listed("Ended with no handoff", [b for b in notable if not (b.is_live or b.has_handoff)])


def _listed(title: str, beats: list[Heartbeat]) -> list[str]:
    more = f"; and {count(len(beats) - SHOWN, 'other')}" if len(beats) > SHOWN else ""
    return [f"{title}: {'; '.join(_named(beat) for beat in beats[:SHOWN])}{more}."] if beats else []


def _named(beat: Heartbeat) -> str:
    return one_line(f"{beat.session[:8]} ({beat.tool}, {beat.branch}, last seen {ago(beat.seen)})")


def _snapshot(stores: Stores, own: Heartbeat) -> str:
    from agnostic_ai.sessions.snapshot import latest

    text = stores.read("personal", heartbeats.path_of(stores, own, ".md")).strip() or latest(stores, own.branch)
    return f"The conversation was compacted. This was saved from it:\n\n{text}" if text else ""
