"""`packs add --list`: the plugins and skills that a source offers."""

from __future__ import annotations

import textwrap

from agnostic_ai.base.errors import Findings
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.cli._console import print_json
from agnostic_ai.cli.packs._preview import printable
from agnostic_ai.cli.packs._review import read_pack
from agnostic_ai.source.packs.checkout import Checkout
from agnostic_ai.source.packs.choosing import choose
from agnostic_ai.source.packs.lock import Pin
from agnostic_ai.source.packs.marketplace import entries_in
from agnostic_ai.source.packs.skill_search import skills_in
from agnostic_ai.source.packs.taking import folder_in, take

_HEADINGS = {
    "plugins": "Plugins (choose with --plugin NAME):",
    "skills": "Skills (choose with --skill NAME):",
    "others": "With the whole pack:",
}


def print_offer(workspace: Workspace, checkout: Checkout, asked: Pin, plugins: list[str], as_json: bool) -> None:
    folder = folder_in(checkout, asked.path)
    entries = entries_in(folder, checkout.top)
    offer = {"plugins": {entry.name: entry.description for entry in entries}, "skills": {}, "others": {}}
    if plugins:
        offer["plugins"] = {name: text for name, text in offer["plugins"].items() if name in plugins}
    else:
        offer["skills"] = {skill.name: skill.description for skill in skills_in(folder, checkout.top, asked.name)}
    if plugins or len(entries) < 2:
        for pin in choose(checkout, asked, plugins):
            for spec in read_pack(workspace, *take(checkout, pin), Findings()).project.specs:
                description = str(spec.fields.get("description", ""))
                if spec.kind == "skills":
                    offer["skills"][spec.name] = description
                else:
                    offer["others"][f"{spec.kind}/{spec.name}"] = description
    if as_json:
        rows = {key: [{"name": n, "description": text} for n, text in found.items()] for key, found in offer.items()}
        print_json("packs add", rows)
        return
    for key, found in offer.items():
        _print_group(_HEADINGS[key], found)


def _print_group(heading: str, descriptions: dict[str, str]) -> None:
    if not descriptions:
        return
    print(heading)
    width = min(max(map(len, descriptions)), 32)
    for name, description in descriptions.items():
        print(printable(f"  {name:<{width}}  {textwrap.shorten(description, 80, placeholder='...')}".rstrip()))
