"""The sentences that sync adds to instruction files, each beside the way to know it again."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agnostic_ai.model.globs import split_list

RULES_HEADING = "## Rules"
_SECTION_PREFIX = "### "
APPLIES_TO = "Applies to: "
APPLIES_WHEN = "Applies when: "

_FOLDER_POINTER = "- Before working in `{}/`, read `{}`."
_GLOB_POINTER = "- Read `{}` before you work on a matching file. " + APPLIES_TO + "{}"
_REQUEST_POINTER = "- Read `{}` when this applies: {}"
_REVIEW_POINTER = "- Before you review a change, read `{}`."
_SCOPED_REVIEW_POINTER = "- Before you review a change in `{}/`, read `{}`."
# Each pointer comes with the position of the file among its blanks.
_POINTERS = {_FOLDER_POINTER: 2, _GLOB_POINTER: 1, _REQUEST_POINTER: 1, _REVIEW_POINTER: 1, _SCOPED_REVIEW_POINTER: 2}
_QUIET_BRIDGE = "**@{}** <!-- In bold, so that {}, which reads that file by itself, does not load it twice. -->"
_PLACEHOLDER = "This project's rules load from `{}/`."
_ROLE_LESSONS = (
    'Add a lesson with `agnostic-ai memory note {} "TEXT"`, and find older ones with '
    '`agnostic-ai memory search --role {} "WORDS"`.'
)
_ROLE_NOTES = (
    "Your notes from earlier sessions are in `{}/roles/{}.md` at the project root, and at the same path in the home "
    "folder. Read them first: `agnostic-ai memory show --role {}` prints both. " + _ROLE_LESSONS
)
# 1.0.0 wrote this paragraph, and import still meets it.
_PROJECT_ROLE_NOTES = (
    "Your notes from earlier sessions are in `{}/roles/{}.md` at the project root: read them first, if the file "
    "exists. " + _ROLE_LESSONS
)


def folder_pointer(folder: str, file: str) -> str:
    return _FOLDER_POINTER.format(folder, file)


def glob_pointer(globs: Sequence[str], file: str) -> str:
    return _GLOB_POINTER.format(file, _quoted(globs))


def request_pointer(description: str, file: str) -> str:
    return _REQUEST_POINTER.format(file, " ".join(description.split()))


def review_pointer(scope: str, file: str) -> str:
    if scope:
        return _SCOPED_REVIEW_POINTER.format(scope, file)
    return _REVIEW_POINTER.format(file)


def pointed_file(line: str) -> str | None:
    """The file that the line says to read, if the line is one of sync's pointers."""
    for template, position in _POINTERS.items():
        if found := re.fullmatch(_pattern(template), line):
            return found[position]
    return None


def pointed_globs(line: str) -> list[str]:
    return _unquoted(line.partition(APPLIES_TO)[2])


def is_pointer(line: str) -> bool:
    return pointed_file(line) is not None


def quiet_bridge(file: str, title: str) -> str:
    """Claude follows an import in bold, and Copilot does not."""
    return _QUIET_BRIDGE.format(file, title)


def is_quiet_bridge(line: str) -> bool:
    return re.fullmatch(_pattern(_QUIET_BRIDGE), line) is not None


def placeholder(folder: str) -> str:
    """The text of an instruction file that exists only so that the harness does not load another's."""
    return _PLACEHOLDER.format(folder)


def without_placeholder(text: str) -> str:
    return re.sub(f"(?m)^{_pattern(_PLACEHOLDER)}$", "", text).strip("\n")


def section_title(name: str) -> str:
    return _SECTION_PREFIX + name


def section_name(line: str) -> str | None:
    """The rule's name, if the line is the title of an inlined rule."""
    if line.startswith(_SECTION_PREFIX):
        return line.removeprefix(_SECTION_PREFIX).strip()
    return None


def applies_to(globs: Sequence[str]) -> str:
    return APPLIES_TO + _quoted(globs)


def split_condition(section: str) -> tuple[dict[str, object], str]:
    """The fields that an inlined rule's first paragraph states, and the rest of its text."""
    first, _, rest = section.partition("\n\n")
    if rest and first.startswith(APPLIES_TO):
        return {"globs": _unquoted(first)}, rest
    if rest and first.startswith(APPLIES_WHEN):
        return {"description": first.removeprefix(APPLIES_WHEN), "alwaysApply": False}, rest
    return {}, section


def with_stated_globs(description: str, globs: Sequence[str]) -> str:
    """A description that also says which files the rule is for, for a harness with no key for patterns."""
    if not globs:
        return description
    return ". ".join(filter(None, [description, APPLIES_TO + ", ".join(globs)]))


def split_stated_globs(description: str) -> tuple[str, list[str]]:
    rest, found, globs = description.partition(APPLIES_TO)
    if not found or (rest and not rest.endswith(". ")):
        return description, []
    return rest.removesuffix(". "), split_list(globs)


def role_notes(store: str, role: str) -> str:
    return _ROLE_NOTES.format(store, role, role, role, role)


def split_role_notes(body: str) -> tuple[str, str | None]:
    """An agent's prompt without the paragraph about its role, and that role."""
    for template in (_ROLE_NOTES, _PROJECT_ROLE_NOTES):
        if found := re.search(rf"(?m)\n*^{_pattern(template)}\Z", body):
            return body[: found.start()], found[2]
    return body, None


def _quoted(globs: Sequence[str]) -> str:
    return ", ".join(f"`{glob}`" for glob in globs)


def _unquoted(text: str) -> list[str]:
    return re.findall(r"`([^`]+)`", text)


def _pattern(template: str) -> str:
    return "(.+?)".join(map(re.escape, template.split("{}")))
