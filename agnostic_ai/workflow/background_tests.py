"""Tests after edits. One run goes at a time, and at most one more waits, for all the edits made meanwhile."""

from __future__ import annotations

from agnostic_ai.base.files import locked
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.state import State
from agnostic_ai.workflow.settings import WorkflowSettings

WAITING, FAILURE = "tests-waiting.json", "tests-failure.json"
DEFAULT_TIMEOUT = 600


def request_run(event: Event) -> None:
    from agnostic_ai.base.processes import start_detached

    state = State(event.workspace)
    with locked(state.made()):
        if not _is_alive(state.read(WAITING).get("pid")):
            # The runner reads the command from the manifests itself.
            call = ["hook", "workflow", "--target", event.target, "--only", "tests"]
            if "global" in event.options:
                call.append("--global")
            state.write(WAITING, {"pid": start_detached(call, event.cwd)})


def run_tests(event: Event, settings: WorkflowSettings) -> None:
    from agnostic_ai.workflow.running import failure_of

    state = State(event.workspace)
    with locked(state.made("test-run")):
        with locked(state.made()):
            state.remove(WAITING)
        timeout = settings.get("tests", "timeout", default=DEFAULT_TIMEOUT)
        command = settings.get("tests", "command")
        if command and (failure := failure_of(command, event.workspace.root, timeout)):
            state.write(FAILURE, {"text": failure})
        else:
            state.remove(FAILURE)


def take_failure(event: Event) -> str:
    """The last run's failure, once."""
    state = State(event.workspace)
    text = state.read(FAILURE).get("text")
    if text and state.remove(FAILURE):
        return f"The tests ran in the background after an earlier edit: {text}"
    return ""


def _is_alive(pid: object) -> bool:
    from agnostic_ai.base.processes import is_alive

    return isinstance(pid, int) and pid > 0 and is_alive(pid)
