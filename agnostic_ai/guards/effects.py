"""Which files a command reads, writes and deletes, by what is known of the common programs."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import pairwise

from agnostic_ai.guards.command import Command, CommandOptions, names
from agnostic_ai.guards.secrets import is_env_file, secret_kind

READ, READ_TREE = "read", "read-tree"
WRITE, APPEND, DELETE, DELETE_TREE, MOVE = "write", "append", "delete", "delete-tree", "move"

Effect = tuple[str, str]  # one of the above, and the word that names the file

_READERS = names(
    "cat tac nl head tail less more most bat batcat view vi vim nvim nano emacs strings xxd od hexdump hd base64 base32"
    " cut paste sort uniq rev fold fmt pr column expand comm join diff sdiff colordiff delta iconv zcat zless"
    " source . type get-content gc xclip select-string sls findstr"
)
# The first operand of these is a pattern or a program, unless a flag gives it: those flags, then others with a value.
_SEARCH_FLAGS = "A B C m g t T include exclude exclude-dir glob iglob type type-not ignore max-count context"
_SHOW_NO_LINES = names("q l c quiet count files files-with-matches files-without-match")
_FILTERS = {
    **dict.fromkeys(names("grep egrep fgrep zgrep rg ag ack"), ("e f regexp file", _SEARCH_FLAGS)),
    **dict.fromkeys(names("awk gawk mawk"), ("f", "F v")),
    **dict.fromkeys(names("jq yq"), ("f from-file", "indent")),
    **dict.fromkeys(names("sed gsed"), ("e f expression file", "")),
    **dict.fromkeys(names("perl ruby"), ("e E", "I M")),
}
_COPIERS = {
    "cp": "t S target-directory",
    "mv": "t S target-directory",
    "install": "t m o g target-directory mode owner group",
    "ln": "t target-directory",
    "scp": "i F o P J l c S",
    "rsync": "e f rsh exclude include filter exclude-from",
}
_TREE_DELETERS = names("rimraf trash trash-put trash-cli del-cli premove")
_CLOUD_TOOLS = names("aws gsutil gcloud rclone gh")


def effects_of(command: Command) -> Iterator[Effect]:
    for operator, word in command.redirects:
        if operator == "<" and command.name == "wc":
            continue
        if not (operator.endswith("&") and (word.isdigit() or word == "-")):
            yield READ if operator.startswith("<") else APPEND if operator.endswith(">>") else WRITE, word
    name, arguments = command.name, command.arguments
    if name in _READERS:
        yield from _each(READ, CommandOptions(arguments, "x exclude" if name == "diff" else "").operands)
    elif name in ("gzip", "bzip2", "xz") and CommandOptions(arguments).has("c stdout"):
        yield from _each(READ, CommandOptions(arguments).operands)
    elif command.words[1:3] == ["-m", "json.tool"]:
        yield from _each(READ, CommandOptions(arguments[2:], "indent").operands[:1])
    elif name in _FILTERS:
        yield from _filter(command)
    elif name in _COPIERS:
        yield from _copy(command)
    elif name in ("rd", "rmdir", "del") and "/s" in map(str.lower, arguments):
        yield from _each(DELETE_TREE, [word for word in arguments if word.lower() not in ("/s", "/q", "/f")])
    elif name in _CLOUD_TOOLS:
        yield from _upload(command)
    elif name == "dotenv" and (options := CommandOptions(arguments, "f file")).operands[:1] in (["list"], ["get"]):
        yield from _each(READ, options.values("f file") or [".env"])
    elif name == "ddrescue":
        yield from _each(WRITE, CommandOptions(arguments, "b c r i o s").operands[1:2])
    elif name in ("rm", "unlink", "remove-item", *_TREE_DELETERS):
        options = CommandOptions(arguments)
        is_recursive = options.has("r R recursive") or name in _TREE_DELETERS
        yield from _each(DELETE_TREE if is_recursive else DELETE, options.operands)
    elif name in ("tee", "sponge", "truncate", "shred"):
        options = CommandOptions(arguments, "s n size iterations")
        yield from _each(APPEND if options.has("a append") else WRITE, options.operands)
    elif name == "dd":
        yield from ((READ if word[0] == "i" else WRITE, word[3:]) for word in arguments if word[:3] in ("if=", "of="))
    elif name in ("tar", "zip", "7z"):
        yield from _archive(command)
    elif name in ("curl", "wget"):
        yield from _transfer(command)
    elif name == "openssl" and "-in" in arguments[:-1]:
        prints_input = arguments[0] in ("rsa", "ec", "pkey", "pkcs8", "pkcs12", "base64", "enc")
        if prints_input and not {"-pubout", "-out", "-check", "-modulus"} & set(arguments):
            yield READ, arguments[arguments.index("-in") + 1]


def _each(effect: str, words: list[str]) -> Iterator[Effect]:
    return ((effect, word) for word in words)


def _filter(command: Command) -> Iterator[Effect]:
    gives_program, valued = _FILTERS[command.name]
    arguments = [word for before, word in pairwise(command.words) if word or before != "-i"]  # BSD's `sed -i ''`
    is_search = valued == _SEARCH_FLAGS
    while (at := next((i for i, word in enumerate(arguments) if word in ("--arg", "--argjson")), None)) is not None:
        del arguments[at : at + 3]  # a name and its value
    # The suffix of `-i.before` holds no flags.
    options = CommandOptions(
        [word.partition(".")[0] if word[:3] == "-i." else word for word in arguments], f"{gives_program} {valued}"
    )
    files = options.operands[not options.has(gives_program) :]
    if command.name in ("perl", "ruby") and not options.has("n p"):
        return
    if is_search and any(flag in _SHOW_NO_LINES for flag, _ in options.flags):
        return
    if is_search:
        yield from _each(READ_TREE, files)
        yield from _each(READ, [glob for glob in options.values("g glob include") if not glob.startswith("!")])
    else:
        yield from _each(WRITE if options.has("i in-place inplace") else READ, files)


def _copy(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments, _COPIERS[command.name])
    operands = options.operands + (options.values("t target-directory") if command.name != "rsync" else [])
    if len(operands) < 2:
        return
    *sources, destination = operands
    is_folder = os.path.isdir(command.path(destination))
    for source in sources:
        copy = os.path.join(destination, os.path.basename(source)) if is_folder else destination
        if command.name == "mv":
            yield MOVE, source
        if not _stays_guarded(source, copy, command):
            yield READ_TREE, source
        yield WRITE, copy
    is_remote = ":" in destination[2:]
    if any(flag.startswith("delete") for flag, _ in options.flags) and not (is_remote or options.has("n dry-run")):
        yield DELETE_TREE, destination


def _stays_guarded(source: str, copy: str, command: Command) -> bool:
    """A backup of an env file, or a secret that moves, shows nothing if it stays near under a guarded name."""
    path = command.path(copy)
    is_here = path.startswith((command.cwd + os.sep, os.path.dirname(command.path(source)) + os.sep))
    if command.name == "cp":
        return is_here and all(is_env_file(os.path.basename(name)) for name in (source, copy))
    return is_here and command.name in ("mv", "ln") and bool(secret_kind(path))


def _archive(command: Command) -> Iterator[Effect]:
    arguments = command.arguments
    if command.name == "tar":
        dashed = [word if index or word.startswith("-") else f"-{word}" for index, word in enumerate(arguments)]
        options = CommandOptions(dashed, "f C X T file directory exclude")
        if options.has("c r u create append"):
            folder = "".join(options.values("C directory")[-1:])
            yield from _each(READ_TREE, [os.path.join(folder, word) for word in options.operands])
    else:
        included = arguments[: arguments.index("-x")] if "-x" in arguments else arguments
        yield from _each(READ_TREE, CommandOptions(included).operands[1:])


def _upload(command: Command) -> Iterator[Effect]:
    words = CommandOptions(command.arguments, "d desc exclude include profile region").operands
    if words[:2] == ["gist", "create"]:
        yield from _each(READ, words[2:])
    elif verb := next((word for word in words[:2] if word in ("cp", "mv", "sync", "copy", "copyto", "rsync")), ""):
        yield from _each(READ_TREE, [word for word in words[words.index(verb) + 1 : -1] if ":" not in word[2:]])


def _transfer(command: Command) -> Iterator[Effect]:
    sends = "d F data data-binary data-urlencode form json"
    uploads, saves = ("T upload-file", "o output") if command.name == "curl" else ("post-file", "O output-document")
    options = CommandOptions(command.arguments, f"{sends} {uploads} {saves} H X u A")
    yield from _each(READ, options.values(uploads))
    yield from _each(READ, [value.partition("@")[2].partition(";")[0] for value in options.values(sends)])
    yield from _each(WRITE, options.values(saves))
