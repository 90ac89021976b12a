"""Relative links in a text that moves to another folder."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote, unquote

from agnostic_ai.formats.markdown.prose import outside_code, sub_outside_examples

_UPWARD_LINK = r"(?<=\]\()\.\./[^\s()#:]*(?=[#)])"
_RELATIVE_LINK = r"(?<=\]\()(?![/~<])[^\s()#:]+(?=[#)])"


def flattened(text: str, folder: str, subfolder: str) -> str:
    """The text of a file in the subfolder, as it must read directly in the folder. `nested` undoes it."""

    def from_folder(link: str) -> str:
        moved = _moved(link, subfolder, folder)
        if moved.startswith("../"):
            return moved
        return f"../{posixpath.basename(folder)}/{moved}"

    return _with_links(text, from_folder)


def nested(text: str, folder: str, subfolder: str) -> str:
    """The text of a file directly in the folder, as it must read in the subfolder."""
    return _with_links(text, lambda link: _moved(link, folder, subfolder))


def _moved(link: str, old: str, new: str) -> str:
    # Both folders get a deep common root, so that a link which leaves the project keeps all of its steps.
    root = "/_" * link.count("../")
    moved = posixpath.relpath(f"{root}/{old}/{link}", f"{root}/{new}")
    if link.endswith("/"):
        return f"{moved}/"
    return moved


def _with_links(text: str, change: Callable[[str], str]) -> str:
    lines = text.split("\n")
    for index, is_prose in enumerate(outside_code(list(lines))):
        if is_prose:
            lines[index] = re.sub(_UPWARD_LINK, lambda found: change(found[0]), lines[index])
    return "\n".join(lines)


def relocated(text: str, old: str, new: str) -> str:
    """The text of a file in the folder `old`, with each link to a file that exists as it must read in `new`."""

    def from_new(found: re.Match[str]) -> str:
        path = os.path.normpath(os.path.join(old, unquote(found[0])))
        if not os.path.lexists(path):
            return found[0]
        return _link_to(path, new)

    return sub_outside_examples(_RELATIVE_LINK, from_new, text)


def redirected(text: str, folder: str, old: str, new: str) -> str:
    """The text of a file in the folder, with each link to the file `old` leading to `new`."""

    def to_new(found: re.Match[str]) -> str:
        if os.path.normpath(os.path.join(folder, unquote(found[0]))) == old:
            return _link_to(new, folder)
        return found[0]

    return sub_outside_examples(_RELATIVE_LINK, to_new, text)


def _link_to(path: str, folder: str) -> str:
    with suppress(ValueError):  # On Windows the two may be on different drives.
        path = os.path.relpath(path, folder)
    return re.sub(r"[ %#()]", lambda mark: quote(mark[0]), path.replace(os.sep, "/"))
