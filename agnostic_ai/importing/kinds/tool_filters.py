"""A server's lists of allowed and refused tools. They go into shared fields, so that no harness gains a tool."""

from __future__ import annotations

from collections.abc import Collection

from agnostic_ai.conversion.item import Item
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.model.target import Json
from agnostic_ai.render.fields import ALLOW_LISTS, TOOL_FILTERS, is_limit

_SPELLINGS = (ALLOW_LISTS, TOOL_FILTERS[1])


def filter_fields(native: Json, known: Collection[str] = ()) -> Json:
    """The entry's filters as fields of a spec. A spec that has the `known` keys keeps its spelling."""
    fields = {}
    for names in _SPELLINGS:
        key = next((name for name in known if name in names), names[0])
        for name in names:
            tools = native.get(name)
            if isinstance(tools, list) and is_limit(name, tools):
                fields[key] = tools
    return fields


def share_filters(job: Job, item: Item, draft: Draft) -> None:
    """A harness that is new to the server gets its filters, and one that had it without them stays as it was."""
    holders = sorted(name for label, name in job.holders if label == draft.label)
    for key, tools in filter_fields(item.native, draft.fields).items():
        if key not in draft.fields:
            draft.fields[key] = tools
            for name in holders:
                draft.set_native(name, {key: None})


def drop_other_filters(item: Item, draft: Draft) -> None:
    """Keep each shared filter that the item lacks away from its harness."""
    shared, own = filter_fields(draft.fields, draft.fields), filter_fields(item.native, draft.fields)
    draft.set_native(item.owners[0].name, {key: None for key in shared if key not in own})
