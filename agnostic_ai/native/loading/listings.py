"""What a harness only lists at the start: conditional rules, skills, agents and commands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from agnostic_ai.formats.address import lookup
from agnostic_ai.model.request import Listing
from agnostic_ai.model.target import Target
from agnostic_ai.native.files import NativeFiles, first_value
from agnostic_ai.native.forms import USER_ONLY
from agnostic_ai.native.loading.items import LoadedItem, item_at, size_of, with_heading
from agnostic_ai.native.loading.rules import rule_files

FIRST_LINE_CHARS = 100


class _Entry(NamedTuple):
    """An item, with the bytes of its full line and of its short one. Both are 0 if the model is not told of it."""

    item: LoadedItem
    full: int = 0
    short: int = 0


def listed_items(target: Target, sites: Sequence[NativeFiles]) -> list[LoadedItem]:
    request = target.first_request
    rules: list[_Entry] = []
    skills: list[_Entry] = []
    agents: list[_Entry] = []
    for site in sites:
        rules += _rules(target, site)
        skills += [*_skills(target, site), *_commands(target, site)]
        agents += _agents(target, site)
    items = []
    for listing, entries in ((request.rules or Listing(), rules), (request.skills, skills), (request.agents, agents)):
        unique = {(entry.item.kind, entry.item.name, entry.item.path): entry for entry in reversed(entries)}
        budget = listing.budget
        if listing.short_unless_false and first_value(sites, target, listing.short_unless_false) is not False:
            budget = 0
        items += with_heading(_priced(list(reversed(unique.values())), budget), listing.heading)
    return items


def _priced(entries: list[_Entry], budget: int | None) -> list[LoadedItem]:
    """Every item gets its short line, and the full one for as long as the budget lasts."""
    if budget is None:
        return [entry.item._replace(cost=entry.full) for entry in entries]
    room = budget - sum(entry.short for entry in entries)
    items = []
    for entry in entries:
        cost = entry.short
        if entry.full - entry.short <= room:
            room -= entry.full - entry.short
            cost = entry.full
        items.append(entry.item._replace(cost=cost))
    return items


def _rules(target: Target, site: NativeFiles) -> Iterator[_Entry]:
    listing = target.first_request.rules
    for rule in rule_files(target, site):
        if rule.always_loads:
            continue
        item = item_at(site, "rules", rule.path, rule.name)._replace(is_masked=rule.is_masked)
        if listing is None:
            yield _Entry(item)
        else:
            yield _entry(site, item, listing, ", ".join(rule.patterns))


def _skills(target: Target, site: NativeFiles) -> Iterator[_Entry]:
    skills, listing = target.skills, target.first_request.skills
    if skills is None:
        return
    folders = [*site.find_all(target, skills.reads), site.find(target, skills.at, "skills-dir")]
    unmanaged = site.find_all(target, target.first_request.more_places.get("skills", ()))
    names = set()
    for folder in dict.fromkeys(filter(None, [*folders, *unmanaged])):
        for folder_name, path in _skill_files(site, folder, listing.is_recursive):
            fields, _ = site.document(path)
            item = item_at(site, "skills", path, str(fields.get("name") or folder_name))
            item = item._replace(is_unmanaged=folder not in folders)
            if skills.lists_once and item.name in names:
                continue
            names.add(item.name)
            if USER_ONLY in skills.takes and not listing.hiding_key and fields.get(USER_ONLY):
                yield _Entry(item)
            else:
                yield _entry(site, item, listing)


def _skill_files(
    site: NativeFiles, folder: Path, is_recursive: bool, above: tuple[Path, ...] = ()
) -> Iterator[tuple[str, Path]]:
    for name, child in site.children(folder).items():
        if name.startswith(".") or child in above or not site.is_folder(child):
            continue
        path = site.resolve(child / "SKILL.md")
        if path:
            yield name, path
        elif is_recursive:
            yield from _skill_files(site, child, is_recursive, (*above, folder))


def _agents(target: Target, site: NativeFiles) -> Iterator[_Entry]:
    agents = target.agents
    if agents is None:
        return
    files: dict[str, Path] = {}
    for folder in site.find_all(target, agents.also_reads):
        files |= _by_name(site, folder, ".md")
    # A harness whose agents end in `.agent.md` takes a plain `.md` as well.
    extension = PurePosixPath(f"name{agents.suffix}").suffix
    for folder in reversed(site.folders_of(target, "agents")):
        for name, path in site.beneath(folder, extension):
            files[name.removesuffix(agents.suffix).removesuffix(extension)] = path
    for name, path in files.items():
        fields, _ = site.document(path)
        item = item_at(site, "agents", path, str(fields.get("name") or PurePosixPath(name).name))
        yield _entry(site, item, target.first_request.agents)


def _commands(target: Target, site: NativeFiles) -> Iterator[_Entry]:
    commands, listing = target.commands, target.first_request.commands
    if commands is None:
        return
    files: dict[str, Path] = {}
    for folder in site.find_all(target, commands.also_reads):
        files |= _by_name(site, folder, ".md")
    for folder in reversed(site.folders_of(target, "commands")):
        files |= _by_name(site, folder, commands.suffix)
    for name, path in files.items():
        fields, _ = site.document(path)
        item = item_at(site, "commands", path, PurePosixPath(name).name)
        if listing is None or fields.get(USER_ONLY) or ("/" in name and not listing.is_recursive):
            yield _Entry(item)
        else:
            yield _entry(site, item, listing)


def _by_name(site: NativeFiles, folder: Path | None, suffix: str) -> dict[str, Path]:
    return {name.removesuffix(suffix): path for name, path in site.beneath(folder, suffix)}


def _entry(site: NativeFiles, item: LoadedItem, listing: Listing, patterns: str = "") -> _Entry:
    fields, body = site.document(item.path)
    description = str(fields.get("description") or "").strip()
    if not description and listing.first_line_describes:
        description = body.strip().partition("\n")[0][:FIRST_LINE_CHARS]
    item = item._replace(description=description)
    shown = description[: listing.longest_description]
    if (listing.drops_longer and shown != description) or (listing.needs_description and not description):
        return _Entry(item)
    if any(map(fields.get, listing.hiding_fields)) or _is_hidden_by_file(site, item.path, listing):
        return _Entry(item)
    values = {"name": item.name, "description": shown, "path": item.label, "patterns": patterns}
    return _Entry(item, size_of(listing.line.format(**values)), size_of(listing.short_line.format(**values)))


def _is_hidden_by_file(site: NativeFiles, path: Path, listing: Listing) -> bool:
    if not listing.hiding_key:
        return False
    file, *address = listing.hiding_key
    return lookup(site.data(site.resolve(path.parent / file)), tuple(address)) is False
