"""What an `@path` import is. Render, import and doctor all ask here."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agnostic_ai.formats.markdown.prose import outside_code

_CODE_SPAN = r"(?P<ticks>`+).*?(?P=ticks)"
_ALONE = r"^@(?P<alone>\S*\.\w+)(?=\s*$)"
# In a sentence, `@pytest.fixture` and `@scope/package` are no imports, so there a path must look like a file's.
_FILE = r"(?:[\w.~-]*/)+[\w.-]*\.\w+|[\w.-]+\.(?:md|mdc|mdx|txt|rst|json|ya?ml|toml)|README"
_IN_SENTENCE = rf"(?<!\S)@(?P<in_sentence>{_FILE})(?![\w/-]|\.\w)"
_IN_BOLD = rf"(?<=\*\*)@(?P<in_bold>{_FILE})(?=\*\*)"
_IMPORT = f"{_CODE_SPAN}|{_ALONE}|{_IN_SENTENCE}|{_IN_BOLD}"


class Import(NamedTuple):
    path: str  # The path is as written, in its normal form.
    line: int  # The first line is 0.
    start: int  # The columns include the `@`.
    end: int
    is_alone: bool  # Nothing else stands on the line.
    is_bold: bool  # Only a harness that parses the Markdown, as Claude does, follows such an import.

    def seen_from(self, importer: str) -> str:
        """The path from the project root, given the file that holds the import."""
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), self.path))


def imports_in(text: str) -> Iterator[Import]:
    """Each import outside code blocks and code spans."""
    if "@" not in text:
        return
    lines = text.split("\n")
    for index, is_prose in enumerate(outside_code(lines)):
        if not is_prose or "@" not in lines[index]:
            continue
        for found in re.finditer(_IMPORT, lines[index]):
            if path := found["alone"] or found["in_sentence"] or found["in_bold"]:
                yield Import(
                    posixpath.normpath(path), index, *found.span(), bool(found["alone"]), bool(found["in_bold"])
                )


def import_lines(text: str) -> list[Import]:
    """The imports that have a line to themselves."""
    return [found for found in imports_in(text) if found.is_alone]


def with_imports(text: str, change: Callable[[str], str | None]) -> str:
    """The text with each import replaced by what `change` makes of its path, unless that is None."""
    lines = text.split("\n")
    for found in reversed(list(imports_in(text))):
        if replacement := change(found.path):
            line = lines[found.line]
            lines[found.line] = line[: found.start] + replacement + line[found.end :]
    return "\n".join(lines)


def without_import_lines(text: str, is_dropped: Callable[[Import], bool]) -> str:
    dropped = {found.line for found in import_lines(text) if is_dropped(found)}
    return "\n".join(line for index, line in enumerate(text.split("\n")) if index not in dropped)


def import_line(importer: str, file: str) -> str:
    """The line that makes `importer` load `file`. Both paths start at the project root."""
    return "@" + posixpath.relpath(f"/{file}", f"/{posixpath.dirname(importer)}")


def rebased(text: str, path: str) -> str:
    """The text as the file at `path` must hold it: the source's imports start at the root, a harness's at the file."""
    if "/" not in path:
        return text

    def from_file(file: str) -> str | None:
        if file.startswith(("~", "/", "../")):
            return None
        return import_line(path, file)

    return with_imports(text, from_file)
