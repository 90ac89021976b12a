"""The plainest file and shell calls in Python, JavaScript, Ruby, Perl and PHP, as shell commands."""

from __future__ import annotations

import re
from collections.abc import Iterator

_STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_HOME = r"homedir\(\)|Path\.home\(\)|Dir\.home|env\.HOME|environ\[.HOME.\]|getenv\(.HOME.\)"
# Strings and comments are matched too, so that a call that is only quoted is passed over.
_TOKEN = rf"(?s)'''.*?'''|\"\"\".*?\"\"\"|{_STRING}|#[^\n]*|(\w+)\s*\((?=([^\n;]{{0,400}}))"
_READS = ("open", "readFile", "readFileSync", "read", "readlines", "file_get_contents", "dotenv_values")
_WRITES = ("writeFile", "writeFileSync", "file_put_contents")
_DELETES = ("rmtree", "rmSync", "rmdirSync", "rm_rf", "rm_r", "remove_tree")
_RUNS = ("system", "popen", "Popen", "run", "call", "check_call", "check_output", "exec", "execSync", "shell_exec")


def shell_equivalents(code: str) -> Iterator[str]:
    for name, rest in re.findall(_TOKEN, code):
        if name in _RUNS:
            given = re.match(rf"\s*(?:\[([^\]]*)\]|({_STRING}))", rest)
            if given:
                yield " ".join(re.findall(_STRING, given[1])) if given[1] else (given[2] or "")[1:-1]
        elif name in (*_READS, *_WRITES, *_DELETES, "Path") and (path := _first_path(rest)):
            mode = re.match(r"""[^,()]*,\s*(?:mode=)?['"]([wa])""", rest) if name == "open" else None
            method = re.match(r"[^()]*\)\.(read|write)_", rest) if name == "Path" else None
            if name in _DELETES:
                yield f"rm -r -- {path}"
            elif name in _WRITES or mode or (method and method[1] == "write"):
                yield f": {'>>' if mode and mode[1] == 'a' else '>'} {path}"
            elif name != "Path" or method:
                yield f"cat -- {path}"


def _first_path(arguments: str) -> str:
    """The first argument as a shell word, if it is a literal or lies in the home."""
    if found := re.match(rf"\s*(?:[\w.]*(?:expanduser|expand_path|Path)\()?({_STRING})\s*[,)]", arguments):
        quote, path = found[1][0], found[1][1:-1]
        return f"~/{quote}{path[2:]}{quote}" if path == "~" or path.startswith("~/") else found[1]
    if found := re.match(rf"[^,]*?(?:{_HOME})(?:\s*[/+]\s*({_STRING}))?\s*[,)]", arguments):
        return f"~/{found[1] or ''}"
    return ""
