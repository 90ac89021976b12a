"""The instruction files of one render, gathered piece by piece before they become blocks."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.render.instructions import notes
from agnostic_ai.render.instructions.entry_text import Part, rules_folder
from agnostic_ai.render.instructions.placement import Placement
from agnostic_ai.source.includes import with_imports


class EntryFiles:
    def __init__(self, ctx: Context, placements: list[Placement]) -> None:
        self.ctx = ctx
        self.placements = placements
        self.texts: dict[str, list[str]] = {}  # by path
        self.readers: dict[str, list[Target]] = {}
        self.sources: dict[str, list[str]] = {}
        self.parts: dict[str, list[Part]] = {}
        self.kinds: dict[str, str] = {}  # where a file holds no instructions
        self.delivered: set[tuple[str, str, str]] = set()  # target, kind, name

    def put(self, path: str, text: str, readers: Sequence[Target], sources: Sequence[str], first: bool = False) -> None:
        texts = self.texts.setdefault(path, [])
        if text not in texts:
            texts.insert(0 if first else len(texts), text)
        self.readers[path] = list({target.name: target for target in (*self.readers.get(path, ()), *readers)}.values())
        self.sources[path] = list(dict.fromkeys((*self.sources.get(path, ()), *sources)))

    def record(self, parts: list[Part], reached: list[Target], path: str, folder: str) -> None:
        for part in parts:
            for target in reached:
                if part.is_pointer and part.rule and rules_folder(self.ctx, target, part.rule):
                    continue
                self.delivered.add((target.name, part.spec.kind, part.spec.name))
                notes.check_part(self.ctx, target, part, path, folder)

    def peers(self, placement: Placement) -> list[Placement]:
        names = {target.name for target in self.ctx.peers(placement.target)}
        return [other for other in self.placements if other.target.name in names]

    def write(self) -> None:
        for path, texts in self.texts.items():
            readers, kind = self.readers[path], self.kinds.get(path, INSTRUCTIONS)
            self.ctx.block(readers, path, self.ctx.header(readers) + "\n\n".join(texts), kind, self.sources[path])


def import_line(importer: str, file: str) -> str:
    return "@" + posixpath.relpath(f"/{file}", f"/{posixpath.dirname(importer)}")


def rebased(text: str, path: str) -> str:
    """The source's imports start at the project root, and a harness's at the file that holds them."""
    if "/" not in path:
        return text
    return with_imports(text, lambda file: None if file.startswith(("~", "/", "../")) else import_line(path, file))
