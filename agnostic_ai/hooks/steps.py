"""Picks out starts and prompts in a harness whose only event for them fires before every model call."""

from __future__ import annotations

from agnostic_ai.hooks.event import Event

KEPT_SESSIONS = 200


def is_repeat(event: Event, hook: str) -> bool:
    """A prompt hook runs at the first step of each turn, and a start hook once in each conversation."""
    step = event.payload.get(event.dialect["step_counter"])
    if event.name not in ("session-start", "prompt-submit"):
        return False
    if event.name == "prompt-submit" or not event.session:
        return bool(step)
    from zlib import crc32

    from agnostic_ai.hooks.state import State

    # Each hook has its own record, since the hooks of one event may run at the same moment.
    state, record = State(event.workspace), f"started-{crc32(f'{hook} {event.options}'.encode()):08x}.json"
    sessions = state.read(record).get("sessions", [])
    if event.session in sessions:
        return True
    state.write(record, {"sessions": [*sessions, event.session][-KEPT_SESSIONS:]})
    return False
