"""Files that git has, but that a sparse checkout keeps off the disk."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import some

_SKIPPED = "S "  # `git ls-files -t` marks a file in this way if git does not look for it on the disk.


def is_sparse(git: Git) -> bool:
    """This starts no process. It may also hold for a checkout that is sparse no longer."""
    return git.git_dir is not None and inputs.is_file(git.git_dir / "info/sparse-checkout")


def require_checked_out(git: Git, folder: Path, unneeded: Sequence[str] = ()) -> None:
    """To take such files for deleted would remove the team's text from the outputs and the indexes."""
    if not folder.is_relative_to(git.folder) or not is_sparse(git):
        return
    name = folder.relative_to(git.folder).as_posix()
    pathspecs = [f":(literal){name}", *(f":(exclude,literal){name}/{inner}" for inner in unneeded)]
    lines = os.fsdecode(git.run("ls-files", "-z", "-t", "--", *pathspecs)).split("\0")
    skipped = [line.removeprefix(_SKIPPED) for line in lines if line.startswith(_SKIPPED)]
    if absent := [path for path in skipped if not inputs.lexists(git.folder / path)]:
        remedy = f"run `git sparse-checkout add {shlex.quote(name)}`"
        raise bad_input(f"this sparse checkout leaves out {some(absent)}", remedy, name)
