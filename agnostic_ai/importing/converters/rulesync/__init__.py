"""Rulesync's `.rulesync/` folder."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property

from agnostic_ai import registry
from agnostic_ai.conversion.item import Item
from agnostic_ai.conversion.tool_limits import read_limits
from agnostic_ai.importing.converters.base import Converter, mapping, target_for
from agnostic_ai.importing.converters.rulesync.hook_programs import claim_hook_programs
from agnostic_ai.importing.converters.rulesync.hooks import read_hooks
from agnostic_ai.importing.converters.rulesync.permissions import read_permissions
from agnostic_ai.importing.converters.rulesync.settings import FOLDER, Settings, by_target
from agnostic_ai.importing.converters.servers import add_servers
from agnostic_ai.importing.kinds.settings import add_patterns
from agnostic_ai.importing.tree import is_worth_reading
from agnostic_ai.model.target import Json
from agnostic_ai.native.rule_files import as_list

_FOLDERS = {"rules": "rules", "commands": "commands", "agents": "subagents", "skills": "skills"}
_PARTS = ("mcp", "hooks", "permissions")
_IGNORE_FILE = ".aiignore"


class Rulesync(Converter):
    title = "rulesync"
    folder = FOLDER
    own_words = (r"rules\[\d+\]", r"@\S*/memories/", "As this project's AI coding tool")
    preambles = ("Please also reference the following", "# Additional Conventions Beyond the Built-in Functions")

    @cached_property
    def settings(self) -> Settings:
        return Settings(*self.data("rulesync.jsonc", "rulesync.json"))

    def named_targets(self) -> Iterable[str]:
        return self.settings.targets()

    def part(self, name: str) -> tuple[str, Json]:
        return self.data(*(f"{FOLDER}/{file}" for file in _file_names(name)))

    def read(self) -> None:
        for kind, folder in _FOLDERS.items():
            for item in self.documents(kind, f"{FOLDER}/{folder}"):
                self.read_document(item)
        origin, data = self.part("mcp")
        own = dict(by_target(data, "mcpServers"))
        add_servers(self, origin, data.get("mcpServers"), own, self.settings.lacking("mcp", self.team))
        origin, data = self.part("hooks")
        read_hooks(self, origin, data, self.settings.lacking("hooks", self.team))
        if origin:
            claim_hook_programs(self.job)
        read_permissions(self, *self.part("permissions"), self.settings.lacking("permissions", self.team))
        for name in (f"{FOLDER}/{_IGNORE_FILE}", ".rulesyncignore"):
            if (path := self.job.tree.real(self.path(name))) and (text := self.job.tree.text(path)):
                self.job.converted.specs.add(add_patterns(self.job, text.split("\n"), name).label)
        self.report_unread()

    def read_document(self, item: Item) -> None:
        fields = dict(item.fields)
        routing = self.routing(fields.pop("targets", None), item.origin)
        if fields.pop("localRoot", False):
            self.leave(item.origin, "it is personal; move its text to .agnostic-ai/local/AGNOSTIC_AI.md")
            return
        if fields.pop("root", False) and "disabled" not in routing:
            self.add_instructions(item, routing.get("target", ()))
            return
        if scope := mapping(fields.pop("agentsmd", None)).get("subprojectPath"):
            fields["scope"] = scope
        for key in [key for key, value in fields.items() if isinstance(value, dict) and key != "metadata"]:
            own = fields.pop(key)
            if not (name := target_for(key)):
                self.leave(item.origin, f"`{key}` names no harness that has a target here, and is left out")
            elif own:
                fields[f"x-{name}"] = fields.get(f"x-{name}", {}) | own
        if {"**/*", "**"} & set(as_list(fields.get("globs"))):
            del fields["globs"]
        self.add(item._replace(fields=_with_shared_limits(item.kind, fields) | routing))

    def report_unread(self) -> None:
        """The user is told to remove the folder afterwards, so all that stays behind in it is named."""
        for why in self.settings.unfollowed(self.disk.workspace.is_global):
            self.leave(self.settings.origin, why)
        folder = self.path(FOLDER)
        known = {*_FOLDERS.values(), "hooks", _IGNORE_FILE, *(file for name in _PARTS for file in _file_names(name))}
        for name in sorted(filter(is_worth_reading, os.listdir(self.disk.locate(folder)))):
            if name not in known and name.isprintable() and not name.startswith(".git"):
                self.job.tree.leave(f"{folder}/{name}", "the source has no place for it")


def _file_names(part: str) -> tuple[str, ...]:
    return f"{part}.jsonc", f"{part}.json", f".{part}.json"


def _with_shared_limits(kind: str, fields: Json) -> Json:
    """An agent's tool list for one harness limits the others too, unless they have their own."""
    if kind != "agents":
        return fields
    for key, own in fields.items():
        if not key.startswith("x-"):
            continue
        agents = registry.get_target(key[2:]).agents
        if agents and agents.limit and (limits := read_limits(agents.limit, own)).get("tools"):
            return {"tools": limits["tools"]} | fields
    return fields
