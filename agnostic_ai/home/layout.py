"""Tells a home that this release can read from any other repository."""

from __future__ import annotations

import re

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.known_projects import FORMAT
from agnostic_ai.base.workspace import MANIFEST_NAMES, SOURCE
from agnostic_ai.home.tree import Tree
from agnostic_ai.memory.facts import index

FORMAT_FILE = "home.json"
GLOBAL_INDEX = f"memory/{index.INDEX}"
_HOSTS_FILES = re.compile(r"(?i)(readme|licen[cs]e|\.gitignore|\.gitattributes)[^/]*")


def check_format(tree: Tree) -> None:
    found = re.search(r'"format": *(\d{1,9})', tree[FORMAT_FILE].text)
    if found and int(found[1]) > FORMAT:
        raise bad_input(f"written in format {found[1]}, by a newer release", "upgrade agnostic-ai", FORMAT_FILE)


def check_is_home(tree: Tree, url: str) -> None:
    """A mistyped URL must not publish personal memory in a project's repository."""
    if FORMAT_FILE in tree:
        check_format(tree)
        return
    has_source = any(name in tree for name in (*MANIFEST_NAMES, GLOBAL_INDEX))
    is_project = any(name.startswith(f"{SOURCE}/") for name in tree)
    if all(map(_HOSTS_FILES.fullmatch, tree)) or (has_source and not is_project):
        return
    remedy = "give an empty private repository to `agnostic-ai home init URL`"
    raise bad_input(f"{without_password(url)} holds something other than a home", remedy)


def without_password(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", url)
