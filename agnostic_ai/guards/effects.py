"""Which files a command reads, writes and deletes, by what is known of the common programs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from itertools import pairwise

from agnostic_ai.guards.command import Command, CommandOptions, names, names_host, position_of

READ, READ_TREE = "read", "read-tree"  # The command prints the file, or all that is beneath the folder.
COPY = "copy"  # It copies, packs or sends the file or folder to where no guard looks.
SERVE = "serve"  # It offers the files of the folder to the network.
STAGE = "stage"  # It adds an env file with secrets to git.
SAVE, TEST = "save", "test"  # It makes a copy that stays guarded, or tests whether the file exists.
WRITE, APPEND, REPLACE = "write", "append", "replace"  # A write keeps part of the content, and a replacement none.
DELETE, DELETE_TREE, MOVE = "delete", "delete-tree", "move"

Effect = tuple[str, str]  # This is one of the kinds above, and the word that names the file.

_READERS = names(
    "cat tac nl head tail less more most bat batcat view vi vim nvim nano emacs strings xxd od hexdump hd base64 base32"
    " cut paste uniq rev fold fmt pr column expand comm join diff sdiff colordiff delta iconv zcat zless"
    " type xclip findstr"
)
# These flags take a value.
READER_VALUED = {
    "cut": "b c d f delimiter fields",
    "diff": "x exclude",
    **dict.fromkeys(("head", "tail"), "c n bytes lines"),
}
SEARCHES = names("grep egrep fgrep zgrep rg ag ack")
# Each of these flags of a search takes a value. Some of ripgrep's mean something else to grep.
_SEARCH_VALUED = (
    "e f A B C m regexp file after-context before-context context max-count include exclude exclude-dir exclude-from"
    " d D directories devices binary-files label"
)
_RIPGREP_VALUED = "g t T j M glob iglob type type-not ignore ignore-dir max-depth max-columns threads sort color"
# The first operand of these is a program, unless a flag gives it. Each has those flags, and then the other flags that
# take a value.
_FILTERS = {
    **dict.fromkeys(names("awk gawk mawk"), ("f", "F v")),
    **dict.fromkeys(names("jq yq"), ("f from-file", "indent")),
    **dict.fromkeys(names("sed gsed"), ("e f expression file", "")),
    **dict.fromkeys(names("perl ruby"), ("e E", "I M")),
}
_EMPTYING_SCRIPTS = ("d", "1,$d", "s/.*//", "s/.*//g")
COPIERS = {
    "cp": "t S target-directory",
    "mv": "t S target-directory",
    "install": "t m o g target-directory mode owner group",
    "ln": "t target-directory",
    "scp": "i F o P J l c S",
    "rsync": "e f rsh exclude include filter exclude-from",
}
_TREE_DELETERS = names("rimraf trash trash-put trash-cli del-cli premove")
_ARCHIVE_ENDINGS = ("-", ".tar", "gz", ".bz2", "xz", ".zst", ".zip")
_CLOUD_TOOLS = names("aws gsutil gcloud rclone gh")
_GENERATOR_WORDS = names("--overwrite --force --clear venv prebuild pull")  # Each call in `generators.py` has one.


def effects_of(command: Command) -> Iterator[Effect]:
    for operator, word in command.redirects:
        if operator.endswith("&") and (word.isdigit() or word == "-"):
            continue  # The word is another descriptor.
        if operator.startswith("<"):
            yield READ, word
        else:
            yield APPEND if operator.endswith(">>") else REPLACE, word
    if reader := _PROGRAMS.get(command.name):
        yield from reader(command)
    if not _GENERATOR_WORDS.isdisjoint(command.arguments) and not command.is_remote:
        from agnostic_ai.guards.generators import emptied_folders, replaced_files

        yield from _each(DELETE_TREE, emptied_folders(command))
        yield from _each(REPLACE, replaced_files(command))


def read_paths(command: Command) -> list[str]:
    return [command.path(word) for kind, word in effects_of(command) if kind in (READ, READ_TREE)]


def has_known_effects(command: Command) -> bool:
    return command.name in _PROGRAMS


def _each(effect: str, words: list[str]) -> Iterator[Effect]:
    return ((effect, word) for word in words)


def _read(command: Command) -> Iterator[Effect]:
    return _each(READ, CommandOptions(command.arguments, READER_VALUED.get(command.name, "")).operands)


def _sort(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments, "k o t S T key output")
    yield from _each(READ, options.operands)
    yield from _each(REPLACE, options.values("o output"))


def _unpack(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments)
    if options.has("c stdout"):
        yield from _each(READ, options.operands)


def _python(command: Command) -> Iterator[Effect]:
    if command.arguments[:2] == ["-m", "json.tool"]:
        yield from _each(READ, CommandOptions(command.arguments[2:], "indent").operands[:1])
    if command.arguments[:2] == ["-m", "http.server"]:
        options = CommandOptions(command.arguments[2:], "b d bind directory")
        if not options.last("b bind").startswith(("127.", "localhost", "::1")):
            yield SERVE, options.last("d directory") or "."


def _dotenv(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments, "f file")
    if options.first_operand in ("list", "get"):
        yield from _each(READ, options.values("f file") or [".env"])


def _openssl(command: Command) -> Iterator[Effect]:
    arguments = command.arguments
    if "-in" not in arguments[:-1] or arguments[0] not in ("rsa", "ec", "pkey", "pkcs8", "pkcs12", "base64", "enc"):
        return
    if {"-pubout", "-out", "-check", "-modulus"}.isdisjoint(arguments):
        yield READ, arguments[arguments.index("-in") + 1]


def _source(command: Command) -> Iterator[Effect]:
    if command.is_traced:  # The trace prints each assignment in the file.
        yield from _each(READ, command.arguments[:1])


def _test(command: Command) -> Iterator[Effect]:
    return ((TEST, word) for flag, word in pairwise(command.arguments) if flag in ("-e", "-f", "-s"))


def _remove(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments)
    is_recursive = options.has("r R recursive") or command.name in _TREE_DELETERS
    return _each(DELETE_TREE if is_recursive else DELETE, options.operands)


def _fill(command: Command) -> Iterator[Effect]:
    options = CommandOptions(command.arguments, "s n size iterations")
    if command.name == "shred":
        yield from _each(DELETE, options.operands)
    yield from _each(APPEND if options.has("a append") else REPLACE, options.operands)


def _dd(command: Command) -> Iterator[Effect]:
    for word in command.arguments:
        if word.startswith("if="):
            yield COPY, word.removeprefix("if=")
        elif word.startswith("of="):
            yield REPLACE, word.removeprefix("of=")


def _ddrescue(command: Command) -> Iterator[Effect]:
    return _each(REPLACE, CommandOptions(command.arguments, "b c r i o s").operands[1:2])


def search_options(search: Command) -> CommandOptions:
    """The options of `grep` and its like. The pattern is the first operand, unless a flag gives it."""
    if search.name.endswith("grep"):
        return CommandOptions(search.arguments, _SEARCH_VALUED)
    return CommandOptions(search.arguments, f"{_SEARCH_VALUED} {_RIPGREP_VALUED}")


def searched_paths(options: CommandOptions) -> list[str]:
    if options.has("e f regexp file"):
        return options.operands
    return options.operands[1:]


def _search(command: Command) -> Iterator[Effect]:
    options = search_options(command)
    files = searched_paths(options)
    yield from _each(READ_TREE, files)
    if _meets_env_files(command, options):
        from agnostic_ai.guards.rules.searches import env_files_hit

        for folder in files or ["."]:
            yield from _each(READ, list(env_files_hit(command, folder)))
    yield from _each(READ, [glob for glob in options.values("g glob iglob include") if not glob.startswith("!")])


def _meets_env_files(search: Command, options: CommandOptions) -> bool:
    """Unlike grep, the other searches leave out hidden and ignored files, until they are told not to."""
    if search.name.endswith("grep"):
        return options.has("r R recursive")
    if search.name != "rg" or options.has_exactly("t type"):
        return False
    if not all(glob.startswith("!") for glob in options.values("g glob iglob")):
        return False
    freedoms = len(options.values("u unrestricted"))
    reads_ignored = freedoms > 0 or options.has_exactly("no-ignore no-ignore-vcs")
    return reads_ignored and (freedoms > 1 or options.has_exactly("hidden ."))


def _filter(command: Command) -> Iterator[Effect]:
    gives_program, valued = _FILTERS[command.name]
    options = CommandOptions(filter_arguments(command), f"{gives_program} {valued}")
    files = options.operands
    if not options.has(gives_program):
        files = files[1:]
    if command.name in ("perl", "ruby") and not options.has("n p"):
        return
    if not options.has("i in-place inplace"):
        yield from _each(READ, files)
    elif _keeps_only_printed_lines(command, options):
        yield from _each(REPLACE, files)
    else:
        yield from _each(WRITE, files)


def _keeps_only_printed_lines(command: Command, options: CommandOptions) -> bool:
    """In place, `sed -n` and `sed /x/!d` drop all but a few lines, and `perl -n` with no `print` empties the file."""
    if any(word.startswith(("-i.", "--in-place=")) for word in command.arguments):  # A backup is kept.
        return False
    if command.name in ("perl", "ruby"):
        code = "".join(options.values("e E"))
        return not options.has("p") and not any(word in code for word in ("print", "say", "puts"))
    if not command.name.endswith("sed"):
        return False
    script = options.last("e expression") or options.first_operand
    return options.has("n quiet silent") or script in _EMPTYING_SCRIPTS or script.endswith("/!d")


def filter_arguments(command: Command) -> list[str]:
    """The arguments without those that getopt would misread."""
    arguments = []
    words = iter(pairwise(command.words))
    for before, word in words:
        if word in ("--arg", "--argjson"):  # A name and its value follow.
            next(words, None)
            next(words, None)
        elif word.startswith("-i."):  # The suffix of `-i.before` holds no flags.
            arguments.append("-i")
        elif word or before != "-i":  # BSD's `sed -i ''` has an empty suffix.
            arguments.append(word)
    return arguments


def copy_options(command: Command) -> CommandOptions:
    """The destination is the last operand, even if a flag gives it."""
    options = CommandOptions(command.arguments, COPIERS[command.name])
    if command.name != "rsync":
        options.operands += options.values("t target-directory")
    return options


def _copy(command: Command) -> Iterator[Effect]:
    options = copy_options(command)
    operands = options.operands
    if len(operands) < 2:
        return
    *sources, destination = operands
    spares = options.has("n no-clobber ignore-existing b backup")
    for source in sources:
        if command.name == "mv":
            yield DELETE_TREE if destination == "/dev/null" else MOVE, source
        yield from _copy_one(command, source, destination, spares)
    if any(flag.startswith("delete") for flag, _ in options.flags) and not options.has("n dry-run"):
        yield from _each(DELETE_TREE, _mirrors(command, sources, destination))


def _mirrors(command: Command, sources: list[str], destination: str) -> list[str]:
    """The folders that rsync makes equal to their sources. A folder named with no slash at its end keeps its name."""
    if not all(os.path.isdir(command.path(word)) for word in (*sources, destination)):
        return [destination]
    return [os.path.join(destination, os.path.basename(source)) for source in sources]


def _copy_one(command: Command, source: str, destination: str, spares: bool) -> Iterator[Effect]:
    """`spares` says that a flag keeps the files that are there."""
    from agnostic_ai.guards.files.copies import arrivals, is_backup_of, replaced_beneath, stays_guarded

    copies = arrivals(command, source, destination)
    is_guarded = all(stays_guarded(source, copy, command) for _, copy in copies)
    yield SAVE if is_guarded else COPY, source
    for original, copy in copies:
        if spares or is_backup_of(source, copy):
            yield WRITE, copy
        elif os.path.isdir(command.path(copy)):
            yield WRITE, copy
            if command.name in ("cp", "rsync") and not CommandOptions(command.arguments).has("u update dry-run"):
                yield from _each(REPLACE, list(replaced_beneath(command, original, copy)))
        else:
            yield REPLACE, copy


def tar_options(command: Command) -> CommandOptions:
    """The first word holds flags even without a dash."""
    arguments = list(command.arguments)
    if arguments and not arguments[0].startswith("-"):
        arguments[0] = f"-{arguments[0]}"
    return CommandOptions(arguments, "f C X T file directory exclude strip-components")


def _tar(command: Command) -> Iterator[Effect]:
    options = tar_options(command)
    if options.has("c r u create append"):
        yield from _each(COPY, [os.path.join(options.last("C directory"), word) for word in options.operands])
    archive = options.last("f file")
    if options.has("c create") and not archive.endswith(_ARCHIVE_ENDINGS):  # In `tar czf *.py`, a source comes first.
        yield REPLACE, archive
    if options.has("x extract get"):
        from agnostic_ai.guards.files.archives import overwritten_by_tar

        yield from _each(REPLACE, overwritten_by_tar(command))


def _unzip(command: Command) -> Iterator[Effect]:
    from agnostic_ai.guards.files.archives import overwritten_by_unzip

    return _each(REPLACE, overwritten_by_unzip(command))


def zip_options(command: Command) -> CommandOptions:
    """The archive is the first operand. The patterns after `-x` are no operands."""
    return CommandOptions(command.arguments[: position_of(command.arguments, ["-x"])])


def _zip(command: Command) -> Iterator[Effect]:
    return _each(COPY, zip_options(command).operands[1:])


def _upload(command: Command) -> Iterator[Effect]:
    words = CommandOptions(command.arguments, "d desc exclude include profile region").operands
    if words[:2] == ["gist", "create"]:
        yield from _each(COPY, words[2:])
    elif (verb := position_of(words, ("cp", "mv", "sync", "copy", "copyto", "rsync"))) < 2:
        yield from _each(COPY, [word for word in words[verb + 1 : -1] if not names_host(word)])


def _transfer(command: Command) -> Iterator[Effect]:
    sends = "d F data data-binary data-urlencode form json"
    uploads, saves = "post-file", "O output-document"
    if command.name == "curl":
        uploads, saves = "T upload-file", "o output"
    options = CommandOptions(command.arguments, f"{sends} {uploads} {saves} H X u A")
    yield from _each(COPY, options.values(uploads))
    yield from _each(COPY, [value.partition("@")[2].partition(";")[0] for value in options.values(sends)])
    yield from _each(REPLACE, options.values(saves))


_PROGRAMS: dict[str, Callable[[Command], Iterator[Effect]]] = {
    **dict.fromkeys(_READERS, _read),
    **dict.fromkeys(SEARCHES, _search),
    **dict.fromkeys(_FILTERS, _filter),
    **dict.fromkeys(COPIERS, _copy),
    **dict.fromkeys(_CLOUD_TOOLS, _upload),
    **dict.fromkeys(("rm", "unlink", *_TREE_DELETERS), _remove),
    **dict.fromkeys(("tee", "sponge", "truncate", "shred"), _fill),
    **dict.fromkeys(("gzip", "bzip2", "xz"), _unpack),
    **dict.fromkeys(("zip", "7z"), _zip),
    **dict.fromkeys(("curl", "wget"), _transfer),
    **dict.fromkeys(("test", "["), _test),
    **dict.fromkeys(("source", "."), _source),
    "sort": _sort,
    "python": _python,
    "dotenv": _dotenv,
    "openssl": _openssl,
    "dd": _dd,
    "ddrescue": _ddrescue,
    "tar": _tar,
    "unzip": _unzip,
}
