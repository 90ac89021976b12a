"""The untracked copy of each pack, in `.agnostic-ai/packs/<name>/`."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.source.packs.content import Files, digest_of, read_copy, read_receipt, write_files
from agnostic_ai.source.packs.lock import OWN, Pin

FORMAT = 1
INSTALLED, MISSING, OUTDATED, EDITED = "installed", "missing", "outdated", "edited"


def folder_of(workspace: Workspace, name: str) -> Path:
    folder = workspace.source / "packs" / name
    is_inside = workspace.is_global or workspace.contains(folder)
    if not is_inside or inputs.is_link(folder) or inputs.is_link(folder.parent):
        raise bad_input("a link stands where a pack's copy must go", "remove the link", workspace.label(folder))
    return folder


def state_of(workspace: Workspace, pin: Pin) -> str:
    folder = folder_of(workspace, pin.name)
    if not inputs.is_dir(folder):
        return MISSING
    receipt = read_receipt(folder)
    # The copy may be from before the lock gave this name to a pack of another layout.
    copied = pin
    if receipt is not None:
        copied = pin._replace(layout=receipt.get("layout", OWN))
    files = read_copy(folder, copied)
    if not files:
        return MISSING
    digest = digest_of(files)
    if digest == pin.digest:
        return INSTALLED
    if receipt is None and not pin.digest:  # The Go program leaves neither a receipt nor a digest.
        return INSTALLED
    if receipt is None or digest != receipt.get("digest"):
        return EDITED
    if not pin.digest and pin.sha == receipt.get("sha"):
        return INSTALLED
    return OUTDATED


def refuse_edited(workspace: Workspace, pin: Pin) -> None:
    raise bad_input(
        "this copy of a pack was changed by hand",
        "move the change to a spec of the same name in .agnostic-ai/, then delete the folder; sync restores it",
        workspace.label(folder_of(workspace, pin.name)),
    )


def install(workspace: Workspace, pin: Pin, files: Files) -> None:
    """The copy appears whole or not at all."""
    folder = folder_of(workspace, pin.name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(folder.parent / ".gitignore"):
        write_atomic(folder.parent / ".gitignore", b"*\n")
    new = folder.with_name(f".{pin.name}.new")
    _delete(new)
    write_files(new, files, {"format": FORMAT, "sha": pin.sha, "digest": digest_of(files), "layout": pin.layout})
    _retire(folder)
    new.rename(folder)


def uninstall(workspace: Workspace, name: str) -> None:
    folder = folder_of(workspace, name)
    _retire(folder)
    with suppress(OSError):
        if os.listdir(folder.parent) == [".gitignore"]:
            shutil.rmtree(folder.parent)


def _retire(folder: Path) -> None:
    """Renamed first, since a half-deleted copy would read as an edited one."""
    old = folder.with_name(f".{folder.name}.old")
    _delete(old)
    with suppress(FileNotFoundError):
        folder.rename(old)
    _delete(old)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
