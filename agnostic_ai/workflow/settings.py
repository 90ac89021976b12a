"""The `workflow` key of the manifests."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES
from agnostic_ai.hooks.event import Event


class WorkflowSettings:
    """The project's values, then the home's, wherever the hook itself is installed."""

    def __init__(self, event: Event) -> None:
        self.settings = event.settings()

    def get(self, *keys: str, default: Any = None) -> Any:
        return self.settings.get("workflow", *keys, default=default)

    def ignored_commands(self) -> Iterator[str]:
        """A warning for each setting that the checkout has, and may not have by itself."""
        for request in self.settings.refused("workflow"):
            yield (
                f"`{request.subject}` is not run from the shared manifest, or from any file that may have come with "
                f"the checkout; run `agnostic-ai trust`, or copy it to an untracked {LOCAL_MANIFEST_NAMES[0]}"
            )
