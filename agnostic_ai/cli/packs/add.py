"""Add a pack, a plugin or skills from a repository or a folder, and show what they bring.

examples:
  agnostic-ai packs add obra/superpowers
  agnostic-ai packs add anthropics/skills --skill skill-creator
  agnostic-ai packs add anthropics/claude-plugins-official --list
  agnostic-ai packs add anthropics/claude-plugins-official --plugin hookify --global
  agnostic-ai packs add https://example.com/team/rules.git --ref v1
  agnostic-ai packs add ../team-specs --path python --name python-rules
"""

from __future__ import annotations

import argparse
import os
import re
from pathlib import Path
from urllib.parse import unquote

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace, open_workspace
from agnostic_ai.cli._console import warn
from agnostic_ai.cli.packs._offer import print_offer
from agnostic_ai.cli.packs._preview import PackReview
from agnostic_ai.cli.packs._review import add_flags, check_pin, finish, take_in
from agnostic_ai.source.packs.checkout import Checkout
from agnostic_ai.source.packs.choosing import choose
from agnostic_ai.source.packs.fetch import is_url, opened, pack_request
from agnostic_ai.source.packs.lock import Pin, lock_path, read_pins
from agnostic_ai.source.packs.marketplace import GITHUB_NAME, github_url
from agnostic_ai.source.packs.taking import take

_GITHUB_PAGE = rf"(https://github\.com/{GITHUB_NAME})/(?:tree|blob)/([^/]+)(/.*)?"
_COMMON_NAMES = ("skills", "agent-skills", "plugins")  # Many owners have a repository of such a name.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", help="owner/repo on GitHub, host/owner/repo, a git URL or a folder; it may end in @REF")
    add("--list", action="store_true", help="show the plugins and skills that are there, and add nothing")
    add("--skill", action="append", default=[], metavar="NAME", help="take only this skill; may be repeated")
    add("--plugin", action="append", default=[], metavar="NAME", help="take this plugin; may be repeated")
    add("--ref", default="", help="the branch, tag or commit (default: the default branch)")
    add("--path", default="", help="the pack's folder within the source")
    add("--name", help="the pack's name here (default: the plugin's, or the last part of the source)")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.plugin) > 1 and (args.name or args.skill):
        raise bad_input("--name and --skill are for one plugin", "add the plugins one by one")
    workspace = (find_project() or home_workspace()) if args.list else open_workspace(args.is_global)
    asked = _asked(workspace, args)
    check_pin(asked)
    if args.list:
        with opened(workspace.root, asked) as checkout:
            print_offer(workspace, checkout, asked, args.plugin, args.json)
        return 0
    if (workspace.root / asked.source / asked.path).resolve() in (workspace.root, workspace.source):
        raise bad_input("a project cannot be a pack of itself", "name another folder, or a subfolder with --path")
    with locked(lock_path(workspace).parent), opened(workspace.root, asked) as checkout:
        pins = read_pins(workspace)
        reviews = [_review(workspace, checkout, pin, pins, args.name) for pin in choose(checkout, asked, args.plugin)]
        if checkout.sha and not is_url(asked.source):
            _warn_if_uncommitted(workspace, asked.source)
        if not args.dry_run:
            _approve(workspace, reviews)
        return finish(workspace, pins, reviews, args, "add")


def _asked(workspace: Workspace, args: argparse.Namespace) -> Pin:
    source, ref = _locate(args.source, workspace)
    path = args.path.replace("\\", "/").removeprefix("./").rstrip("/")
    if page := re.fullmatch(_GITHUB_PAGE, source):
        source, ref = page[1], page[2]
        path = path or unquote(page[3] or "").removesuffix("SKILL.md").strip("/")
    whole = source if is_url(source) else (workspace.root / source).resolve().as_posix()
    last = re.split(r"[/:]", (path or whole).rstrip("/"))[-1].removesuffix(".git")
    if last in _COMMON_NAMES and not path and source == github_url(args.source.partition("@")[0]):
        last = args.source.partition("@")[0]
    skills = [name for names in args.skill for name in names.split(",") if name]
    return Pin(args.name or _as_name(last), source, args.ref or ref, path, skills=tuple(dict.fromkeys(skills)))


def _as_name(text: str) -> str:
    return re.sub(r"[^\w.-]+", "-", text, flags=re.ASCII).strip("._-")


def _review(workspace: Workspace, checkout: Checkout, pin: Pin, pins: list[Pin], name: str | None) -> PackReview:
    """More skills from the same source join the pack that has the first ones."""
    if pin.plugin and not name:
        pin = pin._replace(name=_as_name(pin.plugin))
    check_pin(pin)
    old = next((other for other in pins if other.name.casefold() == pin.name.casefold()), None)
    if old:
        is_same_source = (old.source, old.path, old.plugin) == (pin.source, pin.path, pin.plugin)
        if not (is_same_source and old.skills and pin.skills):
            remedy = f"run `packs update {old.name}`, remove it first, or pass --name"
            raise bad_input(f"there is a pack named `{old.name}` already", remedy)
        if old.ref != pin.ref:
            way = f"pass `--ref {old.ref}`" if old.ref else "leave out the ref"
            message = f"the pack `{old.name}` follows {old.ref or 'the default branch'}"
            raise bad_input(message, f"{way} to add the skill to it, or pass --name for a pack of its own")
        pin = pin._replace(name=old.name, skills=tuple(dict.fromkeys(old.skills + pin.skills)))
    pin, files = take(checkout, pin)
    return take_in(workspace, pin, files, old)


def _warn_if_uncommitted(workspace: Workspace, source: str) -> None:
    if Git(workspace.root / source).run("status", "--porcelain"):
        warn(f"{source} has changes that are not committed; the pack is the commit, without them")


def _approve(workspace: Workspace, reviews: list[PackReview]) -> None:
    """The user has named this address, so the lock may name it too."""
    boundary = Boundary(workspace)
    for review in reviews:
        if request := pack_request(boundary, review.pin):
            boundary.approvals.add([request])


def _locate(typed: str, workspace: Workspace) -> tuple[str, str]:
    """The source as the lock holds it, and the ref that came with it."""
    source, ref = typed, ""
    if not os.path.isdir(typed) and (with_ref := re.fullmatch(r"(.*[^/:]/[^/@]+)@([^@:]+)", typed)):
        source, ref = with_ref.groups()
    folder = os.path.expanduser(source)
    if os.path.isdir(folder):
        if os.path.isabs(folder) or workspace.is_global:
            return Path(os.path.realpath(folder)).as_posix(), ref
        return Path(os.path.relpath(folder, workspace.root)).as_posix(), ref
    if re.match(r"https?://[^/]*@", source):
        remedy = "leave them out and let a git credential helper supply them"
        raise bad_input("the URL holds credentials, and the lock is committed", remedy)
    if re.fullmatch(GITHUB_NAME, source) and not (workspace.root / source).is_dir():
        return github_url(source), ref
    if not is_url(source) and re.fullmatch(r"[\w-]+(\.[\w-]+)+/[^/]+/.+", source):
        return f"https://{source}", ref
    return source, ref
