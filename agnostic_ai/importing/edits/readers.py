"""Which harnesses read a passage of a merged text."""

from __future__ import annotations

from collections.abc import Collection

from agnostic_ai.importing.edits.prose import Paragraph


class Readers:
    """The owners are the harnesses that the new text is from."""

    def __init__(self, owners: Collection[str], team: Collection[str]) -> None:
        self.owners = frozenset(owners)
        self.others = frozenset(team) - self.owners

    def extended(self, passage: Paragraph) -> Paragraph:
        """The passage, which now reaches the owners too."""
        if passage.only is None:
            return passage
        return passage._replace(only=passage.only | self.owners)

    def withdrawn(self, passage: Paragraph) -> Paragraph:
        """The passage, which no longer reaches the owners."""
        if passage.only is None:
            return passage._replace(only=self.others)
        return passage._replace(only=passage.only - self.owners)

    def reserved(self, passage: Paragraph) -> Paragraph:
        """The passage, which reaches the owners alone."""
        return passage._replace(only=self.owners)
