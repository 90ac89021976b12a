"""The earlier versions of facts among the backups, and how one comes back."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.naming import without_code
from agnostic_ai.memory.facts.revise import renew_pointer, with_pin
from agnostic_ai.memory.facts.store import Fact, parse_fact, read_fact
from agnostic_ai.memory.stores import SCOPES, Stores
from agnostic_ai.memory.walk import markdown_files
from agnostic_ai.memory.wording import normal, same_name

# The copy of a file outside the stores of facts names no scope, and nor does any copy from an earlier release.
_COPY = rf"(?P<name>.+)\.(?P<day>\d{{4}}-\d\d-\d\d)\.(?P<id>[0-9a-f]{{6}})(?:\.(?P<scope>{'|'.join(SCOPES)}))?\.md"


class Version(NamedTuple):
    id: str
    day: str  # The version was replaced or forgotten on this day.
    copy: Path
    text: str  # This is the whole file.
    fact: Fact  # Its path is the one in the store.


def earlier_versions(stores: Stores, scope: str | None = None) -> list[Version]:
    """The newest first. A version that says what its fact says now is left out."""
    return [
        version
        for version in _copies(stores, scope)
        if version.fact.path.name != index.INDEX and not _is_current(stores, version.fact)
    ]


def versions_of(stores: Stores, name: str, scope: str | None = None) -> list[Version]:
    """By name or `scope/name`, the newest first. A generated name may be given without its code."""
    prefix, _, wanted = normal(name).removesuffix(".md").rpartition("/")
    if prefix in SCOPES:
        scope = scope or prefix
    known = earlier_versions(stores, scope)
    found = [version for version in known if wanted and same_name(wanted, version.fact.name)]
    if not found:
        found = [version for version in known if without_code(normal(version.fact.name)) == wanted]
    names = sorted({version.fact.name for version in found})
    if len(names) > 1:
        raise bad_input(f"several facts were named `{name}`", f"give one of: {', '.join(names)}")
    if not found:
        remedy = suggestion(wanted, [each.fact.name for each in known], "see `agnostic-ai memory restore --list`")
        raise bad_input(f"no earlier version of `{name}` is among the backups", remedy)
    return found


def restore_version(stores: Stores, version: Version) -> Path | None:
    """Put the version in its store. What it replaces is backed up, and that copy is returned."""
    fact, text, copy = version.fact, version.text, None
    with index.editing(stores, fact.scope) as lines:
        if fact.path.exists():
            current = read_fact(stores, fact.scope, fact.path)
            copy = stores.keep_copy(fact.scope, fact.path)
            if current.is_pinned != fact.is_pinned and not fact.problem:  # Only `pin` and `unpin` change a pin.
                text = with_pin(text, fact, current.is_pinned)
            renew_pointer(lines, current, fact)
        else:
            pointer = _last_pointer(stores, version)
            index.put_pointer(lines, pointer.title, fact.path.name, pointer.hook)
        stores.write(fact.scope, fact.path, text)
    return copy


def _last_pointer(stores: Stores, version: Version) -> index.Pointer:
    """A forgotten fact's line may have been worded by hand, so it is taken from the index's backups."""
    fact = version.fact
    copies = _copies(stores, fact.scope)
    last = next(copy for copy in copies if copy.fact.path == fact.path)
    if last.copy == version.copy:
        for copy in copies:
            if copy.fact.path.name != index.INDEX or copy.day < version.day:
                continue
            for pointer in index.pointers(copy.text.split("\n")):
                if pointer.target == fact.path.name:
                    return pointer
    return index.Pointer(0, fact.title, fact.path.name, fact.hook)


def _is_current(stores: Stores, fact: Fact) -> bool:
    return fact.path.exists() and read_fact(stores, fact.scope, fact.path).content == fact.content


def _copies(stores: Stores, scope: str | None) -> list[Version]:
    """The copies of facts and indexes, the newest first. One that git tracks came with the checkout."""
    versions = {}
    for keeper in ("personal", "global"):
        for path, status in markdown_files(stores.backups_of(keeper), lambda _: True, 0):
            copy = Path(path)
            if keeper == "personal" and (not stores.allows(keeper, copy) or stores.boundary.is_tracked(copy)):
                continue
            if version := _read_version(stores, copy, keeper, scope):
                versions[version.day, status.st_mtime_ns, path] = version
    return [versions[moment] for moment in sorted(versions, reverse=True)]


def _read_version(stores: Stores, copy: Path, keeper: str, wanted_scope: str | None) -> Version | None:
    parts = re.fullmatch(_COPY, copy.name)
    if not parts:
        return None
    try:
        text = stores.read(keeper, copy)
    except InputError:
        return None  # The copy is no text, and so was no fact.
    file_name, scope = f"{parts['name']}.md", parts["scope"]
    if not scope:
        if not re.match(r"---\n(?:.*\n)*?(?:name|metadata):", text) or re.search(r"(?m)^action: ", text):
            return None  # The copy is of a proposal, an index or the board.
        scope = _likely_scope(stores, file_name, keeper, wanted_scope)
    if wanted_scope not in (None, scope) or (scope == "global" and keeper != "global"):
        return None
    return Version(parts["id"], parts["day"], copy, text, parse_fact(text, stores.folder_of(scope) / file_name, scope))


def _likely_scope(stores: Stores, file_name: str, keeper: str, wanted_scope: str | None) -> str:
    """For a copy that names no scope. In doubt it is personal, so that nothing private enters git."""
    if keeper == "global":
        return keeper
    if wanted_scope in ("project", "personal"):
        return wanted_scope
    if (stores.personal_facts / file_name).exists():
        return "personal"
    path = stores.facts / file_name
    if path.exists() or Git(stores.workspace.root).run("log", "-1", "--format=%h", "--", f":(literal){path}"):
        return "project"
    return "personal"
