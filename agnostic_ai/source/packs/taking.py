"""Which files of a source make up a pack. The lock's digest covers them, so a change here needs a new layout name."""

from __future__ import annotations

import json
import posixpath
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.spec import Asset
from agnostic_ai.source.packs.checkout import Checkout, checked_out
from agnostic_ai.source.packs.content import FOLDERS, Files, beneath, digest_of, read_files, read_tree
from agnostic_ai.source.packs.lock import OWN, SKILLS, Pin
from agnostic_ai.source.packs.marketplace import MarketplaceEntry, entries_in, entry_named, place_of
from agnostic_ai.source.packs.published import FORMATS, LISTING, MARKETPLACES
from agnostic_ai.source.packs.skill_search import chosen_skills, skills_in

LICENCE_FILES = ("LICENSE", "LICENSE.md", "LICENSE.txt", "LICENCE", "COPYING")
_OTHER_PARTS = {"commands", "agents", "hooks", "mcpServers"}


def take(checkout: Checkout, pin: Pin) -> tuple[Pin, Files]:
    """The pack's files, and the pin for them."""
    if pin.layout == OWN:
        files = _own_files(checkout, pin)
    elif pin.layout == SKILLS:
        files = _skill_files(checkout, pin)
    elif pin.plugin:
        pin, files = _listed_plugin(checkout, pin)
    else:
        files = _plugin_files(checkout, pin.path, None)
    return pin._replace(sha=checkout.sha, digest=digest_of(files)), files


def folder_in(checkout: Checkout, path: str) -> Path:
    folder = checkout.top / path
    if not folder.resolve().is_relative_to(checkout.top):
        raise bad_input(f"the link {path} leads out of the pack", "replace it with the files")
    if not folder.is_dir():
        raise bad_input(f"the source has no folder {path}, so it holds no specs there", "check the path")
    return folder


def has_spec_folders(folder: Path) -> bool:
    return (folder / "AGNOSTIC_AI.md").exists() or any((folder / name).is_dir() for name in FOLDERS[:-1])


def _own_files(checkout: Checkout, pin: Pin) -> Files:
    """A pack's folders are at its top, or else it is a project that shares its own source."""
    for folder in (checkout.top / pin.path, checkout.top / pin.path / SOURCE):
        if not has_spec_folders(folder):
            continue
        files = read_files(folder, pin.name, checkout.top)
        if not pin.skills:
            return files
        skills = chosen_skills(skills_in(folder / "skills", checkout.top, pin.name), pin.skills)
        kept = tuple(f"skills/{skill.folder}/" for skill in skills)
        return {path: asset for path, asset in files.items() if path.startswith(kept) or path in LICENCE_FILES}
    place = pin.source
    if pin.path:
        place = f"{pin.path} in {pin.source}"
    remedy = "a pack is a plugin, has a SKILL.md, or has folders such as rules/ and skills/; --path names a subfolder"
    raise bad_input(f"{place} holds no specs", remedy)


def _skill_files(checkout: Checkout, pin: Pin) -> Files:
    """Each skill goes to `skills/NAME`, wherever the source has it."""
    folder = folder_in(checkout, pin.path)
    skills = skills_in(folder, checkout.top, pin.name)
    if pin.skills:
        skills = chosen_skills(skills, pin.skills)
    else:  # Beside a `skills/` folder, any other skill is a template or serves the repository's own work.
        skills = [skill for skill in skills if skill.folder.startswith("skills/")] or skills
    files, refused = dict(_licences(checkout, folder)), []
    for skill in skills:
        own, paths = _published_files(checkout, folder / skill.folder)
        refused += paths
        for path, asset in own.items():
            if skill.folder or not path.startswith("."):
                files[f"skills/{skill.name}/{path}"] = asset
    return _with_listing(files, refused, None)


def _listed_plugin(checkout: Checkout, pin: Pin) -> tuple[Pin, Files]:
    entry = entry_named(entries_in(folder_in(checkout, pin.path), checkout.top), pin.plugin)
    place = place_of(entry)
    if not place.url:
        return pin, _plugin_files(checkout, posixpath.join(pin.path, place.path), entry, is_shared=not place.path)
    revision = pin.plugin_sha or place.revision or "HEAD"
    with checked_out(place.url, revision, pin._replace(source=place.url)) as other:
        return pin._replace(plugin_sha=other.sha), _plugin_files(other, place.path, entry)


def _plugin_files(checkout: Checkout, path: str, entry: MarketplaceEntry | None, is_shared: bool = False) -> Files:
    """A folder that `is_shared` is the marketplace's own top, which may hold other plugins' skills too."""
    folder = folder_in(checkout, path)
    files, refused = _published_files(checkout, folder)
    if entry and is_shared and (folders := _only_skills(entry, files)):
        files = {f"{own}/{name}": asset for own in folders for name, asset in beneath(files, own).items()}
    return _with_listing({**_licences(checkout, folder), **files}, refused, entry)


def _only_skills(entry: MarketplaceEntry, files: Files) -> list[str]:
    """The entry's folders of skills, if it consists of nothing else."""
    listed = entry.fields.get("skills")
    if not isinstance(listed, list) or entry.fields.keys() & _OTHER_PARTS or any(f.manifest in files for f in FORMATS):
        return []
    return [folder for path in listed if is_inner_path(folder := posixpath.normpath(str(path)))]


def _published_files(checkout: Checkout, folder: Path) -> tuple[Files, list[str]]:
    """What git ignores in a plain folder is its owner's own, and must not reach an output."""
    files, refused = read_tree(folder, checkout.top)
    if checkout.sha:
        return files, refused
    git = Git(checkout.top)
    real = {path: (folder / path).resolve().relative_to(checkout.top).as_posix() for path in files}
    ignored = git.ignored(real.values())
    if ignored >= set(real.values()):  # The user has chosen a folder that is ignored as a whole.
        return files, refused
    return {path: asset for path, asset in files.items() if real[path] not in ignored}, refused


def _licences(checkout: Checkout, folder: Path) -> Files:
    return read_tree(folder, checkout.top, LICENCE_FILES)[0] or read_tree(checkout.top, checkout.top, LICENCE_FILES)[0]


def _with_listing(files: Files, refused: list[str], entry: MarketplaceEntry | None) -> Files:
    listing: dict[str, Any] = {"format": 1, "refused": refused}
    if entry:
        listing["entry"] = {key: value for key, value in entry.fields.items() if key != "source"}
        listing["manifest"] = MARKETPLACES[entry.file]
    data = json.dumps(listing, indent=2, sort_keys=True).encode() + b"\n"
    return {**files, LISTING: Asset(LISTING, data, 0o644)}
