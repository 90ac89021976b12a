"""`Select-String` and `Where-Object` as a `grep` that finds the same lines. Rules judge an env file by those lines."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import UNKNOWN
from agnostic_ai.guards.shells.powershell.parameters import Argument, Parameters

COMPARISONS = "like match eq notlike notmatch ne"
_SWITCHES = {"quiet": "-q", "notmatch": "-v"}
# This is the outline of a block that compares each whole item with one string, as `{ $_ -match 'PORT' }` does.
_ONE_COMPARISON = r"(?i)\{\s*\$(?:_|psitem)\s*-((?:not)?(?:like|match))\s*'\d+'\s*\}"
# These are the outlines of a condition that leaves out some paths of a listing, and of one that leaves out its folders.
_OTHER_PATHS = r"(?i)\$(?:_|psitem)\.(?:fullname|directoryname)\s*-(notlike|notmatch)\s*'\d+'"
_NO_FOLDER = r"(?i)(?:!|-not)\s*\$(?:_|psitem)\.psiscontainer"
_NEGATION = r"(?i)-[ci]?(not|ne\b)|!"


def search_words(call: Parameters) -> list[str]:
    """Select-String ignores case, and takes a list of patterns that are much like Perl's."""
    words = ["grep", *(flag for name, flag in _SWITCHES.items() if call.has(name))]
    if not call.has("casesensitive"):
        words.append("-i")
    words.append("-F" if call.has("simplematch") else "-P")
    if context := call.values("context"):
        words += ["-B", context[0], "-A", context[-1]]
    # Select-String compares -Exclude with the whole path, so a bare name leaves nothing out.
    words += [f"--exclude={pattern}" for pattern in call.values("exclude") if pattern.startswith("*")]
    for pattern in call.values("pattern") or [UNKNOWN]:
        words += ["-e", pattern]
    return words


def block_arguments(outline: str, strings: list[str]) -> list[Argument]:
    """The block of a Where-Object as its parameters. `strings` are the values of the strings in the block."""
    comparison = re.fullmatch(_ONE_COMPARISON, outline.strip())
    if comparison and len(strings) == 1:
        return [[f"-{comparison[1]}:{strings[0]}"]]
    conditions = conditions_in(outline)
    of_paths = [re.fullmatch(_OTHER_PATHS, part) for part in conditions if not re.fullmatch(_NO_FOLDER, part)]
    operators = [found[1].lower() for found in of_paths if found]
    if len(operators) == len(of_paths) == len(strings):
        return [[f"-NotMatch:{_any_of(operators, strings)}"]]
    arguments = [["-Property:unknown"], *([f"-Value:{text}"] for text in strings)]
    if re.search(_NEGATION, outline):
        arguments.append(["-Not:True"])
    return arguments


def conditions_in(outline: str) -> list[str]:
    """The conditions of a block that must all hold."""
    return [part.strip() for part in re.split(r"(?i)-and\b", outline.strip().strip("{}"))]


def _any_of(operators: list[str], strings: list[str]) -> str:
    """One pattern for all that the conditions leave out. With no condition, it finds only an empty path."""
    patterns = []
    for operator, text in zip(operators, strings, strict=True):
        pattern = _from_wildcard(text) if operator == "notlike" else text
        patterns.append(pattern.replace("\\\\", r"[\\/]"))  # The guard may spell a path with either slash.
    return "|".join(patterns) or "^$"


def condition_words(call: Parameters) -> list[str]:
    words = ["grep", "-i", "-P"]
    if any(map(call.has, ("not", "notlike", "notmatch", "ne"))):
        words.append("-v")
    if call.has("property"):
        # Its texts tell which variables are sought, but not which lines are found.
        texts = [text for name in ("value", *COMPARISONS.split()) for text in call.values(name)]
        return [*words, "-e", " ".join([*texts, UNKNOWN])]
    if wildcard := call.text("like") or call.text("notlike"):
        return [*words, "-e", _from_wildcard(wildcard)]
    return [*words, "-e", call.text("match") or call.text("notmatch") or UNKNOWN]


def _from_wildcard(wildcard: str) -> str:
    if "[" in wildcard or "`" in wildcard:
        return wildcard + UNKNOWN
    pattern = re.escape(wildcard).replace(r"\*", ".*").replace(r"\?", ".")
    return f"^{pattern}$"
