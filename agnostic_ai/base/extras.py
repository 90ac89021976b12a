"""The command that adds an optional feature's libraries to this copy of the program."""

from __future__ import annotations

import re
import sys
from importlib import metadata
from pathlib import Path

from agnostic_ai.base.errors import InputError, bad_input

DISTRIBUTION = "agnostic-ai"


def missing_extra(extra: str, error: ImportError) -> InputError:
    return bad_input(f"the {extra} extra is not installed ({error.name} is missing)", f"run `{install_command(extra)}`")


def install_command(extra: str) -> str:
    """The command names the libraries and never this package, whose name on an index is not ours."""
    distribution = metadata.distribution(DISTRIBUTION)
    libraries = " ".join(f'"{library}"' for library in _libraries(distribution, extra))
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return f"pipx inject {environment.name} {libraries}"
    python = sys.executable
    if " " in python:
        python = f'"{python}"'
    if (distribution.read_text("INSTALLER") or "").strip() == "uv":  # An environment of uv's has no pip.
        return f"uv pip install --python {python} {libraries}"
    return f"{python} -m pip install {libraries}"


def _libraries(distribution: metadata.Distribution, extra: str) -> list[str]:
    requirements = [requirement.partition(";") for requirement in distribution.requires or ()]
    return [name.strip() for name, _, marker in requirements if re.search(rf"extra == ['\"]{extra}['\"]", marker)]
