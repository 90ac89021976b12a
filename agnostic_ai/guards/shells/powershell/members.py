"""What a property, a method or an operator gives, and the .NET calls that touch files or the network."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import DOWNLOAD, NOT_EMPTY, UNKNOWN, WALKED, marks_in, names
from agnostic_ai.guards.shells.powershell.cmdlets import Equivalent
from agnostic_ai.guards.shells.powershell.parameters import as_path

_SAME_VALUE = names("fullname path providerpath pspath content value tostring trim trimend trimstart")
# These tell something about a text, and do not give the text itself.
_ABOUT_VALUE = names(
    "length count name key keys contains containskey startswith endswith equals indexof substring gettype"
    " isnullorempty isnullorwhitespace ismatch setenvironmentvariable"
)
_SPECIAL_FOLDERS = {
    "userprofile": "~",
    "desktop": "~/Desktop",
    "mydocuments": "~/Documents",
    "applicationdata": "~/AppData/Roaming",
    "localapplicationdata": "~/AppData/Local",
}


def made_from(values: list[str]) -> list[str]:
    """A value that cannot be told, but that may hold these."""
    text = "".join(values)
    return [(DOWNLOAD if DOWNLOAD in text else UNKNOWN) + marks_in(text)]


def member_value(name: str, owner: list[str], arguments: list[str]) -> list[str]:
    if name in _SAME_VALUE:
        return owner
    if name in _ABOUT_VALUE:
        return [NOT_EMPTY]
    if name in ("create", "getfullpath"):
        return arguments
    if name == "split":
        return operator_value("-split", owner, arguments)
    if name == "combine":
        return ["/".join(arguments)]
    if name == "gettemppath":
        return ["/tmp/"]
    if name == "getfolderpath" and (folder := _SPECIAL_FOLDERS.get("".join(arguments).lower())):
        return [as_path(folder)]
    return made_from(owner + arguments)


def operator_value(operator: str, left: list[str], right: list[str]) -> list[str]:
    if operator == "+":
        if len(left) == len(right) == 1:
            return [left[0] + right[0]]
        return left + right
    if operator == "-as":
        return left
    if operator.endswith("split") and right[:1] == ["="]:
        return [UNKNOWN, *made_from(left)]  # The name of a `NAME=value` line is no secret.
    if operator.endswith("replace") and right and _drops_value(right[0], "".join(right[1:])):
        return [UNKNOWN]
    if operator.endswith(("replace", "split", "join", "-f")):
        return made_from(left + right)
    return [UNKNOWN]  # The result is a number or a truth value.


def _drops_value(pattern: str, replacement: str) -> bool:
    """Whether the replacement leaves only the name of a `NAME=value` line."""
    return re.search(r"=\)?\.[*+]\$?$", pattern) is not None and re.search(r"\$[&0_]", replacement) is None


def file_call(type_name: str, owner: list[str], method: str, arguments: list[str]) -> Equivalent | None:
    """The command that does what a .NET method does. None if the method is not known to touch anything."""
    if method == "getenvironmentvariables":
        return Equivalent(["env"])
    if method == "delete" and owner:  # The owner is a file or a folder, as Get-Item gives it.
        flags = ["-r"] if arguments == ["True"] or owner[0].startswith(WALKED) else []
        return Equivalent(["rm", *flags, "--", *map(as_path, owner)])
    if not arguments:
        return None
    paths = [as_path(argument) for argument in arguments]
    if method in ("downloadstring", "downloaddata", "getstringasync"):
        return Equivalent(["curl", arguments[0]])
    if method == "downloadfile":
        return Equivalent(["curl", arguments[0], "-o", paths[-1]])
    if type_name.endswith("io.directory") and method == "delete" and arguments[1:] == ["True"]:
        return Equivalent(["rm", "-r", "--", paths[0]])
    if not type_name.endswith("io.file"):
        return None
    if method.startswith(("write", "append")):
        operator = ">" if method.startswith("write") else ">>"
        return Equivalent(["printf", "%s", *arguments[1:2]], [(operator, paths[0])])
    if method.startswith("read"):
        return Equivalent(["cat", "--", paths[0]])
    program = {"delete": "rm", "copy": "cp", "move": "mv"}.get(method)
    return Equivalent([program, "--", *paths[:2]]) if program else None
