"""Takes in a pack: checks it, and shows what it would run or allow."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Findings, InputError, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.cli._console import add_json_flag, paint, print_json, warn
from agnostic_ai.model.kinds import (
    KINDS,
)
from agnostic_ai.model.spec import Manifest, Project, Spec
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.load import load_pack
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.content import Files
from agnostic_ai.source.packs.fetch import fetch_latest, fetch_pinned
from agnostic_ai.source.packs.layer import borrowed
from agnostic_ai.source.packs.lock import Pin, fault_in, write_pins

ACTIVE_KINDS = tuple(kind.folder for kind in KINDS if kind.runs_programs)
ACTIVE_FIELDS = ("hooks", "mcpServers", "allowed-tools", "permissionMode")  # in a skill, agent or command
NOTHING = Project(Manifest("", {}), ())


class PackItem(NamedTuple):
    kind: str
    name: str
    change: str  # added, changed, removed or unchanged
    does: str  # what it runs or allows, if anything


class PackReview(NamedTuple):
    old: Pin | None
    pin: Pin
    files: Files
    items: list[PackItem]


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what it brings, and change nothing")
    add_json_flag(parser)


def named(pins: Sequence[Pin], name: str) -> Pin:
    for pin in pins:
        if pin.name == name:
            return pin
    remedy = suggestion(name, [pin.name for pin in pins]) if pins else "this project has no packs"
    raise bad_input(f"no pack is named `{name}`", remedy)


def take_in(workspace: Workspace, asked: Pin, old: Pin | None = None) -> PackReview:
    """Changes nothing in the project."""
    if fault := fault_in(asked):
        raise bad_input(fault, "see `agnostic-ai packs add --help`")
    pin, files = fetch_latest(workspace.root, asked)
    if copies.state_of(workspace, pin) == copies.EDITED and (
        old is None or copies.state_of(workspace, old) == copies.EDITED
    ):
        copies.refuse_edited(workspace, pin)
    findings = Findings()
    pack = _read(workspace, pin, files, findings)
    check_project(pack, findings)
    findings.raise_errors()
    for problem in findings.warnings:
        warn(str(problem))
    before = pack if pin == old else _before(workspace, old)
    return PackReview(old, pin, files, _compare(before, pack))


def finish(
    workspace: Workspace, pins: list[Pin], intakes: list[PackReview], args: argparse.Namespace, verb: str
) -> int:
    if intakes and not args.dry_run:
        for intake in intakes:
            copies.install(workspace, intake.pin, intake.files)
        write_pins(workspace, list({pin.name: pin for pin in (*pins, *(intake.pin for intake in intakes))}.values()))
    if args.json:
        packs = [
            intake.pin._asdict() | {"changed": intake.pin != intake.old, "items": [i._asdict() for i in intake.items]}
            for intake in intakes
        ]
        print_json(f"packs {verb}", {"dry_run": args.dry_run, "packs": packs})
        return 0
    for intake in intakes:
        _print(intake, args.dry_run)
    if not intakes:
        print("This project has no packs.")
    elif not args.dry_run and any(intake.pin != intake.old for intake in intakes):
        print("Run `agnostic-ai sync`, and commit agnostic.packs.lock with the outputs.")
    return 0


def _read(workspace: Workspace, pin: Pin, files: Files, findings: Findings) -> Project:
    with borrowed(files) as folder:
        return load_pack(workspace, pin.name, folder, findings)


def _before(workspace: Workspace, old: Pin | None) -> Project:
    if old is None:
        return NOTHING
    if copies.state_of(workspace, old) == copies.INSTALLED:
        return load_pack(workspace, old.name, copies.folder_of(workspace, old.name), Findings())
    try:
        return _read(workspace, old, fetch_pinned(workspace, old), Findings())
    except InputError:  # the old version is gone, so everything is shown as new
        return NOTHING


def _compare(before: Project, after: Project) -> list[PackItem]:
    old, new = _contents(before), _contents(after)
    items = []
    for key in sorted(old.keys() | new.keys()):
        same = "unchanged" if old.get(key) == new.get(key) else "changed"
        change = "added" if key not in old else "removed" if key not in new else same
        items.append(PackItem(*key, change, new[key][0] if key in new else ""))
    return items


def _contents(pack: Project) -> dict[tuple[str, str], tuple[str, Any]]:
    specs = {
        (spec.kind, spec.name): (_does(spec), [spec.fields, spec.body, {n: a.data for n, a in spec.assets.items()}])
        for spec in pack.specs
    }
    return specs | {("scripts", name): (script.file, [script.data]) for name, script in pack.scripts.items()}


def _does(spec: Spec) -> str:
    """As JSON, so that the text of a pack cannot hide a part of itself with control characters."""
    shown = {
        key: value
        for key, value in spec.fields.items()
        if key not in ("name", "description")
        if spec.kind in ACTIVE_KINDS or key in ACTIVE_FIELDS or (key[:2] == "x-" and set(value) & {*ACTIVE_FIELDS})
    }
    return json.dumps(shown, default=str)[1:-1]


def _print(intake: PackReview, is_dry: bool) -> None:
    old, pin = intake.old, intake.pin
    if pin == old:
        print(f"{pin.name} is up to date at {pin.revision}.")
        return
    if old is None:
        counts = Counter(item.kind for item in intake.items)
        brings = ", ".join(f"{kind} {number}" for kind, number in counts.items())
        print(f"{'Would add' if is_dry else 'Added'} {pin.name} at {pin.revision} ({brings}).")
    else:
        print(f"{'Would update' if is_dry else 'Updated'} {pin.name} from {old.revision} to {pin.revision}.")
        for item in intake.items:
            if item.change != "unchanged" and not item.does:
                print(_printable(f"  {item.change} {item.kind}/{item.name}"))
    if active := [item for item in intake.items if item.does]:
        print(paint("It runs or allows the following, for everyone who works on this project:", "yellow"))
        for item in active:
            print(_printable(f"  {item.change + ' ' if old else ''}{item.kind}/{item.name}: {item.does}"))


def _printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)[1:-1]
