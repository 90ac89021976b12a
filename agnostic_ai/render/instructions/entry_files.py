"""The instruction files of one render, gathered piece by piece before they become blocks."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.render.instructions import notes
from agnostic_ai.render.instructions.entry_text import Part, needs_entry_file
from agnostic_ai.render.instructions.placement import Placement


class EntryFiles:
    def __init__(self, ctx: Context, placements: list[Placement]) -> None:
        self.ctx = ctx
        self.placements = placements
        # Each of these four maps is keyed by the file's path.
        self.texts: dict[str, list[str]] = {}
        self.readers: dict[str, list[Target]] = {}
        self.sources: dict[str, list[str]] = {}
        self.parts: dict[str, list[Part]] = {}
        self.kinds: dict[str, str] = {}  # A file that holds no instructions has its kind here.
        self.headerless: set[str] = set()  # These files keep the user's text as it was.
        self.delivered: set[tuple[str, str, str]] = set()  # Each is a target, and a spec's kind and name.

    def put(self, path: str, text: str, readers: Sequence[Target], sources: Sequence[str], first: bool = False) -> None:
        texts = self.texts.setdefault(path, [])
        if text not in texts:
            texts.insert(0 if first else len(texts), text)
        self.readers[path] = list({target.name: target for target in (*self.readers.get(path, ()), *readers)}.values())
        self.sources[path] = list(dict.fromkeys((*self.sources.get(path, ()), *sources)))

    def record(self, parts: list[Part], reached: list[Target], path: str, folder: str) -> None:
        for part in parts:
            for target in reached:
                # A pointer is there for another reader of the file when this target has a rule file.
                if part.is_pointer and not needs_entry_file(self.ctx, part.spec, target):
                    continue
                self.delivered.add((target.name, part.spec.kind, part.spec.name))
                notes.check_part(self.ctx, target, part, path, folder)

    def peers(self, placement: Placement) -> list[Placement]:
        names = {target.name for target in self.ctx.peers(placement.target)}
        return [other for other in self.placements if other.target.name in names]

    def write(self) -> None:
        kept = self.headerless.union(*(placement.kept for placement in self.placements))
        for path, texts in self.texts.items():
            readers, kind = self.readers[path], self.kinds.get(path, INSTRUCTIONS)
            if path in self.headerless:
                header = ""
            else:
                header = self.ctx.header(readers)
            self.ctx.block(readers, path, header + "\n\n".join(texts), kind, self.sources[path], is_kept=path in kept)
