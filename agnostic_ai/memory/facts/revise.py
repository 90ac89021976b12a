"""Changes to a stored fact, and the repair of an index."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.yaml.writer import dump_yaml
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.ages import oldest_first
from agnostic_ai.memory.facts.store import Fact, fact_paths, keep_copy, read_fact, read_facts
from agnostic_ai.memory.stores import Stores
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
    text = None if text is None else checked_text(text)
    description = None if description is None else one_line(checked_text(description, "the description"))
    with index.editing(stores, fact.scope) as lines:
        old = read_fact(stores, fact.scope, fact.path)
        if old.problem:
            raise InputError(old.problem)
        if text is not None and description is None and not old.has_own_description:
            description = old._replace(body=text, description="").summary
        metadata = {"type": type, "checked": today(), "expires": expires}
        content = _rewritten(stores.read(old.scope, old.path), old, text, description, metadata)
        if text not in (None, old.body):
            keep_copy(stores, old)
        stores.write(old.scope, old.path, content)
        new = read_fact(stores, old.scope, old.path)
        pointer = next((each for each in index.pointers(lines) if each.target == old.path.name), None)
        if pointer is None or new.summary != old.summary:
            index.put_pointer(lines, _title(pointer, old, new), new.path.name, new.hook)
        elif new.expires != old.expires:
            hook = new._replace(description=pointer.hook.removesuffix(f"(until {old.expires})")).hook
            index.put_pointer(lines, pointer.title, new.path.name, hook)
    return new


def _title(pointer: index.Pointer | None, old: Fact, new: Fact) -> str:
    return pointer.title if pointer and pointer.title != old.title else new.title


def _rewritten(content: str, old: Fact, text: str | None, description: str | None, changes: dict[str, Any]) -> str:
    """Other fields, and comments among them, stay."""
    fields, body, _, _ = parse_markdown(content, str(old.path))
    head = re.sub(r"\A\s*---.*\n|^(?:---|\.\.\.)\s*\Z", "", content[: len(content) - len(body)], flags=re.MULTILINE)
    new = dict(fields) or {"name": old.name, "description": old.summary}
    if description is not None:
        new["description"] = description
    metadata = dict(new["metadata"]) if isinstance(new.get("metadata"), dict) else {}
    is_flat = bool(new.get("metadata")) and not metadata  # it holds something else of the user's
    for key, value in changes.items():
        holder = new if (key in new and key not in metadata) or is_flat else metadata
        if value:
            holder[key] = value
        elif value is not None:
            metadata.pop(key, None)
            new.pop(key, None)
    new |= {"metadata": metadata} if metadata else {}
    head = _edited_head(head, new, str(old.path)) if fields else head + dump_yaml(new)
    return f"---\n{head}---\n\n{(body if text is None else text).strip()}\n"


def _edited_head(head: str, fields: dict[str, Any], file: str) -> str:
    from yaml import YAMLError

    from agnostic_ai.formats.yaml.editor import rewrite

    try:
        return rewrite(head, fields, file)
    except YAMLError:  # we read `description: Use for: tests`, which is not YAML; written anew, it is
        return "".join(re.findall(r"(?m)^#.*\n", head)) + dump_yaml(fields)


def rebuild_index(stores: Stores, scope: str) -> list[str]:
    """Give each fact exactly one line, and say what changed. Headings, prose and the wording of lines stay."""
    if not stores.folder_of(scope).is_dir():
        return []
    with index.editing(stores, scope) as lines:
        changes = [f"kept the later check of {name}" for name in _settle_checks(stores, scope)]
        facts = {fact.path.name: fact for fact in read_facts(stores, scope)}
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
        for fact in oldest_first(stores, [fact for name, fact in facts.items() if name not in places]):
            kept.append(index.pointer_line(fact.title, fact.path.name, fact.hook))
            changes.append(f"added a line for {fact.path.name}")
        lines[:] = kept
    return list(dict.fromkeys(changes))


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
