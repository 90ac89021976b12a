"""What a script has written to files so far. The disk lacks it, but a later command may run or print it."""

from __future__ import annotations

from collections.abc import Callable

from agnostic_ai.guards.command import DOWNLOAD, UNKNOWN, Command, CommandOptions, without_marks
from agnostic_ai.guards.effects import APPEND, REPLACE, WRITE, effects_of, read_paths
from agnostic_ai.guards.rules.exposure import picks_harmless_lines, printed_secret, sends_input

WRITING = (WRITE, APPEND, REPLACE)


class WrittenFiles:
    def __init__(self, source: Callable[[str], Command]) -> None:
        self.source = source  # This gives the command that a mark stands for.
        self.texts: dict[str, str] = {}
        self.marks: dict[str, str] = {}  # These are the marks of the variables and tokens in each file.

    def note_text(self, command: Command, output: str) -> None:
        files = [word for operator, word in command.redirects if operator in (">", ">>")]
        if command.name == "tee":
            files += CommandOptions(command.arguments).operands
        text = without_marks(output)
        if text.strip(UNKNOWN) and DOWNLOAD not in text:
            self.texts.update({command.path(file): text for file in files if not file.startswith("/dev/")})

    def text_named_by(self, command: Command) -> str:
        if not self.texts:
            return ""
        words = [*command.words, *(word for operator, word in command.redirects if operator == "<")]
        return next((self.texts[path] for path in map(command.path, words) if path in self.texts), "")

    def note_marks(self, path: str, marks: str, is_added: bool) -> None:
        secrets = "".join(mark for mark in marks if printed_secret(self.source(mark)))
        earlier = self.marks.pop(path, "")
        if is_added:
            secrets = earlier + secrets
        if secrets and path != "/dev/null":
            self.marks[path] = secrets

    def note_own_writes(self, command: Command, marks: str) -> bool:
        """Put the marks into the files that the program itself writes, as `tee` and `sed -i` do. False with none."""
        effects = effects_of(Command(command.words, command.cwd))
        paths = [command.path(word) for kind, word in effects if kind in WRITING]
        for path in paths:
            self.note_marks(path, marks, is_added=True)
        return bool(paths)

    def marks_printed_by(self, command: Command) -> str:
        if not self.marks or sends_input(command) or picks_harmless_lines(command):
            return ""
        return "".join(self.marks.get(path, "") for path in read_paths(command))
