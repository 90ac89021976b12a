"""The gate. A pass is for one session: the first that edits code after it takes it."""

from __future__ import annotations

from agnostic_ai.base.files import locked
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.state import State
from agnostic_ai.workflow.settings import WorkflowSettings

RECORD = "gate.json"
KEPT_SESSIONS = 50
CHECK_SECONDS = 20  # This limit holds within a hook. `gate pass` waits as long as it takes.


class Gate:
    def __init__(self, event: Event, settings: WorkflowSettings) -> None:
        self.event, self.settings, self.state = event, settings, State(event.workspace)
        self.check: str = settings.get("gate", "check", default="")
        self.until: str = settings.get("gate", "until", default="check")
        if self.until == "check" and not self.check:  # With no check, nothing could open the gate.
            self.until = "off"
        name = settings.get("gate", "name")
        if self.until == "triage":
            self.condition = "the task is triaged"
        else:
            self.condition = f"{name or 'its check'} passes"

    def refusal(self) -> str:
        """Why the tool call may not edit yet; empty if it may."""
        if self.until == "off" or self.event.session in self.state.read(RECORD).get("sessions", ()):
            return ""
        from agnostic_ai.memory.outbox import file_kept
        from agnostic_ai.workflow.edits import edited_code

        path = next((path for path in edited_code(self.event, until_gate=True) if not self._opens_it(path)), None)
        if path is None:
            return ""
        file_kept(self.event.cwd, in_all_worktrees=False)  # The sandbox may have refused to record a pass.
        if self._take_pass():
            return ""
        if self.until == "triage":
            way_on = 'Follow the triage skill, then run `agnostic-ai gate pass "what you will change, and why"`.'
        elif failure := self.try_to_pass("", CHECK_SECONDS):
            way_on = f"Make it pass, then run `agnostic-ai gate pass`. {failure}"
        else:
            self._take_pass()
            return ""
        return (
            f"The agnostic-ai gate refuses edits to code ({path}) until {self.condition}. Documents are open. {way_on}"
        )

    def try_to_pass(self, summary: str, timeout: float | None = None) -> str:
        """How the check failed; empty if the gate is now open."""
        from agnostic_ai.workflow.running import failure_of

        if self.until == "check" and (failure := failure_of(self.check, self.event.workspace.root, timeout)):
            return failure
        self.open(summary)
        return ""

    def open(self, summary: str) -> None:
        with locked(self.state.made()):
            self.state.write(RECORD, self.state.read(RECORD) | {"is_free": True, "summary": summary})

    def _take_pass(self) -> bool:
        with locked(self.state.made()):
            record = self.state.read(RECORD)
            sessions = record.get("sessions", [])
            if record.get("is_free") and self.event.session not in sessions:
                sessions = [*sessions, self.event.session][-KEPT_SESSIONS:]
                self.state.write(RECORD, record | {"is_free": False, "sessions": sessions})
        return self.event.session in sessions

    def _opens_it(self, path: str) -> bool:
        """Whether editing the file may be part of the step that opens the gate."""
        from agnostic_ai.model.globs import covers

        if self.until == "check":
            named = [word.strip("'\"").rpartition("=")[2] for word in self.check.split()]
        else:
            named = []
        in_check = [word for word in named if "." in word.strip("./") or "/" in word.strip("./")]
        return any(covers(glob, path) for glob in (*self.settings.get("gate", "allow", default=()), *in_check))
