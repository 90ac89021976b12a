"""For a harness that runs its prompt hooks in turn and keeps the text of only the last that speaks."""

from __future__ import annotations

import json
from contextlib import suppress
from zlib import crc32

from agnostic_ai.base.errors import InputError
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.state import State

RECORD = "prompt-texts.json"
KEPT_PROMPTS = 8  # sessions that share a worktree may prompt at the same moment


def with_earlier_texts(event: Event, text: str) -> str:
    """The text after those that earlier hooks gave for the same prompt. Each of them gets the same payload."""
    state, prompt = State(event.workspace), str(crc32(json.dumps(event.payload).encode()))
    texts = state.read(RECORD)
    texts[prompt] = list(dict.fromkeys([*texts.pop(prompt, ()), text]))
    with suppress(InputError, OSError):
        state.write(RECORD, dict(list(texts.items())[-KEPT_PROMPTS:]))
    return "\n\n".join(texts[prompt])
