"""Undo a forget or an update. What this replaces is backed up, so a second run undoes it.

example:
  agnostic-ai memory restore deploys
  agnostic-ai memory restore deploys --list
  agnostic-ai memory restore deploys --version 3fa29c
"""

from __future__ import annotations

import argparse
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.secrets import redact
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.history import Version, earlier_versions, restore_version, versions_of
from agnostic_ai.memory.facts.store import read_fact
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import unexcused_secret


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the fact's name; without one, all earlier versions are listed")
    parser.add_argument("--list", action="store_true", help="list the earlier versions, newest first")
    parser.add_argument("--version", default="", metavar="ID", help="this version, in place of the newest")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    versions = _versions(stores, args)
    if args.list or (args.name is None and not args.version):
        _list(stores, versions, args.json)
        return 0
    version = next((each for each in versions if args.version in ("", each.id)), None)
    if version is None:
        raise bad_input(f"no version has the id `{args.version}`", "see `agnostic-ai memory restore --list`")
    copy = restore_version(stores, version)
    fact = read_fact(stores, version.fact.scope, version.fact.path)
    if args.json:
        backup = copy and stores.workspace.label(copy)
        print_json("memory restore", {"fact": _shared.fact_json(stores, fact), "backup": backup})
    else:
        print(f"Restored the {fact.scope} fact {fact.name}: {fact.mark}{_shared.brief(redact(fact.body))}")
        if copy:
            print(f"The text that it replaced is in {stores.workspace.label(copy)}")
    if secret := unexcused_secret(fact.body):
        warn(f"{fact.name} holds what looks like {secret.kind}; see `agnostic-ai memory lint`")
    return 0


def _versions(stores: Stores, args: argparse.Namespace) -> list[Version]:
    if args.name is None:
        return earlier_versions(stores, args.scope)
    return versions_of(stores, args.name, args.scope)


def _list(stores: Stores, versions: list[Version], as_json: bool) -> None:
    if as_json:
        print_json("memory restore", {"versions": [_version_json(stores, version) for version in versions]})
        return
    for version in versions:
        fate = "updated" if version.fact.path.exists() else "forgotten"
        text = _shared.brief(redact(version.fact.body), 100)
        print(f"{version.id}  {version.day}  {version.fact.key} ({fate}): {text}")
    if not versions:
        print("No fact has an earlier version among the backups.")


def _version_json(stores: Stores, version: Version) -> dict[str, Any]:
    fields = {"id": version.id, "date": version.day, "backup": stores.workspace.label(version.copy)}
    return _shared.fact_json(stores, version.fact) | fields
