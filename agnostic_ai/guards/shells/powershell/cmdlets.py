"""Each cmdlet that matters to a rule, as the POSIX command that does the same. The rules then need no second form."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from fnmatch import fnmatch
from typing import NamedTuple

from agnostic_ai.guards.command import AS_TEXT, SOME, UNKNOWN, WALKED, without_marks
from agnostic_ai.guards.files.windows import NULL_DEVICE
from agnostic_ai.guards.shells.powershell.parameters import Argument, Parameters, with_home
from agnostic_ai.guards.shells.powershell.searches import COMPARISONS, condition_words, search_words
from agnostic_ai.guards.shells.windows_programs import as_posix_program
from agnostic_ai.guards.shells.windows_shell import Redirect

_PRINT = ("printf", "%s\\n")
_PLACE_OF_MATCH = {"path", "filename", "linenumber"}  # These are properties of what Select-String finds.
_OTHER_DRIVE = r"(?i)(env|variable|alias|function|cert|hk[a-z]+|registry:|wsman):"  # These hold no files.


class Equivalent(NamedTuple):
    words: list[str]
    redirects: list[Redirect] = []
    is_shown: bool = False  # The output goes to the console, and not down the pipeline.
    items: list[str] = []  # The cmdlet puts these into the pipeline, though the command prints nothing.


def equivalent_of(name: str, arguments: list[Argument], stdin: str, cwd: str) -> Equivalent:
    words = [value for argument in arguments for value in argument]
    cmdlet = name.lower().rpartition("\\")[2]
    if cmdlet in ("curl", "wget") and any(word.lower() in ("-uri", "-outfile") for word in words):
        cmdlet = "invoke-webrequest"  # These are aliases in Windows PowerShell, and programs elsewhere.
    if cmdlet.startswith("remove-az"):
        cmdlet = "remove-azresource"
    if cmdlet not in _CMDLETS:
        return Equivalent(as_posix_program([name, *map(with_home, words)]))
    declared, translate = _CMDLETS[cmdlet]
    given = _Call(arguments, declared, stdin, cwd)
    if given.has("whatif"):
        return Equivalent(["true"])
    return translate(given)


class _Call(Parameters):
    def __init__(self, arguments: list[Argument], declared: str, stdin: str, cwd: str) -> None:
        super().__init__(arguments, declared, stdin)
        self.cwd = cwd

    def files(self) -> list[str]:
        """The files that the path, the pipeline and the filters pick."""
        paths = [path for path in self.paths_or_piped() if not re.match(_OTHER_DRIVE, path)]
        patterns = [pattern for pattern in self.values("filter") + self.values("include") if pattern.strip("*.")]
        if not patterns:  # With -Exclude alone, nearly everything is picked.
            return paths
        between = [SOME] if self.has("recurse") else []
        folders = [path.removesuffix("*") or "." for path in paths]
        return [os.path.join(folder, *between, pattern) for folder in folders for pattern in patterns]

    def exclusions(self) -> list[str]:
        return [f"--exclude={pattern}" for pattern in self.values("exclude")]

    def variable(self) -> str | None:
        """The name or pattern after `env:`. None if the path is no part of the environment."""
        found = re.fullmatch(r"(?i)env:/?(.*)", "".join(self.paths()[:1]))
        return found[1] if found else None


def _remove(call: _Call) -> Equivalent:
    is_posix_recursive = any(re.fullmatch("[fv]*r[fv]*|recursive", name) for name in call.given)
    if call.has("recurse") or is_posix_recursive or call.stdin.startswith(WALKED):
        return Equivalent(["rm", "-r", "--", *call.files()])
    return Equivalent(["rm", "--", *call.files()])


def _environment(name: str) -> Equivalent:
    if not name.strip("*"):
        return Equivalent(["env"])
    matches = [other for other in os.environ if fnmatch(other.upper(), name.upper())]  # A hook has the same variables.
    return Equivalent(["printenv", *dict.fromkeys([name.strip("*_"), *sorted(matches)])])


def _read(call: _Call) -> Equivalent:
    if (name := call.variable()) is not None:
        return _environment(name)
    program: tuple[str, ...] = AS_TEXT if call.has("raw") else ("cat",)
    if count := call.text("totalcount") or call.text("head") or call.text("first"):
        program = ("head", "-n", count)
    return Equivalent([*program, *call.exclusions(), "--", *call.files()])


def _item(call: _Call) -> Equivalent:
    if (name := call.variable()) is not None:
        return _environment(name)
    return Equivalent([*_PRINT, *call.files()])


def _children(call: _Call) -> Equivalent:
    if (name := call.variable()) is not None and not call.has("name"):
        return _environment(name)
    if not call.paths_or_piped():
        call.given["path"] = ["."]
    if _includes_nothing(call):
        return Equivalent(["find", UNKNOWN])
    listed = []
    for path in call.files():
        is_folder = "*" not in path and SOME not in path and not os.path.isfile(os.path.join(call.cwd, path))
        if is_folder and not any(map(call.has, ("filter", "include"))):
            path = os.path.join(path, "*")
        listed.append(path)
    return Equivalent(["find", *(listed or [UNKNOWN]), *_listing_tests(call)])


def _listing_tests(call: _Call) -> list[str]:
    """With `-print`, the items are the files' names and not the files."""
    tests = []
    if call.has("depth") or not call.has("recurse"):
        tests += ["-maxdepth", call.text("depth") or "0"]
    if call.has("directory"):
        tests += ["-type", "d"]
    for pattern in call.values("exclude"):
        tests += ["-not", "-name", pattern]
    if call.has("name"):
        tests.append("-print")
    return tests


def _includes_nothing(call: _Call) -> bool:
    """Without `-Recurse` or a wildcard, `-Include` tests the folder's own name, and not the files in it."""
    if not call.has("include") or call.has("recurse") or call.has("depth"):
        return False
    for path in call.paths_or_piped():
        folder = os.path.abspath(os.path.join(call.cwd, path))
        is_included = any(fnmatch(os.path.basename(folder), pattern) for pattern in call.values("include"))
        if is_included or not os.path.isdir(folder):
            return False
    return True


def _write(operator: str) -> Callable[[_Call], Equivalent]:
    def translate(call: _Call) -> Equivalent:
        own = ">>" if call.has("append") or call.has("noclobber") else operator
        files = [(own, path) for path in call.paths() if not re.match(_OTHER_DRIVE, path)]
        return Equivalent(_printing(call, "value"), files or [(">", NULL_DEVICE)])

    return translate


def _printing(call: _Call, parameter: str) -> list[str]:
    values = call.values(parameter) + call.values("inputobject")
    if values:
        return [*_PRINT, *values]
    return ["cat"]


def _clear(call: _Call) -> Equivalent:
    return Equivalent(["truncate", "--", *call.files()])


def _tee(call: _Call) -> Equivalent:
    flags = ["-a"] if call.has("append") else []
    return Equivalent(["tee", *flags, "--", *call.paths()])


def _new_item(call: _Call) -> Equivalent:
    paths = [path for path in call.paths() if not re.match(_OTHER_DRIVE, path)]
    if call.has("name"):
        paths = [os.path.join(folder, call.text("name")) for folder in paths or ["."]]
    if not "file".startswith(call.text("itemtype").lower()):
        return Equivalent(["mkdir", "--", *paths], items=paths)
    operator = ">" if call.has("force") else ">>"  # Without -Force, a file that exists is left alone.
    return Equivalent(_printing(call, "value"), [(operator, path) for path in paths])


def _copy(call: _Call) -> Equivalent:
    flags = ["-r"] if call.has("recurse") else []
    return Equivalent(["cp", *flags, *call.exclusions(), "--", *call.files(), *(call.paths("destination") or ["."])])


def _move(call: _Call) -> Equivalent:
    flags = [] if call.has("force") else ["-n"]
    return Equivalent(["mv", *flags, *call.exclusions(), "--", *call.files(), *(call.paths("destination") or ["."])])


def _rename(call: _Call) -> Equivalent:
    old = "".join(call.files()[:1])
    return Equivalent(["mv", "-n", "--", old, os.path.join(os.path.dirname(old), call.text("newname"))])


def _pack(call: _Call) -> Equivalent:
    return Equivalent(["zip", "-r", "--", call.text("destinationpath"), *call.files()])


def _unpack(call: _Call) -> Equivalent:
    """With no destination, the files go into a folder that is named after the archive."""
    archive = "".join(call.files()[:1])
    folder = call.text("destinationpath") or os.path.splitext(os.path.basename(archive))[0]
    flags = ["-o"] if call.has("force") else []
    return Equivalent(["unzip", *flags, archive, "-d", folder])


def _search(call: _Call) -> Equivalent:
    files = call.files() if call.has("path") or call.stdin.startswith(WALKED) else []
    return Equivalent([*search_words(call), "--", *files])


def _as_text(call: _Call) -> Equivalent:
    if call.has("stream"):
        return Equivalent(["cat"])
    return Equivalent([*AS_TEXT])


def _select(call: _Call) -> Equivalent:
    properties = {name.lower() for name in call.values("property") + call.values("expandproperty")}
    if call.stdin.startswith(WALKED) and not (properties and properties <= _PLACE_OF_MATCH):
        is_part = any(map(call.has, ("first", "last", "skip")))
        if is_part:
            return Equivalent(["head"])
        return Equivalent([*AS_TEXT] if properties else ["cat"])
    if properties and properties <= {"name", "key", "length", "count", *_PLACE_OF_MATCH}:
        return Equivalent(["wc"])  # These properties hold no line's text and no variable's value.
    if list(call.given) == ["first"]:
        return Equivalent(["head", "-n", call.text("first")])
    return Equivalent(["cat"])


def _request(call: _Call) -> Equivalent:
    words = ["curl", call.text("uri"), "-H", call.text("headers"), "--data-raw", call.text("body")]
    for flag, name in (("-o", "outfile"), ("-T", "infile")):
        words += [word for path in call.paths(name) for word in (flag, path)]
    return Equivalent(words)


def _start(call: _Call) -> Equivalent:
    """Start-Process joins its arguments with blanks, and the program splits them again."""
    arguments = [word.strip('"') for word in re.findall(r'(?:"[^"]*"|\S)+', call.text("argumentlist"))]
    return Equivalent(as_posix_program([call.text("path") or UNKNOWN, *arguments]), is_shown=True)


def _join(call: _Call) -> Equivalent:
    child = "/".join(path.lstrip("/") for path in call.paths("childpath"))
    return Equivalent([*_PRINT, *(f"{path.rstrip('/')}/{child}" for path in call.paths_or_piped())])


def _split(call: _Call) -> Equivalent:
    if call.has("leaf"):
        return Equivalent(["basename", *call.paths_or_piped()[:1]])
    return Equivalent(["dirname", *call.paths_or_piped()])


def _format_disk(call: _Call) -> Equivalent:
    if letter := call.text("driveletter"):
        return Equivalent(["format", f"{letter[0]}:"])
    return Equivalent(["format", f"//./PhysicalDrive{call.text('number') or call.text('disknumber') or UNKNOWN}"])


def _secret(*words: str) -> Callable[[_Call], Equivalent]:
    """Without -AsPlainText, these cmdlets give an object that does not print its value."""
    return lambda call: Equivalent([*words] if call.has("asplaintext") else ["true"])


def _on_paths(*start: str) -> Callable[[_Call], Equivalent]:
    return lambda call: Equivalent([*start, *map(without_marks, call.paths())])


def _always(*words: str) -> Callable[[_Call], Equivalent]:
    return lambda _: Equivalent([*words])


_FILTERS = "filter include exclude"
# A row has a cmdlet with its aliases, its parameters as `Parameters` takes them, and its translation.
_ROWS: tuple[tuple[str, str, Callable[[_Call], Equivalent]], ...] = (
    ("remove-item ri rm rmdir rd del erase", f"path; {_FILTERS}", _remove),
    ("get-content gc cat type more format-hex fhx import-csv", f"path; {_FILTERS}", _read),
    ("get-item gi resolve-path rvpa convert-path cvpa", f"path; {_FILTERS}", _item),
    ("get-childitem gci ls dir", "path filter; include exclude depth", _children),
    ("set-content sc out-file export-csv epcsv export-clixml set-item si", "path value; inputobject", _write(">")),
    ("add-content ac", "path value", _write(">>")),
    ("out-null", "", _write(">")),
    ("clear-content clc", f"path; {_FILTERS}", _clear),
    ("tee-object tee", "path; variable", _tee),
    ("new-item ni", "path; name itemtype value", _new_item),
    ("mkdir md", "path", lambda call: Equivalent(["mkdir", "--", *call.paths()], items=call.paths())),
    ("copy-item cpi cp copy", f"path destination; {_FILTERS}", _copy),
    ("move-item mi mv move", f"path destination; {_FILTERS}", _move),
    ("rename-item rni ren", "path newname", _rename),
    ("compress-archive", "path destinationpath", _pack),
    ("expand-archive", "path destinationpath", _unpack),
    ("select-string sls", "pattern path; include exclude context", _search),
    ("where-object where ?", f"property value; {COMPARISONS}", lambda call: Equivalent(condition_words(call))),
    ("select-object select format-table ft format-list fl", "property; expandproperty first last skip", _select),
    ("sort-object sort", "", _always("cat")),
    ("out-string", "", _as_text),
    ("measure-object measure get-filehash convertto-securestring", "", _always("wc")),
    ("write-output write echo", "value", lambda call: Equivalent(_printing(call, "value"))),
    (
        "write-host out-host oh write-warning write-error",
        "object",
        lambda call: Equivalent(_printing(call, "object"), is_shown=True),
    ),
    ("set-clipboard scb", "", _always("clip")),
    ("invoke-webrequest iwr invoke-restmethod irm", "uri; outfile infile body headers", _request),
    ("invoke-expression iex", "command", lambda call: Equivalent(["iex", *call.values("command")])),
    ("start-process saps start", "path argumentlist", _start),
    ("set-location sl cd chdir", "path", _on_paths("cd", "--")),
    ("push-location pushd", "path", _on_paths("pushd", "--")),
    ("pop-location popd", "", _always("popd")),
    ("cd..", "", _always("cd", "..")),
    ("get-location gl pwd", "", _always("pwd")),
    ("test-path", "path", _on_paths("test", "-e")),
    ("join-path", "path childpath", _join),
    ("split-path", "path", _split),
    ("new-temporaryfile", "", _always("mktemp")),
    ("format-volume remove-partition", "driveletter; disknumber", _format_disk),
    ("clear-disk", "number", _format_disk),
    ("invoke-sqlcmd", "query", lambda call: Equivalent(["sqlcmd", call.text("database"), call.text("query")])),
    ("remove-azresource", "", _always("az", "delete")),
    ("get-azkeyvaultsecret get-secret", "", _secret("az", "keyvault", "secret", "show")),
)
_CMDLETS = {name: (declared, translate) for aliases, declared, translate in _ROWS for name in aliases.split()}
