"""The documented plugin API, and the only part of agnostic_ai that a target imports.

The names in `declarations` are this package's own, as in `plugin.Target`. They load on first use, so that a hook can
import `plugin.transcripts` without the whole of render.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agnostic_ai.plugin.declarations import *  # noqa: F403
else:
    _MODULES = ("declarations", "memory", "transcripts")

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"{__name__}.{name}")
        value = globals()[name] = getattr(import_module(f"{__name__}.declarations"), name)
        return value

    def __dir__() -> list[str]:
        return list(import_module(f"{__name__}.declarations").__all__)
