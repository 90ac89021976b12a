"""For a harness that runs its start hooks side by side and keeps the text of only the last to finish."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from typing import Any
from zlib import crc32

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.state import State

RECORD = "start-texts.json"
KEPT_SECONDS = 60  # A session that is resumed later has the same payload, and must not get the old texts.


def with_finished_texts(event: Event, text: str) -> str:
    """The text after those that the other hooks of this start have given so far."""
    state, start, now = State(event.workspace), crc32(json.dumps(event.payload).encode()), time.time()
    given: list[Any] = [[start, now, text]]
    with suppress(InputError, OSError), locked(state.made()):
        given = [entry for entry in state.read(RECORD).get("texts", []) if now - entry[1] < KEPT_SECONDS] + given
        state.write(RECORD, {"texts": given})
    return "\n\n".join(dict.fromkeys(said for payload, _, said in given if payload == start))
