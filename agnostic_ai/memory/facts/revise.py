"""Changes to a stored fact, and the repair of an index."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.frontmatter import frontmatter_text, parse_markdown
from agnostic_ai.formats.yaml.comments import dump_as_edit
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.ages import oldest_first
from agnostic_ai.memory.facts.store import Fact, parse_fact, read_fact, read_facts
from agnostic_ai.memory.listing import fact_paths
from agnostic_ai.memory.privacy import kept_out_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.strays import follow_moved_pages
from agnostic_ai.memory.wording import checked_text, one_line, today

_CHECK = r" *checked: *[\"']?\d{4}-\d\d-\d\d[\"']?\n"
_CHECKS_CLASH = (
    rf"(?m)^<{{7}} .*\n(?P<ours>{_CHECK})(?:\|{{7}}.*\n(?:{_CHECK})?)?={{7}}\n(?P<theirs>{_CHECK})>{{7}} .*\n"
)


def update_fact(
    stores: Stores,
    fact: Fact,
    *,
    text: str | None = None,
    description: str | None = None,
    type: str | None = None,
    expires: str | None = None,
) -> Fact:
    """Change what is given, and mark the fact as checked today. An empty `expires` removes the expiry."""
    if text is not None:
        text = checked_text(text)
    if description is not None:
        description = one_line(checked_text(description, "the description"))
    with index.editing(stores, fact.scope) as lines:
        old = read_fact(stores, fact.scope, fact.path)
        if old.problem:
            raise InputError(old.problem)
        if text is not None and description is None and not old.has_own_description:
            description = old._replace(body=text, description="").summary
        metadata = {"type": type, "checked": today(), "expires": expires}
        before = stores.read(old.scope, old.path)
        content = _rewritten(before, old, text, description, metadata)
        new = parse_fact(content, old.path, old.scope)
        if new.content != old.content or _loses_text(before, content):
            stores.keep_copy(old.scope, old.path)
        # The index goes first. If the run is cut short, the fact still differs, so a second run finishes the job.
        renew_pointer(lines, old, new)
        index.save(stores, old.scope, lines)
        stores.write(old.scope, old.path, content)
    return new


def set_pin(stores: Stores, fact: Fact, is_pinned: bool) -> Fact:
    """A pin does not say that the fact still holds, so its age stays."""
    with index.editing(stores, fact.scope) as lines:
        old = read_fact(stores, fact.scope, fact.path)
        if old.problem:
            raise InputError(old.problem)
        if old.is_pinned != is_pinned:
            status = old.path.stat()
            stores.write(old.scope, old.path, with_pin(stores.read(old.scope, old.path), old, is_pinned))
            os.utime(old.path, ns=(status.st_atime_ns, status.st_mtime_ns))
        renew_pointer(lines, old, old)  # A pin is of no use to a fact that has no line.
    return read_fact(stores, old.scope, old.path)


def with_pin(content: str, fact: Fact, is_pinned: bool) -> str:
    return _rewritten(content, fact, None, None, {"pinned": is_pinned or ""})


def _loses_text(before: str, after: str) -> bool:
    """Whether any line is lost but the date of the last check."""
    lost = set(before.split("\n")) - set(after.split("\n"))
    return any(line.strip() and not re.fullmatch(_CHECK, f"{line}\n") for line in lost)


def renew_pointer(lines: list[str], old: Fact, new: Fact) -> None:
    """A line's own title and wording stay for as long as the fact's summary does."""
    pointer = next((each for each in index.pointers(lines) if each.target == old.path.name), None)
    if pointer is None:
        index.put_pointer(lines, new.title, new.path.name, new.hook)
    elif new.summary != old.summary:
        title = new.title if pointer.title == old.title else pointer.title
        index.put_pointer(lines, title, new.path.name, new.hook)
    elif new.expires != old.expires:
        wording = pointer.hook.removesuffix(f"(until {old.expires})").removesuffix(f"(until {new.expires})")
        index.put_pointer(lines, pointer.title, new.path.name, new._replace(description=wording).hook)


def _rewritten(content: str, old: Fact, text: str | None, description: str | None, changes: dict[str, Any]) -> str:
    """Other fields, and comments among them, stay."""
    fields, body, _, _ = parse_markdown(content, str(old.path))
    head = frontmatter_text(content[: len(content) - len(body)])
    new = dict(fields) or {"name": old.name, "description": old.summary}
    if description is not None:
        new["description"] = description
    if text is not None:
        body = text
    return f"---\n{dump_as_edit(_with_metadata(new, changes), head)}---\n\n{body.strip()}\n"


def _with_metadata(fields: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A change of None leaves its key alone, and an empty one removes it. A key at the top level stays there."""
    fields = dict(fields)
    metadata = {}
    if isinstance(fields.get("metadata"), dict):
        metadata = dict(fields["metadata"])
    holds_something_else = bool(fields.get("metadata")) and not metadata
    for key, value in changes.items():
        if value == "":
            metadata.pop(key, None)
            fields.pop(key, None)
        elif value and (holds_something_else or (key in fields and key not in metadata)):
            fields[key] = value
        elif value:
            metadata[key] = value
    if metadata:
        fields["metadata"] = metadata
    return fields


def rebuild_index(stores: Stores, scope: str) -> list[str]:
    """Give each fact exactly one line, and say what changed. Headings, prose and the wording of lines stay."""
    if not stores.folder_of(scope).is_dir():
        return []
    with index.editing(stores, scope) as lines:
        changes = [f"kept the later check of {name}" for name in _settle_checks(stores, scope)]
        changes += follow_moved_pages(stores, scope, lines)
        facts = {fact.path.name: fact for fact in read_facts(stores, scope)}
        lines[:] = _without_faulty_lines(stores, scope, lines, facts, changes)
        listed = {pointer.target for pointer in index.pointers(lines)}
        unlisted = [fact for name, fact in facts.items() if name not in listed]
        private = kept_out_of(stores.workspace, stores.folder_of(scope) / index.INDEX, (fact.path for fact in unlisted))
        for fact in oldest_first(stores, [fact for fact in unlisted if fact.path not in private]):
            lines.append(index.pointer_line(fact.title, fact.path.name, fact.hook))
            changes.append(f"added a line for {fact.path.name}")
        if copy := index.save(stores, scope, lines):
            changes.append(f"the old index is in {stores.workspace.label(copy)}")
    return list(dict.fromkeys(changes))


def _without_faulty_lines(
    stores: Stores, scope: str, lines: list[str], facts: dict[str, Fact], changes: list[str]
) -> list[str]:
    """The lines without conflict marks, dead lines and second lines. Each removal is added to `changes`."""
    kept: list[str] = []
    places: dict[str, int] = {}
    is_conflicted = index.has_conflict(lines)
    for line in lines:
        pointer = index.parse_pointer(line)
        if is_conflicted and re.fullmatch(index.CONFLICT_MARK, line):
            changes.append("removed the marks of a merge conflict")
        elif pointer is None:
            kept.append(line)
        elif is_dead(stores, scope, pointer):
            changes.append(f"removed the dead line for {pointer.target}")
        elif pointer.target in places:
            changes.append(f"removed a second line for {pointer.target}")
            if pointer.target in facts and pointer.hook == facts[pointer.target].hook:
                kept[places[pointer.target]] = line
        else:
            places[pointer.target] = len(kept)
            kept.append(line)
    return kept


def _settle_checks(stores: Stores, scope: str) -> Iterator[str]:
    """Two branches that verified one fact on different days conflict on nothing that needs a person."""
    for path in fact_paths(stores, scope):
        with suppress(InputError):
            text = stores.read(scope, path)
            if (clash := re.search(_CHECKS_CLASH, text)) is not None:
                later = max(clash["ours"], clash["theirs"], key=lambda line: re.sub(r"\D", "", line))
                stores.write(scope, path, text[: clash.start()] + later + text[clash.end() :])
                yield path.name


def is_dead(stores: Stores, scope: str, pointer: index.Pointer) -> bool:
    """A place outside the project may exist on another machine only, so its line is never dead."""
    if not pointer.target or re.match(r"[A-Za-z][\w+.-]*:|[~/\\]", pointer.target):
        return False
    path = stores.folder_of(scope) / pointer.target
    return "\0" in pointer.target or (stores.allows(scope, path) and not os.path.exists(path))
