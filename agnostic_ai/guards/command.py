"""One simple command, with its words expanded."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Private-use characters stand for text that only running the command would give.
UNKNOWN = "\ue000"
NOT_EMPTY = UNKNOWN + "x"  # The text is not known, but it is sure to have a character.
DOWNLOAD = "\ue001"  # The text came from the network.
SOME = "\ue002"  # `find` or the like picked this name from a folder.
WALKED = "\ue003"  # A list of files that `find` printed starts with this.
# A mark travels with a command's output through pipes and variables. Its offset is the command's position.
FIRST_MARK, LAST_MARK = 0xF0000, 0xFFFFD

# In PowerShell, this step turns items into plain text: lines into one text, which a search prints whole, and
# files into their names. No rule follows the lines through a `cat` with a flag.
AS_TEXT = ("cat", "-u")

MISSING_FOLDER = "missing"  # A copy needs this folder, and nothing makes it.
NEW_FOLDER = "new"  # An earlier `mkdir` makes it.
POSSIBLE_FOLDER = "possible"  # An earlier program may have made it.

CONTAINER_TOOLS = ("docker", "podman", "nerdctl", "docker-compose", "podman-compose")
EXEC_TOOLS = (*CONTAINER_TOOLS, "kubectl", "oc")  # With `exec`, these run a command in a container.
# These give all that follows their verb to a shell elsewhere. Each has that verb, and the flags that take a value.
CARRYING_VERBS = {
    "adb": ("shell", ""),
    "ddev": ("exec", "d s u dir service user"),
    "devcontainer": ("exec", "workspace-folder config container-id id-label remote-env"),
    "heroku": ("run", "a e r s app env remote size type"),
}
DATABASE_CLIENTS = names(
    "psql pgcli mysql mariadb mycli sqlite3 duckdb sqlcmd cqlsh clickhouse-client clickhouse cockroach snowsql sqlplus"
    " usql bq turso wrangler supabase prisma pg:psql dbshell mongo mongosh redis-cli valkey-cli"
)
DELETING_VERBS = names("delete destroy drop purge wipe nuke terminate truncate")
MAY_DELETE = DELETING_VERBS | {"reset", "remove"}  # The last two delete a store only beside certain words.
MAKE = ("make", "gmake")
TASK = ("task", "go-task")
PACKAGE_RUNNERS = ("npm", "pnpm", "yarn", "bun", "turbo")  # These run the scripts of `package.json`.
TRACING_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")  # These print each command if started with `-x`.
_GNU_NAMES = ("grm", "gcp", "gmv", "gcat", "gdd", "gfind", "gxargs", "gtimeout", "ggrep", "gtar", "ghead", "gtail")
_VERSIONED = ("python", "pypy", "perl", "ruby", "php")


class Command:
    def __init__(self, words: Sequence[str], cwd: str, stdin: str = "", redirects: Sequence[tuple[str, str]] = ()):
        self.words = _with_plain_git([_plain(word) for word in words])
        self.marked_words = words  # These still have the marks of the outputs that they came from.
        self.name = program_name(self.words[0]) if self.words else ""
        self.arguments = self.words[1:]
        self.written = self.words  # In PowerShell and cmd, `words` is the POSIX command that does the same.
        self.cwd = cwd
        self.stdin = without_marks(stdin)
        self.redirects = [(operator, without_marks(word)) for operator, word in redirects]
        self.word_marks = marks_in("".join(words))
        self.stdin_marks = marks_in(stdin)
        self.variables: dict[str, str] = {}  # These are exported, or assigned before the command.
        self.sources: list[Command] = []  # Its input or its words came from these, in the order of the pipe.
        self.beside: list[Command] = []  # These stand before it in a pipe, and so run at the same time.
        self.awaited: Command | None = None  # It runs only if this command has succeeded, as after `&&`.
        self.is_seen = True  # What it prints reaches the model, or leaves the machine.
        self.is_traced = False  # The shell prints it before it runs it, as after `set -x`.
        self.finds_new_settings = False  # An earlier command may have added lines to an env file.
        self.destination = ""  # It copies to a place that the disk lacks, and this is one of the three kinds above.
        self.is_repeated = False  # It runs once for each file that its glob or list names, with the same other words.
        self.is_remote = False  # It runs on another machine or in a container.
        self.is_wrapper = False  # It only starts one other command on this machine, as `sudo` does.
        self.is_implied = False  # The script does not name it; it stands for the use of a variable.

    def __str__(self) -> str:
        return shown(" ".join(self.written))

    @property
    def arguments_and_redirects(self) -> list[str]:
        """Each word that may name a file."""
        return [*self.arguments, *(word for _, word in self.redirects)]

    @property
    def unwrapped_sources(self) -> list[Command]:
        """The sources, less the wrappers around the first. A wrapper around a filter stays, as a step not known."""
        return [source for source in self.sources if not source.is_wrapper or source.sources]

    def needs_success_of(self, earlier: Command) -> bool:
        awaited = self.awaited
        while awaited is not None and awaited is not earlier:
            awaited = awaited.awaited
        return awaited is earlier

    def path(self, word: str) -> str:
        """The word as an absolute path. It starts with UNKNOWN if the folder that it is in cannot be told."""
        word = _plain(word)
        if word.startswith((UNKNOWN, DOWNLOAD)):
            return word
        if os.name == "nt" and word.startswith("/"):
            return self._path_on_windows(word)
        return os.path.normpath(os.path.join(self.cwd, word))

    def _path_on_windows(self, word: str) -> str:
        """The word starts with a slash. It gets a drive even if the working folder is not known."""
        from agnostic_ai.guards.files.windows import from_git_bash

        if word.startswith("/dev/"):
            return word
        if not self.is_remote:
            word = from_git_bash(word)
        return os.path.abspath(os.path.join(self.cwd, word))


class CommandOptions:
    """Arguments read as getopt does: `-rf`, `-r -f`, `--force`, `--key=value`, in any order, until `--`."""

    def __init__(self, arguments: Sequence[str], valued: str = "", stop_at_operand: bool = False) -> None:
        """`valued` lists the flags that take a value, without their dashes."""
        self.flags: list[tuple[str, str]] = []
        self.operands: list[str] = []
        self.after_dashes: list[str] = []
        self._valued = valued.split()
        self._read(arguments, stop_at_operand)

    def read_past(self, count: int) -> None:
        """Drop the first operands, which name a subcommand such as `run`, and add the flags that follow them."""
        rest, self.operands = self.operands[count:], []
        self._read(rest, stop_at_operand=True)

    def _read(self, arguments: Sequence[str], stop_at_operand: bool) -> None:
        words = iter(arguments)
        for word in words:
            if word == "--":
                self.after_dashes = list(words)
                self.operands += self.after_dashes
            elif word.startswith("--"):
                self._read_long(word, words)
            elif word.startswith("-") and word != "-":
                self._read_letters(word, words)
            else:
                self.operands.append(word)
                if stop_at_operand:
                    self.operands += words

    def _read_long(self, word: str, rest: Iterator[str]) -> None:
        name, equals, value = word[2:].partition("=")
        if name in self._valued and not equals:
            value = next(rest, "")
        self.flags.append((name, value))

    def _read_letters(self, word: str, rest: Iterator[str]) -> None:
        for end, letter in enumerate(word[1:], 2):
            if letter in self._valued:
                self.flags.append((letter, word[end:] or next(rest, "")))
                return
            self.flags.append((letter, ""))

    def values(self, names: str) -> list[str]:
        """The value of each flag with one of these names. A long name may be cut short, as in `--recur`."""
        wanted = names.split()
        return [
            value
            for flag, value in self.flags
            if flag in wanted or (len(flag) > 1 and any(name.startswith(flag) for name in wanted))
        ]

    def has(self, names: str) -> bool:
        return bool(self.values(names))

    def has_exactly(self, names: str) -> bool:
        return any(flag in names.split() for flag, _ in self.flags)

    def last(self, names: str) -> str:
        return "".join(self.values(names)[-1:])

    @property
    def before_dashes(self) -> list[str]:
        return self.operands[: len(self.operands) - len(self.after_dashes)]

    @property
    def first_operand(self) -> str:
        return "".join(self.operands[:1])


def marks_in(text: str) -> str:
    if text.isascii():
        return ""
    return "".join(dict.fromkeys(char for char in text if FIRST_MARK <= ord(char) <= LAST_MARK))


def without_marks(text: str) -> str:
    for mark in marks_in(text):
        text = text.replace(mark, "")
    return text


def without_surrogates(text: str) -> str:
    """JSON and `$'...'` can hold half of a character, which no file's name has and no system call takes."""
    return text.encode(errors="replace").decode()


def _plain(word: str) -> str:
    return without_marks(word).replace(WALKED, "").replace("\0", "")


def _with_plain_git(words: list[str]) -> list[str]:
    """`git-reset` is `git reset`."""
    if words and (name := program_name(words[0])).startswith("git-"):
        return ["git", name.removeprefix("git-"), *words[1:]]
    return words


def program_name(word: str) -> str:
    """`/usr/bin/python3.12` is `python`, and `prisma@latest` is `prisma`."""
    file = word.replace("\\", "/").rpartition("/")[2].lower()
    name = file.partition("@")[0].removesuffix(".exe").removesuffix(".cmd")
    if name in _GNU_NAMES:
        return name[1:]
    plain = name.rstrip("0123456789.")
    return plain if plain in _VERSIONED else name


def is_known(text: str) -> bool:
    return UNKNOWN not in text and DOWNLOAD not in text


def is_within(path: str, folder: str) -> bool:
    """Both paths are absolute and normal. This is many times as fast as `pathlib`, which counts in a loop."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def names_host(path: str) -> bool:
    """Whether the path lies on another machine or in a bucket, as `host:folder` does. A drive's letter is no host."""
    return ":" in path[2:]


def shown(text: str) -> str:
    return text.replace(UNKNOWN, "...").replace(DOWNLOAD, "...").replace(SOME, "*")


def position_of(words: Sequence[str], wanted: Iterable[str]) -> int:
    """The position of the first word that is one of the wanted, or else the number of words."""
    choices = set(wanted)
    return next((index for index, word in enumerate(words) if word in choices), len(words))


def words_after(word: str, words: list[str]) -> list[str]:
    """There are none if the word is missing."""
    return words[position_of(words, [word]) + 1 :]
