"""Print the completion script for bash, zsh or fish.

examples:
  eval "$(agnostic-ai completion bash)"    in ~/.bashrc
  source <(agnostic-ai completion zsh)     in ~/.zshrc, after compinit
  agnostic-ai completion fish > ~/.config/fish/completions/agnostic-ai.fish
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable, Sequence
from typing import Any

from agnostic_ai import cli, registry
from agnostic_ai.cli._dispatch import build_parser, command_names, has_subcommands, load_command

GROUP = "For harnesses and tools"

# Each script asks the program, so it never goes out of date. Where there is no answer, the shell offers files.
SCRIPTS = {
    "bash": """\
_agnostic_ai() {
    local IFS=$'\\n'
    COMPREPLY=($(agnostic-ai completion bash --complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null))
}
complete -o default -F _agnostic_ai agnostic-ai""",
    "zsh": """\
#compdef agnostic-ai
_agnostic_ai() {
    local -a found
    found=(${(f)"$(agnostic-ai completion zsh --complete "${words[1,CURRENT]}" 2>/dev/null)"})
    if (( $#found )); then compadd -- $found; else _files; fi
}
if [[ $funcstack[1] == _agnostic* ]]; then _agnostic_ai; else compdef _agnostic_ai agnostic-ai; fi""",
    "fish": """\
function __agnostic_ai
    set -l found (agnostic-ai completion fish --complete (commandline -cp | string join ' ') 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c agnostic-ai -f -a '(__agnostic_ai)'""",
}
_TARGET_OPTIONS = ("target", "targets", "only", "except", "tools")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=SCRIPTS, help="the shell that will read the script")
    parser.add_argument("--complete", help=argparse.SUPPRESS)  # The shell passes the line up to the cursor.


def run(args: argparse.Namespace) -> int:
    if args.complete is None:
        print(SCRIPTS[args.shell])
        return 0
    *words, typed = re.split(r"\s+", args.complete.lstrip())
    done, comma, last = typed.rpartition(",")
    for word in _candidates(words[1:], last):
        if word.startswith(last):
            print(done + comma + word)
    return 0


def _candidates(words: Sequence[str], typed: str) -> Iterable[str]:
    command: Any = cli
    rest = list(words)
    while has_subcommands(command):
        if not rest and typed.startswith("-"):
            return ["--help"]
        if not rest:
            return command_names(command)
        if rest[0] not in command_names(command):
            return []
        command = load_command(command, rest.pop(0))
    return _arguments(command, rest, typed)


def _arguments(command: Any, rest: list[str], typed: str) -> Iterable[str]:
    """The flags of the command, or the values that fit after the words in `rest`."""
    actions = [action for action in build_parser(command, ())._actions if action.help != argparse.SUPPRESS]
    if typed.startswith("-"):
        return [flag for action in actions for flag in action.option_strings if flag.startswith("--")]
    action = _awaiting_value(actions, rest)
    if action is None:
        return []
    if action.choices:
        return map(str, action.choices)
    if action.dest in _TARGET_OPTIONS:
        return registry.shipped_names()
    return []


def _awaiting_value(actions: list[argparse.Action], rest: list[str]) -> argparse.Action | None:
    """The flag that was just typed, if it takes a value, or else the first positional argument."""
    for action in actions:
        if rest and rest[-1] in action.option_strings and action.nargs != 0:
            return action
    return next((action for action in actions if not action.option_strings), None)
