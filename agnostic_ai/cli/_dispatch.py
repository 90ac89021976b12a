"""Finds the command, runs it, and turns errors into messages."""

from __future__ import annotations

import argparse
import errno
import keyword
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise, takewhile
from typing import Any, NoReturn

import agnostic_ai
from agnostic_ai import cli
from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.cli._console import annotate, drop_if_broken, error, paint, prepare_streams, print_json

GROUPS = ("Start here", "Source and outputs", "Memory and sessions", "For harnesses and tools")
# The first group holds these alone, in this order, each with its example.
FIRST_STEPS = {
    "init": "agnostic-ai init",
    "sync": "agnostic-ai sync --check",
    "switch": "agnostic-ai switch codex",
    "doctor": "agnostic-ai doctor",
}
# These commands' JSON has the same lists after an error as after a run.
REPORTS_WRITES = ("sync", "clean", "import", "restore", "validate")
RUN_BY_MODELS = ("memory", "vault", "handoff", "gate")  # These commands may meet a sandbox.
GO_COMMANDS = {"upgrade": "install the newer release as you did this one"}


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
        raise bad_input(message, f"see `{self.prog} --help`")

    def parse_all(self, words: list[str]) -> argparse.Namespace:
        """Like `parse_args`, but a mistyped flag gets a suggestion."""
        args, unknown = self.parse_known_args(words)
        if not unknown:
            return args
        remedy = f"see `{self.prog} --help`"
        if unknown[0].startswith("-"):
            flags = [flag for action in self._actions for flag in action.option_strings if flag.startswith("--")]
            remedy = suggestion(unknown[0].partition("=")[0], flags, remedy)
        raise bad_input(f"unrecognized arguments: {' '.join(unknown)}", remedy)


def command_names(package: Any) -> list[str]:
    modules = (name.removesuffix(".py") for name in os.listdir(package.__path__[0]))
    return sorted(name.rstrip("_").replace("_", "-") for name in modules if not name.startswith(("_", ".")))


def load_command(package: Any, name: str) -> Any:
    module = name.replace("-", "_")
    if keyword.iskeyword(module):
        module += "_"
    return import_module(f"{package.__name__}.{module}")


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
    if words:
        description = package.__doc__
        groups = _subgroups(package, commands)
    else:
        description = agnostic_ai.__doc__
        groups = _main_groups(commands)
    lines = [f"usage: {program} COMMAND [options]", "", str(description).strip()]
    for title, rows in groups.items():
        if rows:
            lines += ["", f"{title}:", *rows]
    return "\n".join([*lines, "", f"`{program} COMMAND --help` shows a command's options."])


def _main_groups(commands: Mapping[str, Any]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {title: [] for title in GROUPS}
    for name, example in FIRST_STEPS.items():
        groups[GROUPS[0]] += [f"  {paint(f'{name:<13}', 'bold')}{summary(commands[name])}", f"{'':<15}$ {example}"]
    for name, command in commands.items():
        if name in FIRST_STEPS:
            continue
        title = command.GROUP
        if title == GROUPS[0]:
            title = GROUPS[1]
        groups[title].append(_row(name, command))
    return groups


def _subgroups(package: Any, commands: Mapping[str, Any]) -> dict[str, list[str]]:
    """A package may sort its commands under titles. Those that it does not name come last."""
    rows = {name: _row(name, command) for name, command in commands.items()}
    groups = {}
    for title, names in getattr(package, "SUBGROUPS", {}).items():
        groups[title] = [rows.pop(name) for name in names if name in rows]
    groups["Other commands" if groups else "Commands"] = list(rows.values())
    return groups


def _row(name: str, command: Any) -> str:
    return f"  {name:<13}{summary(command)}"


def dispatch(arguments: list[str]) -> int:
    prepare_streams()
    words: list[str] = []
    try:
        status = _run(arguments, words)
        sys.stdout.flush()
        return status
    except InputError as bad:
        return _fail(arguments, words, bad.problems)
    except BrokenPipeError:
        return 1
    except OSError as cause:
        return _fail(arguments, words, [_system_problem(cause)])
    except RuntimeError as failure:
        # Before Python 3.13, `Path.resolve` wraps the error for a loop of links in this one.
        loop = failure.__context__
        if not isinstance(loop, OSError) or loop.errno != errno.ELOOP:
            raise
        return _fail(arguments, words, [_system_problem(loop)])
    except UnicodeEncodeError as cause:
        return _fail(arguments, words, [_name_problem(cause)])
    except KeyboardInterrupt:
        return 130
    finally:
        drop_if_broken(sys.stdout)
        drop_if_broken(sys.stderr)


def _run(arguments: list[str], words: list[str]) -> int:
    """Each word that names the command is added to `words`, so that an error can say whose it is."""
    if arguments[:1] in (["--version"], ["-V"], ["version"]):
        print(f"agnostic-ai {agnostic_ai.__version__}")
        return 0
    rest = list(arguments)
    if rest[:1] == ["help"]:
        rest = [*rest[1:], "--help"]
    command: Any = cli
    while has_subcommands(command):
        if not rest or rest[0] in ("-h", "--help"):
            print(overview(command, words))
            return 0
        name = rest.pop(0)
        words.append(name)
        if command is cli and name in GO_COMMANDS:
            raise bad_input(f"the Go program's command `{name}` is not supported yet", GO_COMMANDS[name])
        if name not in command_names(command):
            raise bad_input(f"unknown command `{' '.join(words)}`", suggestion(name, command_names(command)))
        command = load_command(command, name)
    parser = build_parser(command, words)
    if "--" in rest and parser.get_default("passed_on") is not None:  # The command hands these words to a program.
        split = rest.index("--")
        parser.set_defaults(passed_on=rest[split + 1 :])
        rest = rest[:split]
    args = parser.parse_all(rest)
    if words[0] in RUN_BY_MODELS:
        from agnostic_ai.cli._keeping import run_keeping

        return run_keeping(command.run, args, arguments)
    return int(command.run(args))


def _system_problem(cause: OSError) -> Problem:
    file = str(cause.filename2 or cause.filename or "")
    if drop_if_broken(sys.stdout) and not file:
        file = "stdout"
    return Problem(cause.strerror or str(cause), "mend that and run the command again", file)


def _name_problem(cause: UnicodeEncodeError) -> Problem:
    """Python holds the stray bytes of a file name or an argument as surrogates, which no text file can take."""
    before = re.split(r"[\n\"']", cause.object[: cause.start])[-1][-60:]
    after = re.split(r"[\n\"']", cause.object[cause.start :])[0][:30]
    remedy = "rename that file or folder, or give the text as UTF-8"
    return Problem(f"`{before}{after}` is not UTF-8, so it cannot be saved", remedy)


def _fail(arguments: list[str], words: list[str], problems: Sequence[Problem]) -> int:
    for problem in problems:
        error(str(problem))
    # The arguments may be what is wrong, so the two flags are looked for without the command's own parser.
    flags = list(takewhile(lambda word: word != "--", arguments))
    with suppress(OSError):
        if "--format=github" in flags or ("--format", "github") in pairwise(flags):
            for problem in problems:
                annotate("error", str(problem._replace(file="")), problem.file, problem.line)
        if "--json" in flags:
            _print_errors(" ".join(words), problems)
    return 2


def _print_errors(command: str, problems: Sequence[Problem]) -> None:
    fields: dict[str, list[Any]] = {}
    if command in REPORTS_WRITES:
        fields = {"writes": [], "skipped": [], "warnings": [], "notes": []}
    fields["errors"] = [{"target": "", "message": str(p), "file": p.file, "line": p.line} for p in problems]
    print_json(command, fields)
