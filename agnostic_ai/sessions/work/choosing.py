"""Chooses the session whose work the next one should know, and adds the work that this session itself took over."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from agnostic_ai.base.errors import InputError
from agnostic_ai.sessions import requests
from agnostic_ai.sessions.clock import DAY
from agnostic_ai.sessions.handoffs import Handoff
from agnostic_ai.sessions.work.finding import Finder, Session
from agnostic_ai.sessions.work.state import Work

MOST_TRIED = 30
MOST_INHERITED = 4


def latest_work(finder: Finder, own_session: str = "", target: str = "", in_full: bool = False) -> Work | None:
    """None if there is none, or if the latest is the asking session's own, which has been resumed."""
    sessions = (session for session in finder.sessions() if target in ("", session.target))
    asks_only = None
    for work in works(finder, islice(sessions, MOST_TRIED), in_full):
        if work.session.transcript.session == own_session:
            if work.reply or work.has_worked:
                return None
        elif _only_asks_to_go_on(work):
            asks_only = asks_only or work
        elif not work.is_resuming:
            return with_earlier_work(finder, work, in_full)
    return asks_only


def works(finder: Finder, sessions: Iterator[Session], in_full: bool = False) -> Iterator[Work]:
    """The work of each session that has any."""
    for session in sessions:
        try:
            work = Work(session, in_full)
        except (InputError, OSError) as error:
            finder.problems.append(f"{session.target} session {session.transcript.session} was passed over: {error}")
            continue
        if not work.is_empty:
            yield work
        elif work.damaged and not work.requests:
            finder.problems.append(f"{session.transcript.path} is damaged, and was passed over")


def with_earlier_work(finder: Finder, work: Work, in_full: bool = False) -> Work:
    """A session that began with "continue" has its goal in the session before it."""
    oldest = work
    for _ in range(MOST_INHERITED):
        before = _continued_by(finder, oldest, in_full)
        if before is None or before.session.key in (session.key for session in (work.session, *work.earlier)):
            break
        oldest = before
        work.inherit(before)
    return work


def outranks(work: Work, handoff: Handoff) -> bool:
    """Whether the session went on after the handoff was written."""
    return not work.has_handoff and work.session.changed > handoff.path.stat().st_mtime


def _continued_by(finder: Finder, work: Work, in_full: bool) -> Work | None:
    if not work.requests:
        return None
    first = work.requests[0].text
    if named := requests.session_handed_over(first):
        return next(works(finder, filter(None, [finder.located(*named)]), in_full), None)
    states_task = any(requests.is_substantial(request.text) for request in work.requests)
    if not finder.is_ours(work.session) or (states_task and not requests.asks_to_go_on(first)):
        return None
    older = (s for s in finder.sessions() if s.active <= work.session.active and s.key != work.session.key)
    before = next(works(finder, islice(older, MOST_TRIED), in_full), None)
    if before is None or work.session.active - before.session.active > 7 * DAY:
        return None
    if before.is_unfinished or requests.asks_to_go_on(first):
        return before
    return None


def _only_asks_to_go_on(work: Work) -> bool:
    """A session that was asked to pick up earlier work, and has done nothing yet, adds nothing to that work."""
    texts = [request.text for request in work.requests]
    if work.has_worked or any(map(requests.session_handed_over, texts)):
        return False
    return all(map(requests.only_goes_on, texts))
