"""The plainest file, shell and SQL calls in Python, JavaScript, Ruby, Perl and PHP, as shell commands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from agnostic_ai.guards.shells.inline_printing import STRING, own_arguments, printed_variables
from agnostic_ai.guards.shells.inline_queries import QUERY_CALLS, queries_of

_LITERAL = rf"(?:(?:pathlib\.)?Path\()?({STRING})\)?"
_HOME = r"homedir\(\)|Path\.home\(\)|Dir\.home|env\.HOME|environ\[.HOME.\]|getenv\(.HOME.\)"
# Strings and comments are matched too, so that a call that is only quoted is passed over.
_QUOTED = rf"'''.*?'''|\"\"\".*?\"\"\"|{STRING}|`(?:\\.|[^`\\])*`|#[^\n]*|^[ \t]*//[^\n]*"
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
_STREAM_CALLS = ("write", "error", "warn", "info", "debug", "dir", "table")  # These print if they belong to a stream.
_STREAMS = ("console.", "stdout.", "stderr.")
_PRINTS_VALUE = rf"\b(?:p?print|puts|echo|console\.\w+|std(?:out|err)\.write)\b(?!\((?:{STRING})\))"
_BY_MODE = {"r": "cat --", "w": ": >", "a": ": >>"}
_METHOD_COMMANDS = {"read_text": "cat --", "read_bytes": "cat --", "write_text": ": >", "write_bytes": ": >"}
_PATH_METHODS = _METHOD_COMMANDS | {"unlink": "rm --"}


def shell_equivalents(code: str) -> list[str]:
    """The commands are in the order of the calls' closing brackets, since a call's arguments are worked out first."""
    is_on_disk = ":memory:" not in code
    steps = []
    for call in re.finditer(_TOKEN, code):
        for command in _commands_of(call, is_on_disk):
            steps.append((call.end() + len(own_arguments(call[2])), command))
    commands = [command for _, command in sorted(steps, key=itemgetter(0))]
    if re.search(_PRINTS_VALUE, code):
        return commands
    return _with_edits(commands)


def _with_edits(commands: list[str]) -> list[str]:
    """To read a file and write it back is an edit, which shows nothing."""
    edited = list(commands)
    for position, command in enumerate(commands):
        path = command.removeprefix(_BY_MODE["r"])
        if path != command and _BY_MODE["w"] + path in commands[position:]:
            edited[position] = f"{command} > /dev/null"
            edited[commands.index(_BY_MODE["w"] + path, position)] = f"sed -i -e '' --{path}"
    return edited


def _commands_of(call: re.Match[str], is_on_disk: bool) -> Iterator[str]:
    code = call.string
    name, rest = call.groups()
    if name in QUERY_CALLS and is_on_disk:
        yield from _query_commands(call)
    if name in _RUNS:
        yield from _run_command(rest)
    elif name in _PRINTS or (name in _STREAM_CALLS and code.endswith(_STREAMS, 0, call.start())):
        yield from printed_variables(rest, code)
    elif name in _COPIES and _is_of_file_module(call):
        yield from _copy_command(name, _with_constants(rest, code))
    elif name in _METHOD_COMMANDS:
        yield from _method_command(call)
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
    values = re.findall(rf"(?m)(?<![\w.]){name}\s*(?:=(?!=)\s*{_LITERAL}[ \t]*(?:;|$)|=(?!=)|\bin\b)", code)
    if len(values) == 1:
        return str(values[0])
    return ""


def _method_command(call: re.Match[str]) -> Iterator[str]:
    """The call is like `file.read_text()`, where the code sets `file` just once, to a `Path`."""
    owner = re.search(r"(?<![\w.])(\w+)\.$", call.string[max(0, call.start() - 80) : call.start()])
    if owner and (path := _first_path(_constant(owner[1], call.string) + ")")):
        yield f"{_METHOD_COMMANDS[call[1]]} {path}"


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
    given = re.match(rf"\s*(?:\[([^\]]*)\]|({STRING}))", arguments)
    if given and given[1]:
        yield " ".join(re.findall(STRING, given[1]))
    elif given and given[2]:
        yield given[2][1:-1]


def _file_command(function: str, arguments: str) -> str:
    """The start of the shell command that does the same to the file. Empty if the call only names it."""
    if function in _DELETES:
        return "rm -r --"
    if function in (*_UNLINKS, "remove"):
        return "rm --"
    if function in _WRITES:
        return ": >"
    if function == "Path":
        return _PATH_METHODS.get("".join(re.findall(r"^[^()]*\)\.(\w+)", arguments)), "")
    if function == "open" and (mode := re.match(r"""[^,()]*,\s*(?:mode=)?['"]([wa])""", arguments)):
        return _BY_MODE[mode[1]]
    return _BY_MODE["r"]


def _first_path(arguments: str) -> str:
    """The first argument as a shell word, if it is a literal or lies in the home."""
    if found := re.match(rf"\s*(?:[\w.]*(?:expanduser|expand_path|Path)\()?({STRING})\s*[,)]", arguments):
        quote, path = found[1][0], found[1][1:-1]
        if path == "~" or path.startswith("~/"):
            return f"~/{quote}{path[2:]}{quote}"
        return found[1]
    if found := re.match(rf"[^,]*?(?:{_HOME})(?:\s*[/+]\s*({STRING}))?\s*[,)]", arguments):
        return f"~/{found[1] or ''}"
    return ""
