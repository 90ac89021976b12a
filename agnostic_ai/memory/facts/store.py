"""Facts: a Markdown file each, with a line in the index that every session loads."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.naming import free_name, topic, without_code
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.stores import SCOPES, Stores
from agnostic_ai.memory.wording import (
    checked_name,
    checked_text,
    expiry_mark,
    is_date,
    normal,
    one_line,
    same_name,
    today,
)

TYPES = ("user", "feedback", "project", "reference")
HOOK_LENGTH = 150
_NOT_FACTS = ("memory.md", "readme.md")


class Fact(NamedTuple):
    name: str  # the file's stem
    scope: str
    path: Path
    body: str
    description: str = ""
    type: str = ""
    checked: str = ""  # YYYY-MM-DD, or empty
    expires: str = ""  # the last day on which it holds
    body_line: int = 1
    problem: Problem | None = None  # why the file, or its frontmatter, could not be read

    @property
    def is_expired(self) -> bool:
        return bool(self.mark)

    @property
    def mark(self) -> str:
        """What to put before the fact wherever it is shown."""
        return expiry_mark(self.expires)

    @property
    def summary(self) -> str:
        return one_line(self.description or self.body.partition("\n\n")[0].lstrip("# "), HOOK_LENGTH)

    @property
    def has_own_description(self) -> bool:
        """Whether the description says more than the start of the text."""
        return self.summary != self._replace(description="").summary

    @property
    def title(self) -> str:
        """From the name. A generated name comes from the text, and must not outlive a correction."""
        is_generated = without_code(self.name) != self.name
        words = re.sub(r"[-_]+", " ", topic(self.body) if is_generated else self.name)
        return words[:1].upper() + words[1:]

    @property
    def hook(self) -> str:
        """The index line's text. It names the expiry, since some harnesses load the index as it is."""
        return self.summary + (f" (until {self.expires})" if self.expires else "")

    @property
    def key(self) -> str:
        return f"{self.scope}/{self.name}"


def parse_fact(text: str, path: Path, scope: str = "project") -> Fact:
    """Never fails: with broken frontmatter the whole text is the body, and `problem` says why."""
    try:
        fields, body, line = split_header(text, str(path))
    except InputError as error:
        return Fact(path.stem, scope, path, text.strip(), problem=error.problems[0])
    values = fields | (fields["metadata"] if isinstance(fields.get("metadata"), dict) else {})
    description, kind, checked, expires = (
        str(values.get(key) or "").strip() for key in ("description", "type", "checked", "expires")
    )
    checked, expires = (date[:10] if is_date(date[:10]) else date for date in (checked, expires))
    return Fact(path.stem, scope, path, body, description, kind, checked, expires, line)


def read_fact(stores: Stores, scope: str, path: Path) -> Fact:
    try:
        return parse_fact(stores.read(scope, path), path, scope)
    except InputError as error:
        return Fact(path.stem, scope, path, "", problem=error.problems[0])


def fact_paths(stores: Stores, scope: str) -> list[Path]:
    folder = stores.folder_of(scope)
    if not folder.is_dir() or not stores.allows(scope, folder):
        return []
    with os.scandir(folder) as found:
        names = [
            item.name
            for item in found
            if item.name.endswith(".md") and item.name.lower() not in _NOT_FACTS and not item.name.startswith(".")
            if item.is_file() and (not item.is_symlink() or stores.allows(scope, folder / item.name))
        ]
    return [folder / name for name in sorted(names)]


def read_facts(stores: Stores, scope: str | None = None) -> list[Fact]:
    """One scope's facts, or those of all three."""
    scopes = [scope] if scope else stores.scopes
    return [read_fact(stores, each, path) for each in scopes for path in fact_paths(stores, each)]


def find_fact(stores: Stores, name: str, scope: str | None = None) -> Fact:
    """By name, path or `scope/name`. Without a scope, the project's comes first."""
    prefix, _, wanted = normal(name).removesuffix(".md").rpartition("/")
    if prefix in SCOPES and scope in (None, prefix):
        scope, prefix = prefix, ""
    known = [(each, path) for each in ([scope] if scope else stores.scopes) for path in fact_paths(stores, each)]
    if prefix:
        exact = [
            pair for pair in known if os.path.abspath(name) == str(pair[1]) or stores.workspace.label(pair[1]) == name
        ]
    else:
        exact = [pair for pair in known if wanted and same_name(wanted, pair[1].stem)]
    begun = [pair for pair in known if not prefix and without_code(normal(pair[1].stem)) == wanted]
    if exact or len(begun) == 1:
        return read_fact(stores, *(exact or begun)[0])
    raise bad_input(f"no fact is named `{name}`", _remedy(stores, wanted, [path.stem for _, path in begun or known]))


def _remedy(stores: Stores, wanted: str, names: list[str]) -> str:
    from agnostic_ai.base.spelling import suggestion
    from agnostic_ai.memory.entries.store import read_entries

    for entry in read_entries(stores) if re.fullmatch("[0-9a-f]{8}", wanted) else ():
        if entry.id == wanted:
            commands = (
                f"`agnostic-ai memory list --role {entry.role}` shows it, and `memory supersede {wanted}` retires it"
            )
            return f"that is an entry: {commands}"
    return suggestion(wanted, names, "see `agnostic-ai memory list`")


def add_fact(
    stores: Stores,
    text: str,
    *,
    scope: str = "project",
    name: str = "",
    description: str = "",
    type: str = "",
    expires: str = "",
) -> tuple[Fact, bool]:
    """The fact, and whether it is new: a repeat gives the stored one. Secrets and taken names are refused."""
    text = checked_text(text)
    description = one_line(checked_text(description, "the description")) if description.strip() else ""
    name = checked_name(name.removesuffix(".md"), "fact's name") if name else ""
    if f"{name}.md" in _NOT_FACTS:
        raise bad_input(f"`{name}` is a reserved name", "choose another --name")
    with index.editing(stores, scope) as lines:
        stored, folder = read_facts(stores, scope), stores.folder_of(scope)
        if same := next((fact for fact in stored if normal(fact.body) == normal(text)), None):
            if all(pointer.target != same.path.name for pointer in index.pointers(lines)):
                index.put_pointer(lines, same.title, same.path.name, same.hook)
            return same, False
        taken = {entry.casefold().removesuffix(".md") for entry in os.listdir(folder) if entry.endswith(".md")}
        if name in taken:
            raise bad_input(f"a fact is already named `{name}`", f"run `agnostic-ai memory update {name}`, or rename")
        name = name or free_name(text, taken)
        kind = type or ("project" if scope == "project" else "user")
        # With a date in it, a fact that two branches add on different days would conflict. Git knows the day.
        checked = "" if scope == "project" else today()
        fact = Fact(name, scope, folder / f"{name}.md", text, description, kind, checked, expires)
        metadata = {key: value for key in ("type", "checked", "expires") if (value := getattr(fact, key))}
        content = markdown({"name": name, "description": description or fact.summary, "metadata": metadata}, text)
        stores.write(scope, fact.path, content)
        index.put_pointer(lines, fact.title, fact.path.name, fact.hook)
    return parse_fact(content, fact.path, scope), True


def remove_fact(stores: Stores, fact: Fact) -> Path:
    """Take a fact and its line out of the store. The file is kept among the backups; its new path is returned."""
    with index.editing(stores, fact.scope) as lines:
        copy = stores.keep_copy(fact.scope, fact.path)
        index.drop_pointer(lines, fact.path.name)
        fact.path.unlink()
    return copy
