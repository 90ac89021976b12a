"""What the gate's commands have in common."""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import MANIFEST
from agnostic_ai.cli._console import print_json, warn
from agnostic_ai.cli._events import event_here
from agnostic_ai.workflow.gate import RECORD, Gate
from agnostic_ai.workflow.settings import WorkflowSettings


def open_gate() -> Gate:
    event = event_here("workflow")
    if not event.cache:
        raise bad_input(f"no {MANIFEST} in this folder or above it", "run `agnostic-ai init`")
    settings = WorkflowSettings(event)
    for warning in settings.ignored_commands():
        warn(warning)
    gate = Gate(event, settings)
    if gate.until != "off" and "workflow" not in event.setting("builtins", default=()):
        warn("no hook holds the gate; add `workflow` to `builtins` and run `agnostic-ai sync`")
    return gate


def report(gate: Gate, command: str, args: argparse.Namespace, failure: str = "") -> None:
    record = gate.state.read(RECORD)
    if gate.until == "off":
        state = "off"
    elif record:
        state = "open"
    else:
        state = "closed"
    summary = record.get("summary", "")
    if args.json:
        facts = {"state": state, "until": gate.until, "check": gate.check, "summary": summary, "failure": failure}
        print_json(f"gate {command}", facts)
    elif failure:
        print(f"The gate was not passed: {failure}")
    elif state == "off":
        print("The gate is off, so edits are not held back. `workflow.gate` in the manifest turns it on.")
    elif state == "closed":
        print(f"The gate is closed until {gate.condition}. `agnostic-ai gate pass` opens it.")
    else:
        if record.get("is_free"):
            whom = "the next session that edits"
        else:
            whom = "the sessions that passed it"
        print(f"The gate is open for {whom}{f': {summary}' if summary else '.'}")
