"""Turn search by meaning on or off. `on` downloads a small model, which then runs on this machine.

example:
  agnostic-ai memory semantic on
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json, tell, warn
from agnostic_ai.cli._preferences import save_and_tell, settings_workspace
from agnostic_ai.cli._progress import ProgressLine
from agnostic_ai.memory.search.searcher import Searcher
from agnostic_ai.memory.search.semantic import DEFAULT_MODEL, load_model, model_source
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.settings.lookup import Setting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("switch", nargs="?", choices=("on", "off", "status"), default="status", help="default: status")
    parser.add_argument("--model", metavar="NAME|DIR", help=f"with `on`: another model than {DEFAULT_MODEL}")
    parser.add_argument("--global", dest="is_global", action="store_true", help="for all your projects")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.model and args.switch != "on":
        raise bad_input("--model goes with `on`", f"run `agnostic-ai memory semantic on --model {args.model}`")
    if args.switch == "on":
        _turn_on(args.model, args.is_global)
    elif args.switch == "off":
        save_and_tell(settings_workspace(args.is_global), "search", {"semantic": False})
    stores = open_stores()
    searcher = Searcher(stores, progress=ProgressLine(quiet_for=0))
    if args.switch == "on":
        searcher.refresh()
    is_on, model = searcher.model is not None, str(model_source(stores.all_settings().find("search", "model")))
    for problem in searcher.warnings:
        warn(str(problem))
    if args.json:
        print_json("memory semantic", {"semantic": is_on, "model": model})
    elif is_on:
        print(f"Search by meaning is on, with {model}.")
    else:
        print("Search by meaning is off.")
    return 0


def _turn_on(typed: str | None, is_global: bool) -> None:
    """The setting is saved only once the model has run."""
    workspace, chosen = settings_workspace(is_global), open_stores().all_settings().find("search", "model")
    if typed:
        chosen = Setting(os.path.abspath(typed) if os.path.isdir(typed) else typed, True, Path.cwd())
    source = model_source(chosen) if chosen.is_trusted else DEFAULT_MODEL
    tell(f"Loading {source}")
    load_model(source, may_download=True)
    values: dict[str, bool | str] = {"semantic": True}
    if chosen.value:
        values["model"] = str(source)
    save_and_tell(workspace, "search", values)
