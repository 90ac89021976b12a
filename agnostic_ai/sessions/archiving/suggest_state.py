"""Whether `memory suggest` is set up, and how far it has got in each conversation. Light enough for hooks."""

import json
import os
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.memory.conversations import FOLDER
from agnostic_ai.memory.stores import Stores
from agnostic_ai.settings.lookup import Settings

FORMAT = 1
STATE = ".suggested.json"
RUNNING = "AGNOSTIC_AI_SUGGESTING"  # The user's command gets this variable, so its own hooks stand down.
SENT, TRIED = "sent", "tried"


class SuggestSettings(NamedTuple):
    command: str = ""
    auto: bool = True
    turns: int = 12
    timeout: float = 120


def is_suggesting() -> bool:
    return bool(os.environ.get(RUNNING))


def suggest_settings(settings: Settings) -> SuggestSettings:
    defaults = SuggestSettings()._asdict()
    return SuggestSettings(**{key: settings.get("memory", "suggest", key, default=defaults[key]) for key in defaults})


def marks(stores: Stores, kind: str) -> dict[str, int]:
    """By file name: the last turn that got a usable answer (`SENT`), or that started a run (`TRIED`)."""
    try:
        state = json.loads(stores.read("personal", stores.personal / FOLDER / STATE))
        return {name: int(turn) for name, turn in state[kind].items()} if state["format"] == FORMAT else {}
    except (AttributeError, InputError, KeyError, TypeError, ValueError):
        return {}


def advance(stores: Stores, kind: str, turns: dict[str, int]) -> None:
    folder = stores.personal_folder(FOLDER)
    with locked(folder):
        state, present = {name: marks(stores, name) for name in (SENT, TRIED)}, set(os.listdir(folder))
        state[kind] = {name: turn for name, turn in (state[kind] | turns).items() if name in present}
        write_atomic(folder / STATE, json.dumps({"format": FORMAT, **state}).encode(), 0o600)
