"""The few lines that a session is told at its start."""

from __future__ import annotations

import time

from agnostic_ai.base.spelling import count
from agnostic_ai.memory import conversations
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, visible
from agnostic_ai.sessions import board, checkout, handoffs, heartbeats
from agnostic_ai.sessions.clock import DAY, ago
from agnostic_ai.sessions.excerpts import size_of
from agnostic_ai.sessions.heartbeats import LIVE_FOR, Heartbeat
from agnostic_ai.sessions.work.choosing import latest_work, outranks
from agnostic_ai.sessions.work.finding import Finder
from agnostic_ai.sessions.work.starting import has_arrived
from agnostic_ai.sessions.work.state import Work

SHOWN = 5
TITLE = "Where work on this project stands, from earlier sessions. It is background: the user's request comes first."
OLDER = "That session is newer than the handoff above, and outranks it."


def brief(
    stores: Stores, own: Heartbeat, query: checkout.StatusQuery, after_compaction: bool, finder: Finder | None = None
) -> str:
    """Empty if no session has left anything. The git state alone is no news to a harness."""
    handoff = handoffs.newest(stores, own.branch, own.branch).get(own.branch)
    work = latest_work(finder, own.session) if finder else None
    shown = {own.session, work.session.transcript.session} if work else {own.session}
    others = [beat for beat in heartbeats.read_all(stores) if beat.session not in shown]
    sessions = _live(others)
    if finder and work:
        if has_arrived(work.session):
            return "\n".join(sessions)
        if work.is_unfinished and (handoff is None or outranks(work, handoff)):
            from agnostic_ai.sessions.work.describing import LIMIT, OFFERED, describe
            from agnostic_ai.sessions.work.files import files_of

            room = LIMIT - size_of("\n".join(["", *sessions]))
            return "\n".join([describe(work, files_of(finder, work, query), handoff, OFFERED, room), *sessions])
    if handoff and handoff.status == handoffs.FINISHED:
        handoff = None
    snapshot = ""
    if after_compaction:
        snapshot = _snapshot(stores, own)
    else:
        sessions += _previous(stores, others, own.branch, work, handoff) + _without_handoff(others)
    if not (handoff or sessions or snapshot):
        return ""
    section = board.section(handoff, board.resume_command(handoff)) if handoff else []
    parts = [TITLE, "\n".join(section), "\n".join([*_git(query, own.branch, handoff), *sessions]), snapshot]
    return visible("\n\n".join(filter(None, parts)))


def most_useful(beats: list[Heartbeat], branch: str) -> Heartbeat | None:
    """The latest session on this branch that did some work. A single question yields to a longer session of its day."""
    past = [beat for beat in beats if not beat.is_live and beat.branch == branch and beat.prompts]
    same_day = [beat for beat in past if past[0].seen - beat.seen < DAY]
    return max(same_day, key=lambda beat: (len(beat.prompts) > 1, beat.seen), default=None)


def _git(query: checkout.StatusQuery, branch: str, handoff: handoffs.Handoff | None) -> list[str]:
    git = query.git
    if git.top is None:
        return []
    head, changes = query.answer()
    facts = [f"Git: {branch} at {head[:7] or 'no commit'}"]
    if handoff and handoff.head:
        facts.append(f"since the handoff, {checkout.since(git, handoff.head, head)}")
    return ["; ".join([*facts, checkout.uncommitted(changes)]) + "."]


def _live(others: list[Heartbeat]) -> list[str]:
    return _listed("Other live sessions", [beat for beat in others if beat.is_live])


def _previous(
    stores: Stores, others: list[Heartbeat], branch: str, work: Work | None, handoff: handoffs.Handoff | None
) -> list[str]:
    """A heartbeat stands in where the harness's transcripts cannot be read."""
    if work:
        from agnostic_ai.sessions.work.wording import in_one_line

        if handoff and outranks(work, handoff):
            return [f"{in_one_line(work)} {OLDER}"]
        return [in_one_line(work)]
    best = most_useful(others, branch)
    if best is None:
        return []
    lines = [f'Previous session: {_named(best)}. Last prompt: "{one_line(best.prompts[-1], 200)}"']
    if (stores.personal / conversations.FOLDER / conversations.file_name(best.tool, best.session)).is_file():
        lines.append(f"Its conversation: `agnostic-ai archive show {best.session}`")
    elif (path := heartbeats.path_of(stores, best, ".md")).is_file():
        lines.append(f"Its snapshot: {stores.workspace.label(path)}")
    return lines


def _without_handoff(others: list[Heartbeat]) -> list[str]:
    """A session that showed no sign of work is worth a line only while it is fresh."""
    notable = (beat for beat in others if beat.prompts or beat.changed or time.time() - beat.seen < LIVE_FOR)
    return _listed("Ended with no handoff", [beat for beat in notable if not (beat.is_live or beat.has_handoff)])


def _listed(title: str, beats: list[Heartbeat]) -> list[str]:
    if not beats:
        return []
    names = [_named(beat) for beat in beats[:SHOWN]]
    if len(beats) > SHOWN:
        names.append(f"and {count(len(beats) - SHOWN, 'other')}")
    return [f"{title}: {'; '.join(names)}."]


def _named(beat: Heartbeat) -> str:
    return one_line(f"{beat.session[:8]} ({beat.tool}, {beat.branch}, last seen {ago(beat.seen)})")


def _snapshot(stores: Stores, own: Heartbeat) -> str:
    from agnostic_ai.sessions.snapshot import latest

    text = stores.read("personal", heartbeats.path_of(stores, own, ".md")).strip() or latest(stores, own.branch)
    return f"The conversation was compacted. This was saved from it:\n\n{text}" if text else ""
