"""The servers of another tool's source: a shared list, and each harness's changes to it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.converters.base import Converter, mapping
from agnostic_ai.importing.kinds.servers import read_server
from agnostic_ai.model.target import Json
from agnostic_ai.native.servers import CONNECTION, STANDARD


def add_servers(
    converter: Converter, origin: str, shared: Any, own: Mapping[str, Any], lacking: Collection[str]
) -> None:
    """`own` has, for a target, the servers that it alone gets or gets differently. Those `lacking` got none."""
    specs: dict[str, Json] = {}
    for target, servers in [("", shared), *own.items()]:
        for name, entry in mapping(servers).items():
            if entry is None and name in specs:
                specs[name].setdefault("target-exclude", []).append(target)
                continue
            item = read_server(STANDARD, name, entry, origin)
            if item is None or find_secret(canonical(item.native)):
                converter.leave(origin, f"`{name}` has no command or address, or has a secret in an unusual field")
                continue
            routing = converter.routing(item.native.pop("targets", None), origin)
            fields = converter.variables.referenced(item).fields | item.native
            if name in specs:
                _add_own_version(specs[name], target, fields)
            elif target:
                specs[name] = fields | {"target": [target]}
            else:
                specs[name] = fields | routing
    for name, fields in specs.items():
        converter.add(Item("mcps", name, origin, converter.without(origin, fields, lacking)))


def _add_own_version(spec: Json, target: str, fields: Json) -> None:
    spec[f"x-{target}"] = dict.fromkeys(sorted(spec.keys() & set(CONNECTION))) | fields
    if "target" in spec:
        spec["target"].append(target)
