"""MCP servers. Each harness reshapes the entry a little, so they are read by their keys."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.formats.address import canonical, lookup
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Item, Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.documents import as_list
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.target import At, Json, Mcp, Target
from agnostic_ai.sync.planning.adopt_imported import Claim

STANDARD = Mcp(At(None))
CONNECTION = ("type", "command", "args", "env", "url", "headers")
_SPELLINGS = {
    "type": ("type", "transport"),
    "command": ("command", "cmd"),
    "args": ("args",),
    "env": ("env", "environment", "envs"),
    "url": ("url", "httpUrl", "serverUrl", "uri"),
    "headers": ("headers", "http_headers"),
}
_NAMING_VARIABLES = ("env_vars", "env_keys", "bearer_token_env_var", "bearerTokenEnvVar", "env_http_headers")
_SHARED = ("cwd", "timeout")
_SECOND_FILE_KEYS = ("servers", "mcpServers")


def import_servers(job: Job, variables: Variables) -> None:
    seen: set[tuple[str, str]] = set()
    items: list[Item] = []
    for target in job.readers:
        with job.findings.collecting():
            items += _servers(job, target, seen)
    for item in sorted(items, key=lambda item: "disabled" in item.fields):
        with job.merging(item.origin):
            _merge(job, item, variables)


def _files(job: Job, target: Target, mcp: Mcp) -> Iterator[tuple[str, tuple[str, ...]]]:
    tree = job.tree
    if own := tree.place(target, mcp.at, "mcp-file"):
        yield from ((path, mcp.address) for path in tree.with_siblings(own))
    for at in target.extra_places:
        if (path := tree.place(target, at)) and path != own and path.endswith("mcp.json"):
            yield from ((path, (key,)) for key in _SECOND_FILE_KEYS)


def _servers(job: Job, target: Target, seen: set[tuple[str, str]]) -> Iterator[Item]:
    tree, mcp = job.tree, target.mcp
    files = list(_files(job, target, mcp)) if mcp else []
    _report_misplaced(job, files)
    for path, address in files:
        entries = lookup(tree.data(path), address) if address else tree.data(path)
        if mcp and mcp.listed and isinstance(entries, list):
            entries = {str(entry.get(mcp.name_key)): entry for entry in entries if isinstance(entry, Mapping)}
        for name, entry in entries.items() if mcp and isinstance(entries, Mapping) else ():
            slot = _slot(mcp or STANDARD, address, name)
            if (path, slot) in seen or not tree.is_open(path, slot):
                continue
            seen.add((path, slot))
            item = read_server(mcp or STANDARD, name, entry, tree.label(path))
            if item is None:
                tree.leave(path, f"`{name}` has no command or address")
            elif key := _misshapen(entry):
                tree.leave(path, f"`{name}` stays as it is: its `{key}` is not a {'list' if key == 'args' else 'map'}")
            elif "${input:" in canonical(entry) or "{file:" in canonical(entry):
                tree.leave(path, f"`{name}` takes a value in a way that only this harness knows")
                if draft := job.drafts.find("mcps", name):
                    draft.exclude(target.name)
            else:
                yield item._replace(owners=(target,), claims=(Claim(path, slot, (target.name,)),))


def _report_misplaced(job: Job, files: list[tuple[str, tuple[str, ...]]]) -> None:
    """A file of servers that is written in another harness's layout."""
    for path, address in {path: address for path, address in files if path.endswith("mcp.json") and address}.items():
        for key, value in job.tree.data(path).items():
            is_server = key in _SECOND_FILE_KEYS or read_server(STANDARD, key, value, "")
            if value and is_server and all(key != read[0] for file, read in files if file == path):
                job.tree.leave(path, f"`{key}` stays as it is: import reads the servers under `{address[0]}`")


def _misshapen(entry: Mapping[str, Any]) -> str | None:
    shapes = {key: list if f == "args" else Mapping for f in ("args", "env", "headers") for key in _SPELLINGS[f]}
    return next((key for key, shape in shapes.items() if entry.get(key) and not isinstance(entry[key], shape)), None)


def _is_off_in_settings(job: Job, target: Target, name: str) -> bool:
    path = target.settings and job.tree.place(target, target.settings.at)
    settings = job.tree.data(path).items() if path else ()
    return any(re.fullmatch(r"disabled\w*Servers", key) and name in as_list(names) for key, names in settings)


def _slot(mcp: Mcp, address: tuple[str, ...], name: str) -> str:
    return canonical((*address, {mcp.name_key: name} if mcp.listed else name))


def read_server(mcp: Mcp, name: str, entry: Any, origin: str) -> Item | None:
    """`native` holds the keys beside the connection."""
    if not isinstance(entry, Mapping):
        return None
    rest = dict(entry)
    if isinstance(rest.get("command"), Mapping):  # `command: {path, args, env}`
        rest |= {"command" if key == "path" else key: value for key, value in rest["command"].items()}
    url_key = next((key for key in (*mcp.url_keys.values(), *_SPELLINGS["url"]) if rest.get(key)), "url")
    found: Json = {"url": rest.pop(url_key, None)}
    for field, keys in _SPELLINGS.items():
        found.setdefault(field, next((rest.pop(key) for key in keys if key in rest), None))
    command, arguments = found["command"], found["args"] if isinstance(found["args"], list) else []
    if isinstance(command, list) and command:
        command, arguments = command[0], command[1:] + arguments
    if not command and not found["url"]:
        return None

    def text(value: Any, field: str) -> str:
        return _in_source_syntax(mcp, canonical(value) if not isinstance(value, str) else value, field)

    env, headers = (
        {key: text(value, field) for key, value in found[field].items()} if isinstance(found[field], Mapping) else {}
        for field in ("env", "headers")
    )
    for key in [key for key in _NAMING_VARIABLES if key in rest]:
        if isinstance(rest[key], list) and all(isinstance(variable, str) for variable in rest[key]):
            env |= {variable: f"${{{variable}}}" for variable in rest.pop(key)}
        elif isinstance(rest[key], Mapping):
            headers |= {header: f"${{{variable}}}" for header, variable in rest.pop(key).items()}
        elif isinstance(rest[key], str):
            headers["Authorization"] = f"Bearer ${{{rest.pop(key)}}}"
    fields: Json
    if command:
        fields = {"command": text(command, "command"), "args": [text(word, "args") for word in arguments], "env": env}
    else:
        fields = {"type": _transport(mcp, found["type"], url_key), "url": text(found["url"], "url"), "headers": headers}
    fields |= {key: rest[key] for key in _SHARED if mcp.takes.get(key) == key and key in rest and _passes(mcp, key)}
    fields["disabled"] = bool(rest.pop("disabled", False)) | (rest.pop("enabled", True) is False)
    rest.pop("name", None)
    fields["description"] = rest.pop("description", None)
    return Item("mcps", name, origin, {key: value for key, value in fields.items() if value}, native=rest)


def _passes(mcp: Mcp, key: str) -> bool:
    """Whether the harness takes the value as it is, and not in another unit."""
    return not mcp.finish or mcp.finish({"command": "x", key: 1234}).get(key) == 1234


def _transport(mcp: Mcp, native: Any, url_key: str) -> str | None:
    """None for `http`, which is the default, and where the entry does not say."""
    fitting = [
        transport
        for transport, written in mcp.types.items()
        if transport != "stdio" and written == native and mcp.url_keys.get(transport, "url") == url_key
    ]
    transport = fitting[0] if len(fitting) == 1 else native
    return transport if transport in ("sse", "ws") else None


def _in_source_syntax(mcp: Mcp, text: str, field: str) -> str:
    if not mcp.reference or field not in mcp.expands_in:
        return re.sub(r"\$\{(?!workspaceFolder|userHome)(?=[A-Za-z_])", "$${", text)
    lead, tail = map(re.escape, mcp.reference.format("\0").split("\0"))
    text = re.sub(rf"{lead}([A-Za-z_]\w*){tail}", r"${\1}", text.replace("${env:", "${"))
    return re.sub(r"^\$([A-Z_][A-Z0-9_]*)$", r"${\1}", text)


def _merge(job: Job, item: Item, variables: Variables) -> None:
    draft, target = job.drafts.find("mcps", item.name), item.owners[0]
    if draft is None and not job.is_asked(item.owners):
        return
    if draft and draft.label in job.converted:
        job.take(item, draft)
        return
    if find_secret(canonical(item.native)):
        why = "stays as it is: it has a secret in a field that takes no variable"
        job.keep_native(item, draft, why) if draft else job.tree.leave(item.claims[0].path, f"`{item.name}` {why}")
        return
    if "disabled" in item.fields and draft:
        job.keep_native(item, draft, "stays as it is: it is switched off here")
        return
    item, is_new = variables.referenced(item), draft is None
    if draft is None:
        draft = job.drafts.create("mcps", item.name)
        job.drafts.fill(draft, item.fields)
        if _is_off_in_settings(job, target, item.name):
            draft.fields["target"] = [target.name]
            job.report.notes.append(Remark(draft.label, f"is off in {target.title}, so it goes to no other harness"))
    if "disabled" in item.fields:
        draft.origins.append(item.origin)
        return
    if (draft.label, target.name) in job.holders:
        _merge_second_copy(job, item, draft)
        return
    draft.include(target.name)
    before = dict(draft.fields)
    if not reconcile_server(job, item, draft):
        draft.fields = before
        job.keep_native(item, draft, "stays as it is: this harness takes no variable where it would need one")
        return
    if not is_new and any(key in draft.spec().native(target.name) for key in CONNECTION):
        job.differs(item.origin, draft, f"{target.name} keeps its own version, under `x-{target.name}`")
    job.take(item, draft)


def _merge_second_copy(job: Job, item: Item, draft: Draft) -> None:
    """A harness with two files has the server in both, and one spec cannot give it two versions."""
    view = _view(job, draft, item.owners[0])
    if view is None or _connection(view) != _connection(item):
        namesake, draft = draft, job.drafts.create("mcps", f"{item.name}-{item.owners[0].name}")
        job.drafts.fill(draft, item.fields | {"target": item.owners[0].name})
        job.differs(item.origin, namesake, f"it is kept as `{draft.name}`")
    job.take(item, draft)


def _connection(item: Item) -> Json:
    """Without the default of a reference, which many harnesses cannot say."""
    return {key: re.sub(r":-[^}]*\}", "}", canonical(item.fields.get(key))) for key in CONNECTION}


def _view(job: Job, draft: Draft, target: Target) -> Item | None:
    assert target.mcp
    slot = _slot(target.mcp, target.mcp.address, draft.name)
    entry = next((output.value for output in job.preview(draft.spec(), target) if output.slot == slot), None)
    return read_server(target.mcp, draft.name, entry, "")


def reconcile_server(job: Job, item: Item, draft: Draft) -> bool:
    """Give the target's own block what it takes for sync to write this server. False if nothing can."""
    target, wanted = item.owners[0], _connection(item)
    view = _view(job, draft, target)
    differing = [key for key in CONNECTION if view is None or _connection(view)[key] != wanted[key]]
    if differing:
        shared = draft.spec().fields_for(target.name)
        keys = CONNECTION if {"command", "url"} & set(differing) else differing
        draft.set_native(target.name, {k: item.fields.get(k) for k in keys if item.fields.get(k) != shared.get(k)})
        view = _view(job, draft, target)
    if view is None or _connection(view) != wanted:
        return False
    draft.set_native(target.name, {key: value for key, value in item.native.items() if view.native.get(key) != value})
    return _view(job, draft, target) is not None
