"""Other tools' memory, read and never changed. A harness's reader lives beside its target, and the others' here."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from agnostic_ai import registry
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.memory.sources.reading import Surroundings
from agnostic_ai.memory.upkeep.inbox import Proposal

_OTHER_TOOLS = {"agent-cerebro": f"{__name__}.agent_cerebro"}


class MemorySource(Protocol):
    def places(self, around: Surroundings) -> Iterable[Path]:
        """Where the tool keeps the memory that bears on this project. They need not exist."""

    def read(self, around: Surroundings, place: Path) -> Iterable[Proposal]:
        """The memories in a file or folder, each with its file and line as the `reason`."""


def source_names(target_names: Iterable[str]) -> list[str]:
    """Those of the targets that have a reader, and the tools that are no harness."""
    harnesses = [name for name in target_names if registry.get_target(name).memory_reader]
    return sorted([*harnesses, *_OTHER_TOOLS])


def load_source(name: str, workspace: Workspace) -> tuple[MemorySource, Surroundings]:
    if name in _OTHER_TOOLS:
        return cast(MemorySource, import_module(_OTHER_TOOLS[name])), Surroundings(workspace, None)
    target = registry.get_target(name)
    try:
        module = import_module(target.memory_reader)
    except ImportError as error:
        raise bad_input(f"the memory reader for `{name}` does not load: {error}", "update its plugin") from None
    return cast(MemorySource, module), Surroundings(workspace, target)
