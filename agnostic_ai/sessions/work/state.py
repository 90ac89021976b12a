"""Folds a session's steps into where its work stands."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agnostic_ai.sessions import requests, steps
from agnostic_ai.sessions.excerpts import has_failed
from agnostic_ai.sessions.reading.joining import Joiner
from agnostic_ai.sessions.steps import (
    Command,
    Edit,
    Message,
    Plan,
    Question,
    Step,
    Stop,
    Summary,
    Task,
    Tasks,
    is_request,
    is_response,
)
from agnostic_ai.sessions.work.finding import Session

MID_TURN = "mid-turn"  # The transcript ends with no reply and gives no reason.
REJECTED, REVISED = "rejected", "revised"  # A revised plan was rejected, and its new text is not in the transcript.
APPROVED_REVISION = "approved revision"
_OUR_PROGRAM = r"""agnostic[-_]ai['"]?\s+"""


class Request(NamedTuple):
    text: str
    prompted_by: str = ""  # This is the reply or the question that came just before it.
    is_answer: bool = False


class Work:
    """Lists are in the order of the session, so the newest item is the last."""

    def __init__(self, session: Session, in_full: bool = False) -> None:
        self.session = session
        self.earlier: list[Session] = []  # The work of these sessions, which this one continued, is included.
        self.requests: list[Request] = []
        self.summary = self.plan = self.reply = self.open_question = ""
        self.plan_verdict = ""
        self.tasks: list[Task] = []
        self.edits: list[str] = []
        self.commands: list[Command] = []
        self.stop = Stop(steps.FINISHED)
        self.has_handoff = False  # It wrote a handoff, and did nothing of note afterwards.
        self.is_resuming = False  # It waits for `handoff resume`, so it is the session that asks.
        self.outdated: set[str] = set()  # This names the parts that are older than the leading request.
        self._last_words = ""
        reading = session.read(in_full)
        self.is_skimmed, self.damaged = reading.is_skimmed, reading.damaged
        joiner = Joiner()
        for step in joiner.join(_without_local_commands(reading.steps)):
            self._add(step)
        for step in joiner.unanswered():
            self._add_unanswered(step)
        if reading.tasks:
            self.tasks = list(reading.tasks.items)
        self.tasks = [task for task in self.tasks if task.text]
        self.is_unfinished = self.stop.reason != steps.FINISHED or bool(self.open_tasks)

    @property
    def open_tasks(self) -> list[Task]:
        return [task for task in self.tasks if task.state not in (steps.DONE, steps.DROPPED)]

    @property
    def has_worked(self) -> bool:
        return bool(self.edits or self.commands or self.tasks or self.plan or self.summary)

    @property
    def is_empty(self) -> bool:
        """Whether nothing was done, and nothing of substance was asked."""
        return not self.has_worked and not any(requests.own_words(request.text) for request in self.requests)

    @property
    def lead(self) -> Request | None:
        """The newest request that states a task. Failing that, the newest of those that say most."""
        typed = [request for request in reversed(self.requests) if not request.is_answer]
        return max(typed, key=_weight, default=None)

    @property
    def failure(self) -> Command | None:
        """The last failed command that says why. A search that found nothing fails in silence."""
        failed = [command for command in reversed(self.commands) if has_failed(command)]
        return next((command for command in failed if command.result and command.result.output.strip()), None)

    def inherit(self, before: "Work") -> None:
        if not self.has_worked:
            self.is_unfinished = self.is_unfinished or before.is_unfinished
        self.earlier += [before.session, *before.earlier]
        self.requests = before.requests + [r for r in self.requests if not requests.session_handed_over(r.text)]
        self.edits = [path for path in before.edits if path not in self.edits] + self.edits
        self.commands = before.commands + self.commands
        self.summary = self.summary or before.summary
        if not self.plan:
            self.plan, self.plan_verdict = before.plan, before.plan_verdict
        self.reply = self.reply or before.reply
        self.is_skimmed = self.is_skimmed or before.is_skimmed
        if not self.tasks:
            self.tasks = before.tasks
            self.outdated.add("inherited tasks")

    def _add(self, step: Step) -> None:
        if isinstance(step, Stop):
            self.stop = step
        elif is_request(step):
            self._add_request(step.text)
        elif isinstance(step, Message):
            self._add_reply(step.text)
        elif isinstance(step, Summary):
            self.summary = step.text or self.summary
        elif isinstance(step, Command | Edit | Question):
            self._add_call(step)
        elif isinstance(step, Plan):
            self._add_plan(step)
        else:
            self.stop = Stop(MID_TURN)
            if isinstance(step, Tasks):
                self.tasks = _changed(self.tasks, step)
                self.outdated.discard("tasks")

    def _add_request(self, text: str) -> None:
        if requests.is_substantial(text):
            self.requests = [request for request in self.requests if request.text != text]
            self.has_handoff = False
            self.outdated |= {"plan", "tasks"}
        self.requests.append(Request(text, self._last_words))
        self._last_words = ""
        self.stop = Stop(MID_TURN)

    def _add_reply(self, text: str) -> None:
        self.reply = self._last_words = text
        if self.stop.precedes_reply:
            self.stop = self.stop._replace(precedes_reply=False)
        else:
            self.stop = Stop(steps.FINISHED)

    def _add_plan(self, plan: Plan) -> None:
        if plan.is_approved:
            if self.plan_verdict == REVISED:
                self.plan_verdict = APPROVED_REVISION
            return
        self.stop = Stop(MID_TURN)
        if plan.is_rejected:
            self.plan_verdict = REJECTED
        elif plan.text:
            self.plan, self.plan_verdict = plan.text, ""
            self.outdated.discard("plan")
        elif self.plan_verdict:
            self.plan_verdict = REVISED

    def _add_call(self, call: Command | Edit | Question) -> None:
        if not call.id:  # A call with an id was counted as activity when it was made.
            self.stop = Stop(MID_TURN)
        if isinstance(call, Question):
            if call.answer:
                self.requests.append(Request(call.answer, call.text, is_answer=True))
        elif isinstance(call, Edit):
            if call.result is None or call.result.has_succeeded:
                self.edits = [path for path in self.edits if path not in call.paths] + list(call.paths)
                self.has_handoff = False
        elif _runs_ours(call, "handoff (?:write|done)"):
            self.has_handoff = bool(call.result and call.result.has_succeeded)
        elif not _runs_ours(call, "handoff resume|switch"):
            self._add_command(call)

    def _add_command(self, command: Command) -> None:
        if command.result and command.result.process:  # Its end in the background replaces what was known of it.
            self.commands = [earlier for earlier in self.commands if earlier.id != command.id]
        self.commands.append(command)
        self.has_handoff = self.has_handoff and not has_failed(command)

    def _add_unanswered(self, call: Step) -> None:
        if isinstance(call, Question):
            self.open_question = call.text
        elif isinstance(call, Command) and _runs_ours(call, "handoff resume|switch"):
            self.is_resuming = True
        self._add(call)


def _weight(request: Request) -> int:
    if requests.session_handed_over(request.text):
        return -1
    if requests.is_substantial(request.text):
        return 2
    return min(requests.own_words(request.text), 1)


def _runs_ours(command: Command, words: str) -> bool:
    return "agnostic" in command.text and bool(re.search(rf"{_OUR_PROGRAM}(?:{words})\b", command.text))


def _without_local_commands(found: list[Step]) -> Iterator[Step]:
    """A line such as `/model` or `!ls` that the model never took up was meant for the harness, and is no request."""
    for step, following in zip(found, [*found[1:], None], strict=False):
        is_taken_up = following is not None and is_response(following)
        if is_taken_up or not (is_request(step) and requests.may_be_for_the_harness(step.text)):
            yield step


def _changed(tasks: Iterable[Task], change: Tasks) -> list[Task]:
    if not change.is_partial:
        return list(change.items)
    changed = list(tasks)
    for item in change.items:
        place = _place_of(changed, item)
        if place is None:
            changed.append(Task(item.text, item.state or steps.PENDING, item.key))
        else:
            old = changed[place]
            changed[place] = Task(item.text or old.text, item.state or old.state, item.key)
    return changed


def _place_of(tasks: list[Task], item: Task) -> int | None:
    """A new task has no key until its harness gives it one. Until then its text or its number names it."""
    if not item.key:
        return None
    for place, task in enumerate(tasks):
        if task.key == item.key or (not task.key and item.text and task.text == item.text):
            return place
    numbered = (place for place, task in enumerate(tasks) if not task.key and item.key == str(place + 1))
    return next(numbered, None)
