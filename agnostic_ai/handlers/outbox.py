"""File the writes that the sandbox refused, and tell the model how each went. Hooks run outside the sandbox."""

from __future__ import annotations

from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.memory.outbox import file_kept

EVENT = "after-tool"
BUILTIN = ""  # The hook serves several builtins, and does no harm if the home's copy runs as well.
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> Reply:
    return Reply("\n".join(file_kept(event.cwd, in_all_worktrees=False)))
