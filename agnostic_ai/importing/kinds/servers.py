"""MCP servers. Each harness reshapes the entry a little, so they are read by their keys."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.address import canonical, lookup
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.keeping import is_kept, stays_as_written
from agnostic_ai.importing.kinds.switches import keep_server_if_off, why_server_is_off
from agnostic_ai.importing.kinds.tool_filters import drop_other_filters, filter_fields, share_filters
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.outputs import Claim
from agnostic_ai.model.target import Json, Mcp, Target
from agnostic_ai.native.servers import CONNECTION, STANDARD, misshapen_key, read_entry, server_address

_USUAL_KEYS = ("servers", "mcpServers")


def import_servers(job: Job, variables: Variables) -> None:
    seen: set[tuple[str, str]] = set()
    items: list[Item] = []
    switched_off: set[Claim] = set()
    for target in job.readers:
        with job.findings.collecting():
            for item in _servers(job, target, seen):
                items.append(item)
                if why_server_is_off(job, target, item.name):
                    switched_off.update(item.claims)
    # A copy that is on makes the spec, so that it reaches the other harnesses.
    for item in sorted(items, key=lambda item: ("disabled" in item.fields, item.claims[0] in switched_off)):
        with job.merging(item.origin):
            _merge(job, item, variables)
    # No repository holds the home's secrets, so there a reference replaces one in the harness's own entry too.
    if not job.findings.errors and not job.tree.is_global:
        for item in items:
            _leave_if_respelled(job, item)


def _files(job: Job, target: Target) -> Iterator[tuple[str, Mcp]]:
    tree, mcp = job.tree, target.mcp
    if mcp is None:
        return
    if own := tree.place(target, mcp.at, "mcp-file"):
        yield from ((path, mcp) for path in tree.merged_files(target, mcp.at, own))
    for layout in mcp.more_files:
        if (path := tree.place(target, layout.at)) and path != own:
            yield path, layout


def _servers(job: Job, target: Target, seen: set[tuple[str, str]]) -> Iterator[Item]:
    tree = job.tree
    for path, mcp in _files(job, target):
        _report_misplaced(job, path, mcp)
        for name, entry in _entries(tree.data(path), mcp).items():
            slot = canonical(server_address(mcp, name))
            if (path, slot) in seen or not tree.is_open(path, slot):
                continue
            seen.add((path, slot))
            item = read_server(mcp, name, entry, tree.label(path))
            if item is None:
                tree.leave(path, f"`{name}` has no command or address")
            elif key := misshapen_key(entry):
                tree.leave(path, f"`{name}` stays as it is: its `{key}` is not a {'list' if key == 'args' else 'map'}")
            elif "${input:" in canonical(entry) or "{file:" in canonical(entry):
                tree.leave(path, f"`{name}` takes a value in a way that only this harness knows")
                if draft := job.drafts.find("mcps", name):
                    draft.exclude(target.name)
            else:
                yield item._replace(owners=(target,), claims=(Claim(path, slot, (target.name,)),))


def _entries(data: Json, mcp: Mcp) -> Mapping[str, Any]:
    entries: Any = data
    if mcp.address:
        entries = lookup(data, mcp.address)
    if mcp.listed and isinstance(entries, list):
        return {str(entry.get(mcp.name_key)): entry for entry in entries if isinstance(entry, Mapping)}
    if isinstance(entries, Mapping):
        return entries
    return {}


def _report_misplaced(job: Job, path: str, mcp: Mcp) -> None:
    """Name what a file of servers holds in another harness's layout."""
    if not path.endswith("mcp.json") or not mcp.address:
        return
    for key, value in job.tree.data(path).items():
        if value and key != mcp.address[0] and (key in _USUAL_KEYS or read_entry(STANDARD, value)):
            job.tree.leave(path, f"`{key}` stays as it is: import reads the servers under `{mcp.address[0]}`")


def read_server(mcp: Mcp, name: str, entry: Any, origin: str) -> Item | None:
    """The item's `native` holds the keys beside the connection."""
    server = read_entry(mcp, entry)
    return server and Item("mcps", name, origin, server.fields, native=server.native)


def _merge(job: Job, item: Item, variables: Variables) -> None:
    draft, target = job.drafts.find("mcps", item.name), item.owners[0]
    if draft is None and not job.is_asked(item.owners):
        job.pass_over(item)
        return
    if draft and draft.label in job.converted.specs:
        if "disabled" not in item.fields:
            draft.include(target.name)
        _keep_place(job, item, draft)
        job.take_converted(item, draft)
        return
    if find_secret(canonical(item.native)):
        _leave_for_its_secret(job, item, draft)
        return
    if "disabled" in item.fields and draft:
        job.keep_native(item, draft, "stays as it is: it is switched off here")
        return
    item, is_new = variables.referenced(item), draft is None
    if draft is None:
        draft = _new_draft(job, item)
    if "disabled" in item.fields:
        draft.origins.append(item.origin)
        return
    if (draft.label, target.name) in job.holders:
        _merge_second_copy(job, item, draft)
        return
    draft.include(target.name)
    has_other_filters = filter_fields(item.native) != filter_fields(draft.fields)
    if draft.before is None:
        share_filters(job, item, draft)
    before = dict(draft.fields)
    if not reconcile_server(job, item, draft):
        draft.fields = before
        job.keep_native(item, draft, "stays as it is: this harness takes no variable where it would need one")
        return
    own = draft.spec().native(target.name)
    if not is_new and any(key in own for key in CONNECTION):
        job.differs(item.origin, draft, f"{target.name} keeps its own version, under `x-{target.name}`")
    elif not is_new and has_other_filters:
        job.differs(item.origin, draft, "each harness that has the server keeps its own choice of tools")
    if is_new and isinstance(own.get("tools"), Mapping):
        job.report.notes.append(Remark(item.origin, f"the other harnesses get `{item.name}` without its `tools` limit"))
    _take(job, item, draft)


def _leave_for_its_secret(job: Job, item: Item, draft: Draft | None) -> None:
    why = "stays as it is: it has a secret in a field that takes no variable"
    if draft:
        job.keep_native(item, draft, why)
    else:
        job.tree.leave(item.claims[0].path, f"`{item.name}` {why}")


def _new_draft(job: Job, item: Item) -> Draft:
    draft, target = job.drafts.create("mcps", item.name), item.owners[0]
    job.drafts.fill(draft, item.fields)
    keep_server_if_off(job, target, item.name, draft)
    return draft


def _merge_second_copy(job: Job, item: Item, draft: Draft) -> None:
    """A harness with two files has the server in both, and one spec cannot give it two versions."""
    view = _view(job, draft, item)
    differs = view is None or _connection(view) != _connection(item)
    if differs and not _must_stay(job, item):
        namesake, draft = draft, job.drafts.create("mcps", f"{item.name}-{item.owners[0].name}")
        job.drafts.fill(draft, item.fields | {"target": item.owners[0].name})
        job.differs(item.origin, namesake, f"it is kept as `{draft.name}`")
    _take(job, item, draft)


def _take(job: Job, item: Item, draft: Draft) -> None:
    _keep_place(job, item, draft)
    job.take(item, draft)


def _keep_place(job: Job, item: Item, draft: Draft) -> None:
    if _must_stay(job, item):
        job.keep_at(draft, item.owners[0].name, item.claims[0].path)


def _must_stay(job: Job, item: Item) -> bool:
    return is_kept(job, item.claims[0].path, item.claims[0].slot)


def _leave_if_respelled(job: Job, item: Item) -> None:
    """Where sync would change a tracked entry, as it would one with a secret, the harness keeps all its own copies."""
    draft, target, claim = job.drafts.find("mcps", item.name), item.owners[0], item.claims[0]
    if draft is None or claim.path not in draft.spec().places(target.name):
        return
    if not _must_stay(job, item) or stays_as_written(job, draft, target, claim.path, claim.slot):
        return
    job.claims = [each for each in job.claims if (each.specs, each.targets) != ((draft.label,), claim.targets)]
    del draft.fields["places"][target.name]
    if not draft.fields["places"]:
        del draft.fields["places"]
    draft.fields.pop(f"x-{target.name}", None)
    job.keep_native(item, draft, "stays as it is: git tracks the file, and sync would write the entry differently")


def _connection(item: Item) -> Json:
    """The server's connection without the defaults of its references, which many harnesses cannot express."""
    return {key: re.sub(r":-[^}]*\}", "}", canonical(item.fields.get(key))) for key in CONNECTION}


def _view(job: Job, draft: Draft, item: Item) -> Item | None:
    """The server as sync would write it into the item's file."""
    target = item.owners[0]
    assert target.mcp
    claimed = {claim.path for claim in item.claims}
    mcp = next((each for each in target.mcp.more_files if job.tree.place(target, each.at) in claimed), target.mcp)
    slot = canonical(server_address(mcp, draft.name))
    entry = next((output.value for output in job.preview(draft.spec(), target) if output.slot == slot), None)
    return read_server(mcp, draft.name, entry, "")


def reconcile_server(job: Job, item: Item, draft: Draft) -> bool:
    """Give the target's own block what it takes for sync to write this server. False if nothing can."""
    target, wanted = item.owners[0], _connection(item)
    view = _view(job, draft, item)
    differing = [key for key in CONNECTION if view is None or _connection(view)[key] != wanted[key]]
    if differing:
        shared = draft.spec().fields_for(target.name)
        if {"command", "url"} & set(differing):
            keys = list(CONNECTION)
        else:
            keys = differing
        draft.set_native(target.name, {k: item.fields.get(k) for k in keys if item.fields.get(k) != shared.get(k)})
        view = _view(job, draft, item)
    if view is None or _connection(view) != wanted:
        return False
    draft.set_native(target.name, {key: value for key, value in item.native.items() if view.native.get(key) != value})
    drop_other_filters(item, draft)
    return _view(job, draft, item) is not None
