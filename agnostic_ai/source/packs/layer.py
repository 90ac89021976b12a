"""A pack as a layer of specs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings
from agnostic_ai.base.scripts import with_executable_bit
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.spec import Asset
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.content import Files, executable_files, write_files
from agnostic_ai.source.packs.lock import Pin
from agnostic_ai.source.reader import SourceReader


class PackReader(SourceReader):
    """Names a pack's files by their usual place, wherever they are, so that the outputs are the same."""

    def __init__(self, workspace: Workspace, findings: Findings, name: str, folder: Path) -> None:
        super().__init__(workspace, findings, asks_git=False)
        self.executable = executable_files(folder)
        self.name = name
        self.folder = folder
        self.granted = [folder.resolve()]

    def mode_of(self, path: Path | str, asset: Asset) -> int:
        if self.executable is None:
            return asset.mode
        return with_executable_bit(asset.mode, Path(path).relative_to(self.folder).as_posix() in self.executable)

    def label(self, path: Path) -> str:
        return self.workspace.label(self.workspace.source / "packs" / self.name / path.relative_to(self.folder))


@contextmanager
def borrowed(files: Files) -> Iterator[Path]:
    """The files in a folder that leaves no trace."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="agnostic-ai-pack-") as temporary:
        write_files(Path(temporary), files, {})
        yield Path(temporary)


@contextmanager
def pinned_folder(workspace: Workspace, pin: Pin, keep: bool) -> Iterator[Path]:
    """A folder with the pinned files, fetched if need be. `keep` leaves them in the project for the next run."""
    state = copies.state_of(workspace, pin)
    if state == copies.EDITED:
        copies.refuse_edited(workspace, pin)
    if state != copies.INSTALLED:
        from agnostic_ai.source.packs.fetch import fetch_pinned

        inputs.give_up()  # What is fetched lies outside the named inputs.
        files = fetch_pinned(workspace, pin)
        if not keep:
            with borrowed(files) as folder:
                yield folder
            return
        copies.install(workspace, pin, files)
    yield copies.folder_of(workspace, pin.name)
