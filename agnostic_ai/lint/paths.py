"""Imports of files that do not exist, and patterns that match nothing."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from pathspec import GitIgnoreSpec

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.spelling import closest, suggestion
from agnostic_ai.base.workspace import MANIFEST_NAMES, SOURCE
from agnostic_ai.formats.markdown.imports import Import, imports_in
from agnostic_ai.lint.subject import Mistake, Subject
from agnostic_ai.model.globs import expand_braces
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.render.instructions.rules import read_rule

# In a sentence, `@scope/name.js` may be a package, so only a document counts there.
_DOCUMENTS = (".md", ".mdc", ".mdx", ".txt", ".rst")
_MADE_LATER = ("~", "/", "../", f"{SOURCE}/memory/", f"{SOURCE}/local/")


def check_imports(subject: Subject) -> Iterator[Mistake]:
    for spec in subject.own(INSTRUCTIONS, "rules"):
        for found in imports_in(subject.typed_text(spec)):
            if _is_missing(subject, spec, found):
                remedy = "add the file, correct the path, or put the mention in backticks"
                problem = Problem(f"there is no {found.path} to import", remedy, spec.file, found.line + 1)
                yield Mistake("missing-import", problem)


def _is_missing(subject: Subject, spec: Spec, found: Import) -> bool:
    is_file = found.path.endswith(_DOCUMENTS) or (found.is_alone and "/" in found.path)
    if not is_file or found.path.startswith(_MADE_LATER):
        return False
    if any(subject.may_exist(posixpath.join(folder, found.path)) for folder in ("", read_rule(spec, "").scope)):
        return False
    # Cursor finds a file by its name alone.
    return "/" in found.path or not any(file.endswith(f"/{found.path}") for file in subject.files)


def check_globs(subject: Subject) -> Iterator[Mistake]:
    """A rule may list the endings of several languages, so one pattern counts alone only if its folder is missing."""
    rules = [(spec, read_rule(spec, "").globs) for spec in subject.own("rules")]
    if not any(globs for _, globs in rules) or not any(map(_is_code, subject.files)):
        return
    for spec, globs in rules:
        patterns = [glob for glob in globs if not glob.startswith("!")]
        unmatched = [glob for glob in patterns if not _matches_something(subject, glob)]
        for glob in unmatched:
            folder = _leading_folder(glob)
            is_folder_gone = bool(folder) and not subject.may_exist(f"{folder}/")
            if is_folder_gone or (unmatched == patterns and not _is_in_ignored_folder(subject, folder)):
                problem = Problem(f"`{glob}` matches no file", _remedy(subject, folder), spec.file)
                yield Mistake("unmatched-glob", problem._replace(line=subject.line_with(spec, folder or glob)))


def _is_code(file: str) -> bool:
    """A new project that has only its set-up cannot match anything yet."""
    return not file.startswith(".") and not file.endswith(".md") and file not in MANIFEST_NAMES


def _matches_something(subject: Subject, glob: str) -> bool:
    try:
        matcher = GitIgnoreSpec.from_lines(expand_braces(glob))
    except ValueError:
        return True  # The harness may have a pattern language of its own.
    literal = max(re.split(r"\{[^}]*\}|\[[^\]]*\]|[*?/]", glob), key=len)
    return "(" in glob or any(matcher.match_file(file) for file in subject.files if literal in file)


def _leading_folder(glob: str) -> str:
    return re.split(r"[*?\[{]", glob)[0].rpartition("/")[0].lstrip("/")


def _is_in_ignored_folder(subject: Subject, folder: str) -> bool:
    return bool(folder) and not folder.startswith("..") and bool(subject.git.ignored([f"{folder}/"]))


def _remedy(subject: Subject, folder: str) -> str:
    depth = folder.count("/") + 1
    folders = {"/".join(file.split("/")[:depth]) for file in subject.files if file.count("/") >= depth}
    otherwise = "correct the pattern, or remove it"
    if not folder or folder in folders:
        return otherwise
    return suggestion(folder, sorted(other for other in folders if _looks_like(folder, other)), otherwise)


def _looks_like(folder: str, other: str) -> bool:
    """Each name is compared by itself, since a long shared start would make any two folders look alike."""
    pairs = zip(folder.split("/"), other.split("/"), strict=True)
    return all(name == other_name or closest(name, [other_name]) for name, other_name in pairs)
