"""Finds targets: the modules in `targets/`, and plugins in the `agnostic_ai.targets` entry-point group."""

from __future__ import annotations

import os
import sys
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.resources import resource
from agnostic_ai.base.spelling import squash, suggestion

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from agnostic_ai.model.target import Target

GROUP = "agnostic_ai.targets"


@cache
def shipped_names() -> tuple[str, ...]:
    entries = os.listdir(resource("targets"))
    return tuple(sorted(entry.removesuffix(".py") for entry in entries if entry[0] not in "._"))


@cache
def plugins() -> dict[str, EntryPoint]:
    # Reading package metadata takes longer than a whole sync, so only a name that we do not ship gets here.
    from importlib.metadata import entry_points

    for folder in sys.path:
        inputs.stamp(folder)  # Installing or removing a plugin changes one of these folders.
    return {point.name: point for point in entry_points(group=GROUP)}


def is_installed(name: str) -> bool:
    return name in shipped_names() or name in plugins()


def all_names() -> list[str]:
    return sorted({*shipped_names(), *plugins()})


@cache
def get_target(name: str) -> Target:
    from agnostic_ai.model.target import Target

    if name in shipped_names():
        target = import_module(f"{GROUP}.{name}").TARGET
    else:
        inputs.note_plugin()
        try:
            target = plugins()[name].load()
        except Exception as error:
            raise bad_input(f"the plugin for `{name}` does not load: {error!r}", "update or uninstall it") from error
    if not isinstance(target, Target) or target.name != name:
        raise bad_input(f"the entry point `{name}` is not a Target of that name", "update or uninstall its plugin")
    return target


def all_targets() -> list[Target]:
    return [get_target(name) for name in all_names()]


@cache
def canonical_name(typed: str) -> str | None:
    """The name of the target that a person means by `Claude` or `claude-code`."""
    if typed in shipped_names() or typed in plugins():
        return typed
    word = squash(typed)
    for target in map(get_target, shipped_names()):
        spellings = {squash(spelling) for spelling in (target.name, target.title, *target.aliases)}
        if word in spellings or word.removesuffix("cli") in spellings:
            return target.name
    return next((name for name in plugins() if squash(name) == word), None)


def require_name(typed: str) -> str:
    name = canonical_name(typed.strip())
    if name is None:
        raise bad_input(f"unknown target `{typed}`", suggestion(typed, all_names()))
    return name
