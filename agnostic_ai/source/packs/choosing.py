"""Tells which layout a source has, and turns `--plugin` and `--skill` into packs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.spelling import count, some
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.source.packs.checkout import Checkout
from agnostic_ai.source.packs.content import read_tree
from agnostic_ai.source.packs.lock import OWN, PLUGIN, SKILLS, Pin
from agnostic_ai.source.packs.marketplace import MarketplaceEntry, entries_in, entry_named, place_of
from agnostic_ai.source.packs.published import CLAUDE, FORMATS, PLUGIN_ROOT
from agnostic_ai.source.packs.skill_search import SKILL_FILE, chosen_skills, skills_in
from agnostic_ai.source.packs.taking import folder_in, has_spec_folders

_OWN_FILES = ("AGNOSTIC_AI.md", "hooks/*.y*ml", "mcps/*.y*ml", "settings/*.y*ml", "environments/*.y*ml")
_OWN_FOLDERS = ("rules", "agents", "commands", "ignore", "reviews")
_OWN_WORDS = rb"(?m)^(?:targets?(?:-exclude)?|x-[a-z]+|scope):|^::target|\{\{\$[A-Z]"


def choose(checkout: Checkout, asked: Pin, plugins: Sequence[str]) -> list[Pin]:
    """One pin for each plugin that is chosen, or one for the whole source."""
    folder = folder_in(checkout, asked.path)
    entries = entries_in(folder, checkout.top)
    if plugins and not entries:
        raise bad_input("the source is no marketplace, so it has no plugins to choose from", "leave --plugin out")
    if plugins:
        return [_for_entry(asked, entry_named(entries, name)) for name in dict.fromkeys(plugins)]
    if len(entries) == 1:
        return [_for_entry(asked, entries[0])]
    layout = _layout(folder, checkout.top)
    if entries and asked.skills and (owner := _plugin_of_skills(checkout, asked, entries)):
        return [_for_entry(asked, owner)]
    if entries and not asked.skills and layout != PLUGIN and not has_spec_folders(folder):
        names = some(entry.name for entry in entries)
        message = f"the source is a marketplace of {count(len(entries), 'plugin')} ({names})"
        raise bad_input(message, "choose with --plugin or --skill; --list shows them all")
    return [asked._replace(layout=layout)]


def _for_entry(asked: Pin, entry: MarketplaceEntry) -> Pin:
    return asked._replace(layout=PLUGIN, plugin=entry.name)


def _plugin_of_skills(checkout: Checkout, asked: Pin, entries: list[MarketplaceEntry]) -> MarketplaceEntry | None:
    """The plugin whose folder holds all the chosen skills, since they may need its other files."""
    skills = chosen_skills(skills_in(checkout.top / asked.path, checkout.top, asked.name), asked.skills)
    for entry in entries:
        with suppress(InputError):  # A faulty entry matters only once it is chosen.
            place = place_of(entry)
            if not place.url and all(skill.folder.startswith(f"{place.path}/skills/") for skill in skills):
                return entry
    return None


def _layout(folder: Path, bounds: Path) -> str:
    if any((folder / layout.manifest).is_file() for layout in FORMATS):
        return PLUGIN
    if any(any(folder.glob(pattern)) for pattern in _OWN_FILES):
        return OWN
    if (folder / SKILL_FILE).is_file():
        return SKILLS
    if not has_spec_folders(folder) and has_spec_folders(folder / SOURCE):
        return OWN
    return _layout_by_content(folder, bounds)


def _layout_by_content(folder: Path, bounds: Path) -> str:
    """A Claude Code plugin needs no manifest, and then has the same folders as a pack of ours."""
    patterns = (f"skills/**/{SKILL_FILE}", "commands/*.md", "agents/*.md")
    paths = [path.relative_to(folder).as_posix() for pattern in patterns for path in folder.glob(pattern)]
    texts = [asset.data for asset in read_tree(folder, bounds, paths)[0].values()]
    if any(re.search(_OWN_WORDS, text) for text in texts) or (folder / "rules").is_dir():
        return OWN
    if (folder / CLAUDE.hook_files[0]).is_file() or any(re.search(PLUGIN_ROOT.encode(), text) for text in texts):
        return PLUGIN
    has_flat_skills = any(path.stem.upper() not in ("README", "SKILL") for path in folder.glob("skills/*.md"))
    if has_flat_skills or any((folder / name).is_dir() for name in _OWN_FOLDERS):
        return OWN
    if skills_in(folder, bounds, folder.name):
        return SKILLS
    if (folder / CLAUDE.server_files[0]).is_file():
        return PLUGIN
    return OWN
