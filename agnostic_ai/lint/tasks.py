"""Commands such as `npm run lint` and `make test` that the project does not define."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.spelling import near_miss, suggestion
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.lint.subject import Mistake, Subject
from agnostic_ai.model.kinds import BY_NAME
from agnostic_ai.model.spec import INSTRUCTIONS, Spec

_START = r"(?:^|&&|;|\bcommand:|^\s*[-$])\s*[\"']?"
_END = r"(?=[\s\"';]|$)"
# Without `run`, only a name with a colon is surely a script and not one of the tool's own commands.
_SCRIPT = rf"{_START}(?:(?:npm|pnpm|yarn|bun) run ([a-z][\w:-]*)|(?:pnpm|yarn) ([a-z][\w-]*:[\w:-]+)){_END}"
_TARGET = rf"{_START}make ([a-z][\w-]*)(?=\s*(?:$|[#;\"'&|]|\w+=))"
_MAKEFILES = ("Makefile", "makefile", "GNUmakefile")
_WARNS_AGAINST = r"(?i)\b(not|never|don't|avoid|instead|no longer|removed|wrong|bad|e\.g\.|example|such as)\b"
# These kinds are about this project. A skill, an agent or a command is often written for any project.
_ABOUT_THE_PROJECT = (INSTRUCTIONS, "rules", "hooks", "environments")


def check_tasks(subject: Subject) -> Iterator[Mistake]:
    tasks = _Tasks(subject)
    for spec in subject.own(*_ABOUT_THE_PROJECT, "skills", "agents", "commands"):
        for line, code in _code_in(subject, spec):
            for found in re.finditer(_SCRIPT, code):
                yield from _check(spec, line, found[1] or found[2], tasks.scripts, "no package.json has the script")
            for found in re.finditer(_TARGET, code):
                yield from _check(spec, line, found[1], tasks.targets, "no Makefile has the target")


def _check(spec: Spec, line: int, name: str, known: set[str], lacks: str) -> Iterator[Mistake]:
    if not known or name in known:
        return
    if spec.kind in _ABOUT_THE_PROJECT or near_miss(name, known):
        remedy = suggestion(name, sorted(known), "add it, or correct the name")
        yield Mistake("missing-task", Problem(f"{lacks} `{name}`", remedy, spec.file, line))


def _code_in(subject: Subject, spec: Spec) -> Iterator[tuple[int, str]]:
    """Each piece of code with its line: a line of a code block or of YAML, or a code span."""
    lines = subject.typed_text(spec).split("\n")
    is_yaml = spec.kind in BY_NAME and not BY_NAME[spec.kind].is_markdown
    for number, (line, is_prose) in enumerate(zip(lines, outside_code(lines), strict=True), 1):
        if "--if-present" in line or re.search(_WARNS_AGAINST, line):
            continue
        if is_yaml:
            yield number, re.sub(r"^\s*[\w-]+:\s+\[?", "", line)
        elif is_prose:
            yield from ((number, span) for span in re.findall(r"`([^`]+)`", line))
        else:
            yield number, line.strip()


class _Tasks:
    """What any package or Makefile of the project defines. An empty set means that this cannot be told."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject

    def texts(self, *names: str) -> Iterator[str]:
        workspace = self.subject.workspace
        for file in self.subject.files:
            if posixpath.basename(file) in names and workspace.contains(workspace.root / file):
                yield (read_bytes(workspace.root / file) or b"").decode("utf-8-sig", "replace")

    @cached_property
    def scripts(self) -> set[str]:
        """Some runners also start a dependency's program by its name."""
        names: set[str] = set()
        for text in self.texts("package.json"):
            try:
                package = json.loads(text)
                for section in ("scripts", "dependencies", "devDependencies"):
                    names.update(package.get(section) or ())
            except (AttributeError, TypeError, ValueError):
                continue  # Test data may hold a broken one.
        return names

    @cached_property
    def targets(self) -> set[str]:
        names: set[str] = set()
        for text in self.texts(*_MAKEFILES):
            if re.search(r"(?m)^(-?include\s|%\s*:|\.DEFAULT\s*:|[\w-]*[%$][^\s=]*\s*:(?!=))", text):
                return set()  # It has targets that its text does not name.
            for found in re.findall(r"(?m)^([\w./ -]+):(?!=)", text):
                names.update(found.split())
        return names
