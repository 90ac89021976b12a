"""Hold the gate before an edit, start the tests after it, and tell the agent when they have failed."""

from __future__ import annotations

from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.hooks.state import State
from agnostic_ai.workflow.background_tests import request_run, run_tests, take_failure
from agnostic_ai.workflow.gate import Gate
from agnostic_ai.workflow.settings import WorkflowSettings

EVENT = "before-tool"
BUILTIN = "workflow"
IS_GUARD = True
FLAGS = ("only",)  # `--only tests` is the background run

WARNED = "workflow-warned.json"


def handle(event: Event) -> Reply | None:
    settings = WorkflowSettings(event)
    if event.options.get("only") == "tests":
        run_tests(event, settings)
        return None
    if event.name == "before-tool":
        return Reply(block=Gate(event, settings).refusal(), notice=_warning(event, settings))
    if not settings.get("tests", "command"):
        return Reply(notice=_warning(event, settings))
    failure = take_failure(event) if event.name in event.dialect["context_events"] else ""
    if event.name == "after-tool":
        from agnostic_ai.workflow.edits import edited_code

        if any(edited_code(event)):
            request_run(event)
    return Reply(context=failure)


def _warning(event: Event, settings: WorkflowSettings) -> str:
    """Once a session."""
    text, state = "\n".join(f"agnostic-ai: {line}" for line in settings.ignored_commands()), State(event.workspace)
    if not text or state.read(WARNED).get("session") == event.session:
        return ""
    state.write(WARNED, {"session": event.session})
    return text
