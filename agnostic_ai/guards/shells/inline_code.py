"""The plainest file, shell and SQL calls in Python, JavaScript, Ruby, Perl and PHP, as shell commands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from agnostic_ai.guards.shells.inline_queries import QUERY_CALLS, queries_of

_STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_HOME = r"homedir\(\)|Path\.home\(\)|Dir\.home|env\.HOME|environ\[.HOME.\]|getenv\(.HOME.\)"
# Strings and comments are matched too, so that a call that is only quoted is passed over.
_QUOTED = rf"'''.*?'''|\"\"\".*?\"\"\"|{_STRING}|`(?:\\.|[^`\\])*`|#[^\n]*|^[ \t]*//[^\n]*"
# A call is a name before a bracket, or before a template, as in sql`...`.
_TOKEN = rf"(?ms){_QUOTED}|\b(\w+)(?:\s*\(|(?=`))(?=([^\n;]{{0,400}}))"
MAX_QUERY = 20_000  # A query is sought in this many characters after its call.
_READS = ("open", "readFile", "readFileSync", "read", "readlines", "file_get_contents", "dotenv_values")
_WRITES = ("writeFile", "writeFileSync", "file_put_contents")
_DELETES = ("rmtree", "rmSync", "rmdirSync", "rm_rf", "rm_r", "remove_tree")
_UNLINKS = ("unlink", "unlinkSync")
_FILE_CALLS = (*_READS, *_WRITES, *_DELETES, *_UNLINKS, "Path")
_COPIES = dict.fromkeys(("copy", "copy2", "copyfile", "copyFile", "copyFileSync"), "cp")
_COPIES |= dict.fromkeys(("move", "rename", "renameSync", "replace"), "mv")
_FILE_MODULES = ("os.", "shutil.", "fs.")
_RUNS = ("system", "popen", "Popen", "run", "call", "check_call", "check_output", "exec", "execSync", "shell_exec")
_PRINTS = ("print", "pprint", "log", "puts")
# This matches an argument that is the whole environment or one variable of it. Only a label may stand before it.
_ENVIRONMENT = (
    rf"""\s*(?:(?:{_STRING})\s*[,+]\s*)?(?:dict\(|JSON\.stringify\(|(?:f['"]|`)[^{{]*\{{)?"""
    r"(?:os\.environ|os\.getenv|process\.env|ENV)"
    r"""(?:(?:\.get)?[\[(]['"](\w+)['"](?:,[^()]*)?[\])]|\.([A-Z_]+))?\s*(?:[,)}]|\|\||\?\?)"""
)
_BY_MODE = {"r": "cat --", "w": ": >", "a": ": >>"}
_PATH_METHODS = {"read_": "cat --", "write_": ": >", "unlink": "rm --"}


def shell_equivalents(code: str) -> Iterator[str]:
    is_on_disk = ":memory:" not in code
    for call in re.finditer(_TOKEN, code):
        name, rest = call.groups()
        if name in QUERY_CALLS and is_on_disk:
            yield from _query_commands(call)
        if name in _RUNS:
            yield from _run_command(rest)
        elif name in _PRINTS:
            yield from _printed_variable(rest)
        elif name in _COPIES and _is_of_file_module(call):
            yield from _copy_command(name, _with_constants(rest, code))
        elif name in _FILE_CALLS or (name == "remove" and _is_of_file_module(call)):
            arguments = _with_constants(rest, code)
            start, path = _file_command(name, arguments), _first_path(arguments)
            if start and path:
                yield f"{start} {path}"


def _is_of_file_module(call: re.Match[str]) -> bool:
    """Lists and other objects also have a `remove` or a `copy`."""
    return call.string.endswith(_FILE_MODULES, 0, call.start())


def _with_constants(arguments: str, code: str) -> str:
    """The arguments, with a constant at their start written out."""
    name = re.match(r"\s*(\w+)(?=\s*[,)])", arguments)
    if name and (literal := _constant(name[1], code)):
        return literal + arguments[name.end() :]
    return arguments


@lru_cache
def _constant(name: str, code: str) -> str:
    """The literal that the code assigns to the name, if it binds the name just once."""
    values = re.findall(rf"(?m)(?<![\w.]){name}\s*(?:=(?!=)\s*({_STRING})[ \t]*(?:;|$)|=(?!=)|\bin\b)", code)
    if len(values) == 1:
        return str(values[0])
    return ""


def _copy_command(function: str, arguments: str) -> Iterator[str]:
    source, destination = _first_path(arguments), _first_path(arguments.partition(",")[2])
    if source and destination:
        yield f"{_COPIES[function]} -- {source} {destination}"


def _query_commands(call: re.Match[str]) -> Iterator[str]:
    from shlex import quote

    before = call.string[: call.start()].rpartition("\n")[2]
    for query in queries_of(call[1], before, call.string[call.end() : call.end() + MAX_QUERY]):
        yield f"psql -c {quote(query)}"


def _run_command(arguments: str) -> Iterator[str]:
    given = re.match(rf"\s*(?:\[([^\]]*)\]|({_STRING}))", arguments)
    if given and given[1]:
        yield " ".join(re.findall(_STRING, given[1]))
    elif given and given[2]:
        yield given[2][1:-1]


def _printed_variable(arguments: str) -> Iterator[str]:
    if found := re.match(_ENVIRONMENT, arguments):
        yield f"printenv {found[1] or found[2] or ''}"


def _file_command(function: str, arguments: str) -> str:
    """The start of the shell command that does the same to the file. Empty if the call only names it."""
    if function in _DELETES:
        return "rm -r --"
    if function in (*_UNLINKS, "remove"):
        return "rm --"
    if function in _WRITES:
        return ": >"
    if function == "Path":
        return _PATH_METHODS.get("".join(re.findall(r"^[^()]*\)\.(read_|write_|unlink)", arguments)), "")
    if function == "open" and (mode := re.match(r"""[^,()]*,\s*(?:mode=)?['"]([wa])""", arguments)):
        return _BY_MODE[mode[1]]
    return _BY_MODE["r"]


def _first_path(arguments: str) -> str:
    """The first argument as a shell word, if it is a literal or lies in the home."""
    if found := re.match(rf"\s*(?:[\w.]*(?:expanduser|expand_path|Path)\()?({_STRING})\s*[,)]", arguments):
        quote, path = found[1][0], found[1][1:-1]
        if path == "~" or path.startswith("~/"):
            return f"~/{quote}{path[2:]}{quote}"
        return found[1]
    if found := re.match(rf"[^,]*?(?:{_HOME})(?:\s*[/+]\s*({_STRING}))?\s*[,)]", arguments):
        return f"~/{found[1] or ''}"
    return ""
