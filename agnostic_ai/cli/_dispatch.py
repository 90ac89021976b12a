"""Finds the command, runs it, and turns errors into messages."""

from __future__ import annotations

import argparse
import io
import keyword
import os
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, NoReturn

import agnostic_ai
from agnostic_ai import cli
from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.cli._console import annotate, error, paint, print_json

GROUPS = ("Start here", "Source and outputs", "Memory and sessions", "For harnesses and tools")
# The first group holds these alone, in this order, each with its example.
FIRST_STEPS = {"init": "agnostic-ai init", "sync": "agnostic-ai sync --check", "doctor": "agnostic-ai doctor"}
GO_COMMANDS = {
    "lint": "run `agnostic-ai validate` for the specs, and `agnostic-ai doctor` for the size budgets",
    "upgrade": "install the newer release as you did this one",
}


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        """Left to find the width itself, argparse imports shutil and three compression modules in every run."""
        try:
            columns = os.get_terminal_size().columns
        except OSError:
            columns = 0
        super().__init__(prog, width=(columns or 102) - 2)


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **options: Any) -> None:
        options.setdefault("allow_abbrev", False)
        options.setdefault("formatter_class", _Formatter)
        super().__init__(*args, **options)

    def error(self, message: str) -> NoReturn:
        unknown = message.removeprefix("unrecognized arguments: ")
        flags = [flag for action in self._actions for flag in action.option_strings if flag.startswith("--")]
        hint = suggestion(unknown.split()[0].partition("=")[0], flags) if unknown.startswith("-") else ""
        raise bad_input(message, hint if hint.endswith("?") else f"see `{self.prog} --help`")


def command_names(package: Any) -> list[str]:
    modules = (name.removesuffix(".py") for name in os.listdir(package.__path__[0]))
    return sorted(name.rstrip("_").replace("_", "-") for name in modules if not name.startswith(("_", ".")))


def load_command(package: Any, name: str) -> Any:
    return import_module(f"{package.__name__}.{name.replace('-', '_')}{'_' * keyword.iskeyword(name)}")


def has_subcommands(command: Any) -> bool:
    return hasattr(command, "__path__")


def build_parser(command: Any, words: Sequence[str]) -> Parser:
    parser = Parser(prog=" ".join(["agnostic-ai", *words]), description=command.__doc__)
    command.configure(parser)
    return parser


def walk_commands(package: Any = cli, words: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every command and subcommand, with the words that name it."""
    for name in command_names(package):
        command = load_command(package, name)
        yield (*words, name), command
        if has_subcommands(command):
            yield from walk_commands(command, (*words, name))


def summary(command: Any) -> str:
    return str(command.__doc__).splitlines()[0]


def overview(package: Any, words: Sequence[str]) -> str:
    program = " ".join(["agnostic-ai", *words])
    commands = {name: load_command(package, name) for name in command_names(package)}
    first = {} if words else {name: commands.pop(name) for name in FIRST_STEPS if name in commands}
    lines = [f"usage: {program} COMMAND [options]", "", str((package if words else agnostic_ai).__doc__).strip()]
    for group in ("Commands",) if words else GROUPS:
        rows = []
        for name, command in first.items() if group == GROUPS[0] else ():
            rows += [f"  {paint(f'{name:<13}', 'bold')}{summary(command)}", f"{'':<15}$ {FIRST_STEPS[name]}"]
        for name, command in commands.items():
            if words or group == (GROUPS[1] if GROUPS[0] == command.GROUP else command.GROUP):
                rows.append(f"  {name:<13}{summary(command)}")
        lines += ["", f"{group}:", *rows] if rows else []
    return "\n".join([*lines, "", f"`{program} COMMAND --help` shows a command's options."])


def dispatch(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(arguments)
        sys.stdout.flush()
        return status
    except InputError as bad:
        return _fail(arguments, bad.problems)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as cause:
        file = str(cause.filename2 or cause.filename or "")
        return _fail(arguments, [Problem(cause.strerror or str(cause), "mend that and run the command again", file)])
    except KeyboardInterrupt:
        return 130


def _run(arguments: list[str]) -> int:
    if arguments[:1] in (["--version"], ["-V"], ["version"]):
        print(f"agnostic-ai {agnostic_ai.__version__}")
        return 0
    rest = [*arguments[1:], "--help"] if arguments[:1] == ["help"] else list(arguments)
    command: Any = cli
    words: list[str] = []
    while has_subcommands(command):
        name = rest.pop(0) if rest else "--help"
        if name in ("-h", "--help"):
            print(overview(command, words))
            return 0
        words.append(name)
        if command is cli and name in GO_COMMANDS:
            raise bad_input(f"the Go program's command `{name}` is not supported yet", GO_COMMANDS[name])
        if name not in command_names(command):
            raise bad_input(f"unknown command `{' '.join(words)}`", suggestion(name, command_names(command)))
        command = load_command(command, name)
    return int(command.run(build_parser(command, words).parse_args(rest)))


def _fail(arguments: list[str], problems: Sequence[Problem]) -> int:
    for problem in problems:
        error(str(problem))
        if "github" in arguments or "--format=github" in arguments:
            annotate("error", str(problem._replace(file="")), problem.file, problem.line)
    if "--json" in arguments:
        errors = [{"target": "", "message": str(p), "file": p.file, "line": p.line} for p in problems]
        lists: dict[str, list[Any]] = {name: [] for name in ("writes", "skipped", "warnings", "notes")}
        print_json(arguments[0], {**lists, "errors": errors})
    return 2
