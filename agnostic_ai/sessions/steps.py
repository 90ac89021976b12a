"""The typed steps of a session. Every harness's reader yields these, and the work state and the archive read them.

Each step has a `time`, which is whatever the harness wrote. A step with an `id` is a tool call, which
`joining.Joiner` completes with the `Result` of that id.
"""

# Annotations are evaluated here, since a NamedTuple would compile each postponed one while a hook waits.
import re
from typing import NamedTuple, TypeGuard

PENDING, IN_PROGRESS, BLOCKED, DONE, DROPPED = "pending", "in progress", "blocked", "done", "dropped"
FINISHED, LIMITED, FAILED, INTERRUPTED = "finished", "limited", "failed", "interrupted"
# A call that did not run to its end has one of these endings, or INTERRUPTED.
REFUSED, TIMED_OUT, KILLED, IN_BACKGROUND = "refused", "timed out", "killed", "sent to the background"
DENIED = "denied"  # A rule or a guard forbade the call, or nobody was there to approve it.
CANCELLED = "cancelled"  # The harness dropped the call, since one that was made with it had failed.
STOPPED = "stopped"  # The agent or the user ended a command that ran in the background.
# Harnesses report a rejected plan as ordinary output, so this ending counts only for a call that proposed a plan.
PLAN_REJECTED = "plan rejected"

# A record of a shape that its reader does not know raises one of these, and is passed over.
UNKNOWN_SHAPE = (AttributeError, IndexError, KeyError, TypeError, ValueError)

_LIMIT_WORDS = r"(?i)\b429\b|rate.?limit|usage.?limit|quota|resource.exhausted|limit reached|hit your .{0,20}limit"


class Message(NamedTuple):
    """A request of the user, or a reply of the model."""

    role: str  # The role is user or assistant.
    text: str
    time: object = None
    id: str = ""  # The id is set where the harness may write one message several times.


class Question(NamedTuple):
    """What the agent asked through a tool, and what the user answered."""

    id: str
    text: str
    time: object = None
    answer: str = ""


class Plan(NamedTuple):
    """A plan. One with an id is put to the user, and one with no text stands for the plan that was written last."""

    text: str
    time: object = None
    id: str = ""
    is_rejected: bool = False
    is_approved: bool = False


class Task(NamedTuple):
    text: str
    state: str = PENDING
    key: str = ""


class Tasks(NamedTuple):
    """The task list. A partial one changes the items with the same keys, and its empty fields change nothing."""

    items: tuple[Task, ...]
    time: object = None
    is_partial: bool = False


class Result(NamedTuple):
    id: str
    output: str
    time: object = None
    has_failed: bool = False
    status: int | None = None  # This is a command's exit status, where the harness records it.
    ending: str = ""  # This is empty if the call ran to its end.
    feedback: str = ""  # This is what the user said on refusing the call.
    process: str = ""  # This names a command that runs in the background. The result of its end has this as its id.
    has_output: bool = True  # A notice that a command has ended in the background may give only its status.

    @property
    def has_succeeded(self) -> bool:
        return not self.has_failed and not self.ending


class Edit(NamedTuple):
    id: str
    paths: tuple[str, ...]
    time: object = None
    result: Result | None = None


class Command(NamedTuple):
    id: str
    text: str
    time: object = None
    result: Result | None = None


class Alias(NamedTuple):
    """A result that names `id` belongs to the call `original`, as when a long command is polled."""

    id: str
    original: str
    time: object = None


class Activity(NamedTuple):
    """The model is at work on something that is not worth a record, such as reading a file."""

    time: object = None


class Summary(NamedTuple):
    """What a compaction kept of the conversation."""

    text: str
    time: object = None


class Stop(NamedTuple):
    reason: str
    text: str = ""
    time: object = None
    precedes_reply: bool = False  # Some harnesses save how a reply ended before they save the reply.


Step = Message | Question | Plan | Tasks | Result | Edit | Command | Alias | Activity | Summary | Stop


class Reading(NamedTuple):
    """A session's steps, oldest first, and what kept them from being complete."""

    steps: list[Step]
    tasks: Tasks | None = None  # Some harnesses keep the present list beside the transcript.
    is_skimmed: bool = False  # The older part of a long transcript was searched only for its main steps.
    damaged: int = 0  # This many records could not be read.


def is_request(step: Step) -> TypeGuard[Message]:
    return isinstance(step, Message) and step.role == "user"


def is_response(step: Step) -> bool:
    """Whether this step, if it follows a prompt, shows that the model took the prompt up."""
    return not is_request(step) and not isinstance(step, Summary)


def stop_on_error(text: str, time: object, code: object = "") -> Stop:
    """Providers have no common code for a limit, so their own words must tell it from another failure."""
    if re.search(_LIMIT_WORDS, f"{code} {text}"):
        return Stop(LIMITED, text, time)
    return Stop(FAILED, text, time)


def cut_off(time: object, precedes_reply: bool = False) -> Stop:
    """A reply that ran out of tokens has not finished its turn."""
    return Stop(FAILED, "the reply was cut off at the model's output limit", time, precedes_reply)
