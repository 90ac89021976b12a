"""What a harness runs: its hooks and its servers. Neither is counted in tokens, since only running them would tell."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from agnostic_ai.model.target import Hooks, Key, Mcp, Target
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.hook_layout import handlers_in
from agnostic_ai.native.loading.items import LoadedItem, item_at

PLUGIN_SUFFIXES = (".js", ".ts")


def hooks(target: Target, site: NativeFiles) -> Iterator[LoadedItem]:
    for path, dialect in _hook_files(target, site):
        if site.is_folder(path):
            yield from _scripts_by_event(site, path, dialect)
            continue
        if path.suffix in PLUGIN_SUFFIXES:
            yield item_at(site, "hooks", path, path.name)
            continue
        for handler in handlers_in(site.data(path), dialect):
            item = item_at(site, "hooks", path, handler.slot)
            yield item._replace(description=handler.command, event=handler.event)


def _scripts_by_event(site: NativeFiles, folder: Path, dialect: Hooks) -> Iterator[LoadedItem]:
    """A harness with a folder of hooks runs the file that is named after the event."""
    for name, path in site.children(folder).items():
        if name in dialect.events.values():
            yield item_at(site, "hooks", path)._replace(description=name, event=name)


def _hook_files(target: Target, site: NativeFiles) -> Iterator[tuple[Path, Hooks]]:
    dialect = target.hooks
    if dialect is None:
        return
    name = site.paths.named_path(target, dialect.at, "hooks-file")
    own = site.resolve(name)
    if own:
        yield own, dialect
    elif dialect.fallback and (fallback := site.find(target, dialect.fallback.at)):
        yield fallback, dialect._replace(address=dialect.fallback.address)
    twin = site.resolve(target.personal_twins.get(name or ""))
    if twin:
        yield twin, dialect


def runs_our_hooks(site: NativeFiles, items: Sequence[LoadedItem]) -> bool:
    return any(item.kind == "hooks" and "agnostic-ai" in site.text(item.path) for item in items)


def servers(target: Target, site: NativeFiles) -> Iterator[LoadedItem]:
    mcp = target.mcp
    if mcp is None:
        return
    places = [(mcp.at, "mcp-file")]
    if mcp.hidden_by and site.find(target, mcp.hidden_by):
        places = [(mcp.hidden_by, "")]
    if target.settings and target.settings.at == mcp.at:
        places = [(at, "") for at in reversed(target.settings.later_files)] + places
    places += [(at, "") for at in mcp.also_reads]
    names = set()
    for at, option in places:
        path = site.find(target, at, option)
        if path is None:
            continue
        for name, entry in _by_name(mcp, site.value(target, Key(at, mcp.address), option)).items():
            is_off = entry.get("enabled") is False or entry.get("disabled") is True
            if name not in names and not is_off:
                yield item_at(site, "mcps", path, name)._replace(description=_what_it_starts(mcp, entry))
            names.add(name)


def _by_name(mcp: Mcp, found: Any) -> dict[str, Mapping[str, Any]]:
    if isinstance(found, list):
        return {str(entry.get(mcp.name_key or "name")): entry for entry in found if isinstance(entry, dict)}
    if isinstance(found, dict):
        return {name: entry for name, entry in found.items() if isinstance(entry, dict)}
    return {}


def _what_it_starts(mcp: Mcp, entry: Mapping[str, Any]) -> str:
    """The server's command line, or its URL."""
    words: list[Any] = []
    for value in (entry.get("command"), entry.get("args")):
        if isinstance(value, list):
            words += value
        elif value:
            words.append(value)
    if words:
        return shlex.join(map(str, words))
    urls = (entry.get(key) for key in ("url", *mcp.url_keys.values()))
    return str(next(filter(None, urls), ""))
