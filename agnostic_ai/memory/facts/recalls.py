"""How often each fact was recalled. The counts are personal, so that reading never changes a tracked file."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import today

VERSION = 1
FILE = "recalls.json"


class Recalls(NamedTuple):
    times: int = 0
    last: str = ""


def record_recalls(stores: Stores, paths: Iterable[Path]) -> None:
    """Count one recall of each path that is a fact. Never fails: a read-only checkout can still be read."""
    scopes = {folder: scope for scope, folder in stores.scopes.items()}
    keys = {f"{scopes[path.parent]}/{path.stem}" for path in paths if path.parent in scopes}
    if not keys:
        return
    with suppress(OSError, InputError), locked(stores.personal_folder()):
        counts = read_recalls(stores)
        counts |= {key: Recalls(counts.get(key, Recalls()).times + 1, today()) for key in keys}
        write_atomic(stores.personal / FILE, json.dumps({"version": VERSION, "facts": counts}).encode())


def read_recalls(stores: Stores) -> dict[str, Recalls]:
    """By `scope/name`. A damaged file counts as none."""
    try:
        counts = json.loads(stores.read("personal", stores.personal / FILE))["facts"]
        return {key: Recalls(int(times), str(last)) for key, (times, last) in counts.items()}
    except (InputError, ValueError, LookupError, TypeError, AttributeError):
        return {}
