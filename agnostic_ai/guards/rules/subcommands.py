"""Deletions by tools that no table lists. Their subcommands say what they do, as `neonctl projects delete` does."""

from __future__ import annotations

import os
import re
from itertools import pairwise

from agnostic_ai.guards.command import DELETING_VERBS, Command, CommandOptions, is_known, names
from agnostic_ai.guards.effects import has_known_effects

_REMOVING_VERBS = names("rm remove")  # These count only after the noun, since `yarn remove table` names a package.
_NOUNS = {
    "database": names("db database schema table collection keyspace index topic queue"),
    "volumes": names("volume subvolume"),
    "cloud": names(
        "bucket cluster project instance snapshot backup stack app application site vm server droplet namespace"
        " environment service zone domain repo repository secret"
    ),
}
# The operands of these programs and subcommands are names or free text.
_TAKE_TEXT = names("echo printf git cd mkdir rmdir touch ls find fd which man pytest jest vitest tmux brew agnostic-ai")
_TEXT_FOLLOWS = names(
    "test search new create generate g add install checkout switch view show describe logs exec compose --"
)
_REQUESTERS = names("curl http https xh")
_LOCAL_HOST = r"(\w+://)?([^/@]*@)?(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w.-]+\.(localhost|test))?(:|/|$)"


def named_set(command: Command) -> str:
    """The set that the command falls in by its words. Empty if they name no deletion of a store."""
    if _requests_deletion(command):
        return "cloud"
    if command.name in _TAKE_TEXT or (has_known_effects(command) and command.name != "python"):
        return ""
    words = _subcommand_words(command)
    for name, nouns in _NOUNS.items():
        for position, word in enumerate(words):
            if word in nouns or word.removesuffix("s") in nouns:
                before, after = words[:position][-1:], words[position + 1 :][:1]
                if not DELETING_VERBS.isdisjoint(before + after) or not _REMOVING_VERBS.isdisjoint(after):
                    return name
                if word in ("db", "database") and "reset" in before + after:
                    return name
    return ""


def _subcommand_words(command: Command) -> list[str]:
    """The parts of the program's name and of its first arguments: `db:reset` gives `db` and `reset`."""
    words = re.split("[-_]", command.name.partition(".")[0])
    for before, argument in pairwise(command.words[:7]):
        if argument in _TEXT_FOLLOWS:
            break
        if before.startswith("-") and argument != "--delete":  # The word may be the flag's value.
            continue
        if re.fullmatch(r"[a-z][a-z0-9:_-]*|--delete", argument) and not os.path.lexists(command.path(argument)):
            words += re.split("[-_:]", argument.lstrip("-"))
    return words


def _requests_deletion(command: Command) -> bool:
    """Whether the command sends HTTP's DELETE to another machine."""
    options = CommandOptions(command.arguments, "X H d u o w A request method header data user output write-out")
    if "DELETE" not in [options.last("X request method").upper(), options.first_operand]:
        return False
    if command.words[:2] == ["gh", "api"]:
        return any(re.fullmatch(r"/?(repos/[^/]+|orgs)/[^/]+/?", word) for word in options.operands)
    addresses = [word for word in options.operands if "://" in word and is_known(word.split("/")[2])]
    return command.name in _REQUESTERS and any(not re.match(_LOCAL_HOST, address) for address in addresses)
