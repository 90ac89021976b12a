"""A marketplace: a list of plugins, each in a folder of the same repository or in another repository."""

from __future__ import annotations

import posixpath
import re
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.source.packs.content import read_tree
from agnostic_ai.source.packs.lock import Pin, fault_in
from agnostic_ai.source.packs.published import MARKETPLACES

GITHUB_NAME = r"[A-Za-z0-9][\w-]*/[\w.-]+"
# A stranger's list must not name a repository on this machine.
_REMOTE = r"(?:https?|ssh|git)://\w|\w[\w.-]*@\w[\w.-]*:"


class MarketplaceEntry(NamedTuple):
    name: str
    fields: dict[str, Any]
    file: str  # This is the marketplace's file.
    base: str  # A bare folder name starts here.

    @property
    def description(self) -> str:
        return str(self.fields.get("description", ""))


class Place(NamedTuple):
    path: str
    url: str = ""  # A plugin in the marketplace's own repository has none.
    revision: str = ""


def github_url(name: str) -> str:
    return f"https://github.com/{name}"


def entries_in(folder: Path, bounds: Path) -> list[MarketplaceEntry]:
    """The plugins of the folder's first marketplace file."""
    files, _ = read_tree(folder, bounds, MARKETPLACES)
    for file, asset in files.items():
        data = parse_mapping(read_text(asset.data, file), file)
        if not isinstance(data.get("plugins"), list):
            raise bad_input("expected a list under `plugins`", "tell the marketplace's author", file)
        base = ""
        if isinstance(data.get("metadata"), dict):
            base = str(data["metadata"].get("pluginRoot", ""))
        named = [entry for entry in data["plugins"] if isinstance(entry, dict) and entry.get("name")]
        return [MarketplaceEntry(str(entry["name"]), entry, file, base) for entry in named]
    return []


def entry_named(entries: list[MarketplaceEntry], name: str) -> MarketplaceEntry:
    for entry in entries:
        if entry.name == name:
            return entry
    remedy = suggestion(name, [entry.name for entry in entries], "`packs add SOURCE --list` shows what is there")
    raise bad_input(f"the source has no plugin named `{name}`", remedy)


def place_of(entry: MarketplaceEntry) -> Place:
    source = entry.fields.get("source")
    if isinstance(source, str):
        key = "url" if re.match(_REMOTE, source) else "path"
        source = {key: source}
    if not isinstance(source, dict) or not source.keys() & {"url", "repo", "path"}:
        message = f"the plugin `{entry.name}` is in neither a folder nor a git repository"
        raise bad_input(message, "download it, and add its folder", entry.file)
    url, path = str(source.get("url") or source.get("repo") or ""), str(source.get("path") or "")
    if url.startswith("./"):
        url, path = "", posixpath.join(url, path)
    if not url and not path.startswith("."):
        path = posixpath.join(entry.base, path)
    if re.fullmatch(GITHUB_NAME, url):
        url = github_url(url)
    path = posixpath.normpath(path)
    if path == ".":
        path = ""
    place = Place(path, url, str(source.get("sha") or source.get("ref") or ""))
    _check(entry, place)
    return place


def _check(entry: MarketplaceEntry, place: Place) -> None:
    fault = fault_in(Pin("plugin", place.url or ".", place.revision, place.path))
    if place.url and not re.match(_REMOTE, place.url):
        fault = f"{place.url!r} is not the address of a remote repository"
    if fault:
        raise bad_input(f"cannot take the plugin `{entry.name}`: {fault}", "tell the marketplace's author", entry.file)
