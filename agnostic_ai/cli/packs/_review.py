"""Takes in a pack: reads and checks it, shows it, and only then writes its copy and the lock."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from agnostic_ai.base.errors import Findings, InputError, bad_input, own_command
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json, warn
from agnostic_ai.cli.packs._contents import compare, hidden_in, licence_of, session_tokens
from agnostic_ai.cli.packs._limits import lifted_limits
from agnostic_ai.cli.packs._preview import PackReview, print_review, printable, review_json
from agnostic_ai.conversion.plugins.convert import convert
from agnostic_ai.load import load, load_pack
from agnostic_ai.model.spec import LOCAL, PROJECT, Manifest, Project, Spec
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.content import Files, read_copy
from agnostic_ai.source.packs.fetch import fetch_pinned
from agnostic_ai.source.packs.layer import borrowed
from agnostic_ai.source.packs.lock import OWN, Pin, fault_in, write_pins
from agnostic_ai.source.packs.namesakes import with_free_names
from agnostic_ai.source.packs.other_installers import installed_skills, without_installed_skills
from agnostic_ai.source.packs.published import Converted, LeftOut

NOTHING = Converted(Project(Manifest("", {}), ()))


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what it brings, and change nothing")
    add_global_flag(parser)
    add_json_flag(parser)


def named(pins: Sequence[Pin], name: str) -> Pin:
    for pin in pins:
        if pin.name == name:
            return pin
    remedy = suggestion(name, [pin.name for pin in pins]) if pins else "there are no packs here"
    raise bad_input(f"no pack is named `{name}`", remedy)


def check_pin(pin: Pin) -> None:
    if fault := fault_in(pin):
        raise bad_input(fault, "see `agnostic-ai packs add --help`")


def no_packs(workspace: Workspace) -> str:
    return "The home has no packs." if workspace.is_global else "This project has no packs."


def sync_command(workspace: Workspace) -> str:
    return f"`{own_command('sync', workspace.is_global)}`"


def take_in(workspace: Workspace, pin: Pin, files: Files, old: Pin | None = None) -> PackReview:
    """Changes nothing in the project."""
    is_edited = copies.state_of(workspace, pin) == copies.EDITED
    if is_edited and (old is None or copies.state_of(workspace, old) == copies.EDITED):
        copies.refuse_edited(workspace, pin)
    findings = Findings()
    pack = read_pack(workspace, pin, files, findings)
    check_project(pack.project, findings)
    findings.raise_errors()
    if pin.layout != OWN and not pack.project.specs:
        reasons = "".join(f"; {part}: {why}" for part, why in pack.left_out)
        raise bad_input(f"`{pin.name}` holds no skill, command, agent, hook or server that can be taken{reasons}")
    for problem in findings.warnings:
        warn(str(problem))
    left_out = [*pack.left_out, *_left_to_others(workspace, pack.project)]
    pack = pack._replace(project=without_installed_skills(workspace, pack.project))
    before = pack if pin == old else _before(workspace, old)
    items, tokens = compare(before, pack), session_tokens(pack.project)
    licence = licence_of(pack, files)
    lifted = lifted_limits(before.project, pack.project)
    return PackReview(old, pin, files, pack.project, items, left_out, licence, tokens, hidden_in(files), lifted)


def finish(
    workspace: Workspace, pins: list[Pin], reviews: list[PackReview], args: argparse.Namespace, verb: str
) -> int:
    _warn_of_namesakes(workspace, reviews)
    if not args.json:
        for review in reviews:
            print_review(workspace, review, args.dry_run)
    if reviews and not args.dry_run:
        for review in reviews:
            copies.install(workspace, review.pin, review.files)
        by_name = {pin.name: pin for pin in (*pins, *(review.pin for review in reviews))}
        write_pins(workspace, list(by_name.values()))
    if args.json:
        print_json(f"packs {verb}", {"dry_run": args.dry_run, "packs": list(map(review_json, reviews))})
    elif not reviews:
        print(no_packs(workspace))
    elif not args.dry_run:
        _print_next_step(workspace, [review for review in reviews if review.pin != review.old])
    return 0


def _print_next_step(workspace: Workspace, changed: list[PackReview]) -> None:
    for review in changed:
        print(f"{'Updated' if review.old else 'Added'} {review.pin.name}.")
    if changed and workspace.is_global:
        print(f"Run {sync_command(workspace)}.")
    elif changed:
        print(f"Run {sync_command(workspace)}, and commit agnostic.packs.lock with the outputs.")


def read_pack(workspace: Workspace, pin: Pin, files: Files, findings: Findings) -> Converted:
    if pin.layout != OWN:
        return convert(workspace, pin, files)
    with borrowed(files) as folder:
        return Converted(load_pack(workspace, pin.name, folder, findings))


def _before(workspace: Workspace, old: Pin | None) -> Converted:
    if old is None:
        return NOTHING
    try:
        if copies.state_of(workspace, old) == copies.INSTALLED:
            files = read_copy(copies.folder_of(workspace, old.name), old)
        else:
            files = fetch_pinned(workspace, old)
        pack = read_pack(workspace, old, files, Findings())
    except InputError:  # The old version is gone, so everything is shown as new.
        return NOTHING
    return pack._replace(project=without_installed_skills(workspace, pack.project))


def _left_to_others(workspace: Workspace, pack: Project) -> list[LeftOut]:
    installed = installed_skills(workspace)
    names = [spec.name for spec in pack.of_kind("skills") if spec.name in installed]
    return [LeftOut(f"skills/{name}", f"{installed[name]} lists it, so it stays that installer's") for name in names]


def _warn_of_namesakes(workspace: Workspace, reviews: list[PackReview]) -> None:
    added = [review for review in reviews if review.old is None]
    if not added:
        return
    try:
        known = {(spec.kind, spec.name): spec for spec in load(workspace, "never").shared.specs}
    except InputError:  # The source's own faults are for sync to report, and a new pack may be their remedy.
        warn("the source does not load, so the pack's names are not compared with it")
        return
    for review in added:
        pack = review.pack
        if review.pin.layout != OWN:
            earlier = [spec for spec in known.values() if spec.layer.startswith("pack:")]
            pack = with_free_names(pack, review.pin.name, earlier)
        for spec, written in zip(review.pack.specs, pack.specs, strict=True):
            if other := known.get((spec.kind, spec.name)):
                warn(
                    printable(
                        f"{spec.kind}/{spec.name} is in both {spec.layer} and {other.layer}; {_fate(written, other)}"
                    )
                )
            known.setdefault((written.kind, written.name), written)


def _fate(new: Spec, other: Spec) -> str:
    if new.name != other.name:
        return f"the new one is named `{new.name}`"
    if other.layer in (PROJECT, LOCAL):
        return "yours stays"
    return "the new one replaces it"
