"""The programs that put a variable's value into the text that they print: `sed`, `jq`, `envsubst` and `awk`."""

from __future__ import annotations

import re
from collections.abc import Callable

from agnostic_ai.guards.command import Command, CommandOptions, marks_in
from agnostic_ai.guards.effects import read_paths
from agnostic_ai.guards.rules.exposure import hides_values
from agnostic_ai.guards.scripts.script import text_in

_REFERENCE = r"\$\{?(\w+)"
_PRINTED_ENTRY = r'\bprintf?\b[^;}]*?(?<!length\()ENVIRON\["(\w+)"\]'

Variable = Callable[[str], list[str]]


def inserted_marks(command: Command, variable: Variable) -> str:
    """The marks of the secrets that the command puts in. `variable` gives the values of a name."""
    if command.name == "jq":
        return _given_to_jq(command)
    if command.name == "envsubst":
        names = _substituted_names(command)
    elif command.name.endswith("awk"):
        names = re.findall(_PRINTED_ENTRY, " ".join(command.arguments))
    else:
        from agnostic_ai.guards.shells.sed import replacements

        return marks_in("".join(text for word in command.marked_words[1:] for text in replacements(word)))
    return marks_in("".join(value for name in dict.fromkeys(names) for value in variable(name)))


def _given_to_jq(jq: Command) -> str:
    """With `-n`, jq builds its output from its arguments. Otherwise they may only pick from its input."""
    if hides_values(jq) or not CommandOptions(jq.arguments).has_exactly("n null-input"):
        return ""
    return jq.word_marks


def _substituted_names(envsubst: Command) -> list[str]:
    """The template comes from a redirect, from `cat`, or as text. An argument limits the names that are filled in."""
    options = CommandOptions(envsubst.arguments)
    if options.flags or envsubst.is_remote:
        return []
    files = read_paths(envsubst)
    for source in envsubst.sources:
        if source.name == "cat":
            files += read_paths(source)
    names = re.findall(_REFERENCE, "\n".join([envsubst.stdin, *map(text_in, files)]))
    if options.operands:
        return [name for name in re.findall(_REFERENCE, options.first_operand) if name in names]
    return names
