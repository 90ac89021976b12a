"""Follows each command's output through pipes, variables and files, to tell whether anybody sees it."""

from __future__ import annotations

import os
from itertools import pairwise

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import (
    AS_TEXT,
    DOWNLOAD,
    FIRST_MARK,
    LAST_MARK,
    UNKNOWN,
    WALKED,
    Command,
    marks_in,
    without_marks,
)
from agnostic_ai.guards.effects import effects_of
from agnostic_ai.guards.files.secrets import secret_kind
from agnostic_ai.guards.rules.exposure import (
    MAX_EXCERPT,
    excerpt_length,
    hides_values,
    is_secret_variable,
    keeps_names,
    lists_environment,
    lists_matching_files,
    picks_harmless_lines,
    printed_secret,
    prints_its_arguments,
    sends_input,
)
from agnostic_ai.guards.rules.written_files import WRITING, WrittenFiles

_PRINT_WORDS = ("echo", "printf", "cat", "diff", "comm", "paste")  # All but the first two print a `<(...)`.
_FILLERS = ("sed", "gsed", "jq")
_IGNORE_INPUT = ("echo", "printf", "continue", "break", "export")  # These often stand in a loop that reads a file.
_WRITES_OUTPUT = (">", ">>", ">|", "&>", "&>>")
_TO_ERRORS = ((">&", "2"), (">", "/dev/stderr"))  # No pipe or substitution takes what goes there.
_SCREENS = ("/dev/std", "/dev/fd/", "/dev/tty")  # What is written to such a path is seen, as the command's output is.


def is_traced_after(command: Command, was_traced: bool) -> bool:
    """Whether a shell prints its commands after this `set`, or when it is started with these flags."""
    for before, word in pairwise(command.words):
        if word == "xtrace":
            return before.startswith("-")
        if word.startswith(("-", "+")) and word[1:].isalpha() and "x" in word:
            return word.startswith("-")
    return was_traced


def writes_settings(command: Command) -> bool:
    """Whether the command writes to an env file, by its name or as `vercel env pull` does."""
    words = command.arguments_and_redirects
    if not any("env" in word for word in words):
        return False
    written = (word for kind, word in effects_of(command) if kind in WRITING)
    return any(word.endswith("pull") for word in words) or any(is_env_file(os.path.basename(word)) for word in written)


def exports_nothing(substituted: list[Command], earlier: list[Command]) -> bool:
    """Whether `export $(...)` would get no words from these commands, and so would print a secret variable."""
    if not any(map(is_secret_variable, os.environ)):  # A hook has the harness's environment.
        return False
    from agnostic_ai.guards.rules.env_reads import prints_nothing

    return prints_nothing(substituted, earlier)


def may_insert_secret(command: Command) -> bool:
    """Most commands cannot, and then `templates.py` is not loaded."""
    if command.name in _FILLERS:
        return bool(command.word_marks)
    if command.name.endswith("awk"):
        return "ENVIRON" in "".join(command.arguments)
    return command.name == "envsubst"


def _reads_file(command: Command) -> bool:
    return any(operator.startswith("<") for operator, _ in command.redirects)


def _starts_at_env_file(command: Command) -> bool:
    first = (*command.sources, command)[0]
    return any(is_env_file(os.path.basename(word)) for word in first.arguments_and_redirects)


def _shows_secret(command: Command) -> bool:
    """Whether a command that seems to hide values would still print one."""
    if keeps_names(command):
        from agnostic_ai.guards.rules.bare_secrets import gets_bare_secret

        if gets_bare_secret(command):
            return True
    if not _starts_at_env_file(command):
        return False
    from agnostic_ai.guards.rules.env_reads import pipe_shows_secret

    return pipe_shows_secret(command)


def _hides_secrets(command: Command) -> bool:
    """Whether the command is the step of a pipe after which no secret of an env file or a variable is left."""
    if not command.stdin_marks:
        return False
    if any(source.name == "printenv" and printed_secret(source) for source in command.sources[:2]):
        from agnostic_ai.guards.rules.variable_masks import masks_variable

        return masks_variable(command)
    if not _starts_at_env_file(command):
        return False
    from agnostic_ai.guards.rules.env_reads import pipe_hides_secrets

    return pipe_hides_secrets(command)


def _takes_secret(readers: list[Command]) -> bool:
    from agnostic_ai.guards.rules.secret_takers import takes_secret

    return takes_secret(readers)


class Flow:
    """A command that may print a file or a token puts its mark into its output. A mark that gets out was seen."""

    def __init__(self) -> None:
        self.sources: dict[str, Command] = {}
        self.is_traced = False  # After `set -x`, the shell prints each command with its words expanded.
        self.has_new_settings = False  # The script has written to an env file.
        self.written = WrittenFiles(self.source)

    def mark(self, command: Command) -> str:
        """A command past the last mark keeps none, and so counts as seen."""
        code = FIRST_MARK + len(self.sources)
        if code > LAST_MARK:
            return ""
        command.is_seen = False
        self.sources[chr(code)] = command
        return chr(code)

    def marks_out(self, command: Command, output: str, readers: list[Command]) -> str:
        """The marks that the command's output carries, given the text that it prints.

        `readers` are the command and, if it is a wrapper such as `npx`, those to which it hands its input on.
        """
        marks = command.stdin_marks
        if command.name in _IGNORE_INPUT:
            marks = ""
        reads_file = _reads_file(command)
        if (
            UNKNOWN in output
            or output.startswith(WALKED)
            or reads_file
            or (DOWNLOAD in output and printed_secret(command))
        ):
            marks += self.mark(command)
        marks += self.written.marks_printed_by(command)
        if self.is_traced or prints_its_arguments(command):
            self.show(command.word_marks)
        if command.name == "tee" and any(word.startswith(_SCREENS) for word in command.arguments):
            self.show(marks)
        if command.name == "set":
            self.is_traced = is_traced_after(command, self.is_traced)
        if lists_matching_files(command):
            # The mark says where the names came from. It is a copy's, since no text of the files is seen.
            return self.mark(Command(command.words, command.cwd))
        if command.name == "cut" and len(command.stdin_marks) == 1 and (listing := self.as_listing(command)):
            return self.mark(listing)
        if (command.stdin_marks or reads_file) and _takes_secret(readers):
            return self.own_mark(command, marks)
        if command.stdin_marks and readers[-1].name == "curl" and self.has_body_with_variables(readers):
            # The variables count as curl's own words. The files that the body was made from are sent away.
            self.show("".join(mark for mark in marks if not self.source(mark).is_implied))
            self.show(self.whole_files_in_words(command))
            return ""
        if hides_values(command) and not _shows_secret(command):
            return ""
        if _hides_secrets(command):
            return ""
        if length := excerpt_length(command):
            return self.marks_in_excerpt(marks, length)
        if command.name in _PRINT_WORDS and command.words[:2] != ["printf", "-v"]:
            return marks + command.word_marks
        if sends_input(command):
            self.show(self.whole_files_in_words(command))
            self.show(marks if reads_file else command.stdin_marks)
        if command.name.endswith("grep") and (dropped := self.dropped_mark(command)):
            return marks.replace(dropped, "")
        if picks_harmless_lines(command) and all(tuple(source.words) != AS_TEXT for source in command.sources):
            rest = "".join(mark for mark in marks if not lists_environment(self.source(mark)))
            if rest != marks and not self.finds_loaded_secret(command):
                return rest
        return marks

    def whole_files_in_words(self, command: Command) -> str:
        """The marks of the files that the command gets as in `"$(cat FILE)"`, and of a whole environment."""
        sources = {mark: self.source(mark) for mark in command.word_marks}
        return "".join(mark for mark, source in sources.items() if source.name == "cat" or lists_environment(source))

    def has_body_with_variables(self, readers: list[Command]) -> bool:
        from agnostic_ai.guards.rules.secret_takers import is_request_with_variables

        return is_request_with_variables(readers[-1], list(map(self.source, readers[0].stdin_marks)))

    def own_mark(self, command: Command, marks: str) -> str:
        """A command that keeps its input to itself may still print another secret, as a database client does."""
        if not printed_secret(command):
            return ""
        return "".join(mark for mark in marks if self.source(mark) is command)

    def marks_read(self, command: Command) -> str:
        """The marks of what the command gets on stdin, from a pipe or from a file."""
        if _reads_file(command):
            return command.stdin_marks + self.mark(command)
        return command.stdin_marks

    def finds_loaded_secret(self, search: Command) -> bool:
        """Whether the search finds a secret in an env file that the call has named, and so may have loaded."""
        paths = (source.path(word) for source in self.sources.values() for word in source.arguments)
        files = {path for path in paths if is_env_file(os.path.basename(path))}
        if not files:
            return False
        from agnostic_ai.guards.rules.searches import finds_secret

        return any(finds_secret(search, file) for file in files)

    def marks_in_excerpt(self, marks: str, length: str) -> str:
        """The marks that a part of their text still carries. `length` is its number of characters, as written."""
        if not marks or not length.isdecimal() or len(length) > 2 or int(length) > MAX_EXCERPT:
            return marks
        from agnostic_ai.guards.rules.excerpts import spares_secrets

        return "".join(mark for mark in marks if not spares_secrets(self.source(mark), int(length)))

    def dropped_mark(self, search: Command) -> str:
        """The mark of a recursive search, if this later one leaves none of the secrets that it found."""
        if not search.stdin_marks:
            return ""
        from agnostic_ai.guards.rules.searches import leaves_out_env_files

        return next((mark for mark in search.stdin_marks if leaves_out_env_files(self.source(mark), search)), "")

    def as_listing(self, cut: Command) -> Command | None:
        """The search that lists the same files, if `cut` keeps only where another search found its lines."""
        search = self.source(cut.stdin_marks)
        if not search.name.endswith("grep") or search.stdin_marks:
            return None
        from agnostic_ai.guards.rules.searches import keeps_only_places

        if not keeps_only_places(search, cut):
            return None
        return Command([search.name, "-l", *search.arguments], search.cwd)

    def source(self, mark: str) -> Command:
        return self.sources.get(mark) or Command([], "")

    def after_redirects(self, command: Command, output: str) -> str:
        """The output that is left for the reader. A file's secret that lands in an ordinary file is out."""
        if command.name == "tee":
            self.written.note_own_writes(command, command.stdin_marks)
        for operator, word in command.redirects:
            if (operator, word) in _TO_ERRORS:
                self.show(output)
            if operator not in _WRITES_OUTPUT or word.startswith(_SCREENS):
                continue
            if word != "/dev/null" and not secret_kind(command.path(word)):
                self.show("".join(mark for mark in marks_in(output) if not printed_secret(self.source(mark))))
            self.written.note_marks(command.path(word), marks_in(output), is_added=operator.endswith(">>"))
            return without_marks(output)
        return output

    def show(self, text: str) -> None:
        for mark in marks_in(text):
            self.source(mark).is_seen = True
