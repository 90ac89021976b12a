"""What a module in this folder defines to be the hook of its name."""

from __future__ import annotations

from typing import Protocol

from agnostic_ai.hooks.event import Event, Reply


class Handler(Protocol):
    @property
    def EVENT(self) -> str:
        """The portable event to assume when the payload and the flags name none."""

    @property
    def BUILTIN(self) -> str:
        """The builtin that installs the hook, if any. The home's copy gives way to a project that has this builtin."""

    @property
    def FLAGS(self) -> tuple[str, ...]:
        """The flags that the hook takes beside `--target`, `--event` and `--global`."""

    @property
    def IS_GUARD(self) -> bool:
        """Whether the hook checks tool calls, so that the user must be told when it fails."""

    def handle(self, event: Event) -> Reply | None:
        """Do the hook's work. None means that there is nothing to say."""
