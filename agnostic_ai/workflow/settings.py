"""The `workflow` key of the manifests."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, home_workspace
from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.cache import read_cache

COMMAND_KEYS = (("gate", "check"), ("tests", "command"))


class WorkflowSettings:
    """The project's values, then the home's, wherever the hook itself is installed."""

    def __init__(self, event: Event) -> None:
        self.layers = [event]
        if "global" in event.options:
            if any(map(os.path.lexists, event.workspace.manifests)):
                self.layers.insert(0, event._replace(cache=read_cache(event.workspace)))
        elif any(map(os.path.lexists, home_workspace().manifests)):
            self.layers.append(event._replace(cache=read_cache(home_workspace())))

    def get(self, *keys: str, default: Any = None) -> Any:
        values = (layer.setting("workflow", *keys, trusted=keys in COMMAND_KEYS) for layer in self.layers)
        return next((value for value in values if value is not None), default)

    def ignored_commands(self) -> Iterator[str]:
        """A warning for each command that only the shared manifest names."""
        for keys in COMMAND_KEYS:
            if self.layers[0].setting("workflow", *keys) and not self.get(*keys):
                yield (
                    f"`workflow.{'.'.join(keys)}` is not run from the shared manifest, where anyone's commit could "
                    f"change it; copy it to {LOCAL_MANIFEST_NAMES[0]}"
                )
