"""Paths in settings and in text, which lead nowhere once sync has moved a file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from agnostic_ai.base.spelling import some
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.target import Target

_PATH = r"[\w./-]*\w\.\w+"


def named_by_settings(tree: Tree, target: Target) -> dict[str, str]:
    """The files that the harness's settings load by path, each with that settings file."""
    own = target.settings and tree.place(target, target.settings.at)
    listing = target.instructions and target.instructions.listing
    named = {}
    for file in tree.with_siblings(own) if own else ():
        data = {key: value for key, value in tree.data(file).items() if not listing or (key,) != listing.address}
        for text in _texts(data):
            if found := re.fullmatch(r"\{file:(.+)\}|(\S+\.\w+)", text):
                for base in ("", posixpath.dirname(file)):
                    named[posixpath.normpath(posixpath.join(base, found[1] or found[2]))] = tree.label(file)
    return named


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for child in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(child)


def report_moved(job: Job, wanted: set[tuple[str, str]]) -> None:
    """Text is the user's to reword, so a spec that names a file which is about to go is only pointed out."""
    going = {claim.path for claim in job.claims if claim.slot == FILE and claim[:2] not in wanted}
    for draft in job.drafts.opened.values() if going and not job.tree.is_global else ():
        bases = {"", *map(posixpath.dirname, draft.origins)}
        paths = (posixpath.join(base, name) for name in set(re.findall(_PATH, draft.body)) for base in bases)
        if named := sorted(going.intersection(map(posixpath.normpath, paths)) - set(draft.origins)):
            job.report.notes.append(Remark(draft.label, f"names {some(named)}, which sync will move; reword that"))
