"""Rulesync's `.rulesync/` folder."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.conversion.hooks import hook_name, trigger_fields
from agnostic_ai.conversion.item import Item
from agnostic_ai.conversion.tool_limits import TOOLS, read_limits
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.converters.base import Converter, mapping, target_for
from agnostic_ai.importing.kinds.settings import add_patterns, add_permission
from agnostic_ai.model.capabilities import Capability, parse_capability
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.outputs import FILE, Claim
from agnostic_ai.model.target import At, Hooks, Json
from agnostic_ai.model.values import DECISIONS
from agnostic_ai.native.rule_files import as_list

FOLDER = ".rulesync"
_COMMON = Hooks(At(None), COMMON_EVENTS, COMMON_TOOLS, At(None))
_FOLDERS = {"rules": "rules", "commands": "commands", "agents": "subagents", "skills": "skills"}


class Rulesync(Converter):
    def named_targets(self) -> Iterable[str]:
        listed = self.data("rulesync.jsonc", "rulesync.json")[1].get("targets")
        if isinstance(listed, dict):
            return list(listed)
        return as_list(listed)

    def part(self, name: str) -> tuple[str, Json]:
        return self.data(*(f"{FOLDER}/{file}" for file in (f"{name}.jsonc", f"{name}.json", f".{name}.json")))

    def read(self) -> None:
        for kind, folder in _FOLDERS.items():
            for item in self.documents(kind, f"{FOLDER}/{folder}"):
                self.read_document(item)
        origin, data = self.part("mcp")
        self.add_servers(origin, data.get("mcpServers"), dict(_by_target(data, "mcpServers")))
        origin, data = self.part("hooks")
        for target, events in [("", data.get("hooks")), *_by_target(data, "hooks")]:
            for event, entries in mapping(events).items():
                if not isinstance(entries, list):
                    continue
                for entry in entries:
                    self.read_hook(origin, target, event, dict(mapping(entry)))
        if origin:
            self.claim_plugins()
        origin, data = self.part("permissions")
        for target, rules in [("", data.get("permission")), *_by_target(data, "permission")]:
            self.read_permissions(origin, target, mapping(rules))
        for name in (f"{FOLDER}/.aiignore", ".rulesyncignore"):
            if (path := self.job.tree.real(self.path(name))) and (text := self.job.tree.text(path)):
                add_patterns(self.job, text.split("\n"), name)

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
                fields[f"x-{name}"] = own
        if {"**/*", "**"} & set(as_list(fields.get("globs"))):
            del fields["globs"]
        self.add(item._replace(fields=_with_shared_limits(item.kind, fields) | routing))

    def read_hook(self, origin: str, target: str, event: str, entry: Json) -> None:
        if find_secret(canonical(entry)) or not entry.keys() & {"command", "url", "prompt", "tool"}:
            self.leave(origin, f"a `{event}` hook is left out: it does nothing, or seems to hold a secret")
            return
        # Its names are the common ones with a small first letter, but for the prompt's.
        if event == "beforeSubmitPrompt":
            common = COMMON_EVENTS["prompt-submit"]
        else:
            common = event[:1].upper() + event[1:]
        is_common = common in COMMON_EVENTS.values() or not re.match("before|after", event)
        fields = trigger_fields(_COMMON, common if is_common else event, str(entry.pop("matcher", None) or ""))
        fields |= {"disabled": True} if entry.pop("enabled", True) is False else {}
        fields |= {key: value for key, value in entry.items() if key != "name" and (key, value) != ("type", "command")}
        if "command" in fields:
            fields["command"] = re.sub(rf"(?:\./)?{FOLDER}/hooks/([\w./-]+)", self.take_script, str(fields["command"]))
        self.add(Item("hooks", hook_name(fields), origin, fields | ({"target": [target]} if target else {})))

    def claim_plugins(self) -> None:
        """Where hooks are code, its module would run them a second time."""
        tree = self.job.tree
        for target in self.job.team:
            if target.hooks and (own := tree.place(target, target.hooks.at, "hooks-file")):
                if not own.endswith(".js"):
                    continue
                found = tree.files(posixpath.dirname(own))
                plugins = [path for name, path in found if name.startswith("rulesync-hooks.")]
                self.job.claims += [Claim(path, FILE, (target.name,)) for path in plugins if tree.is_open(path, FILE)]

    def take_script(self, found: re.Match[str]) -> str:
        files = self.files(f"{FOLDER}/hooks")
        scripts = {name: file for name, path in files.items() if (file := self.job.tree.read(path))}
        known = self.job.drafts.scripts
        if found[1] not in scripts or any(known[n].data != scripts[n].data for n in scripts.keys() & known.keys()):
            return found[0]
        for name, file in scripts.items():
            self.job.drafts.add_script(name, file)
        return f".agnostic-ai/scripts/{found[1]}"

    def read_permissions(self, origin: str, target: str, rules: Json) -> None:
        for category, patterns in rules.items():
            tool = next((tool for tool in TOOLS if tool.lower() == category.lower()), category)
            patterns = patterns if isinstance(patterns, dict) else {"*": patterns}
            for pattern, decision in patterns.items():
                argument = "" if pattern in ("*", "**") else pattern
                found = parse_capability(str(Capability(tool, argument)))
                # Here the strictest rule wins, so asking about everything would undo each allowance beside it.
                is_default = decision == "ask" and not argument and "allow" in patterns.values()
                if not found or decision not in DECISIONS:
                    self.leave(origin, f"the rule for `{category}` `{pattern}` has no equal here, and is left out")
                elif not is_default:
                    add_permission(self.job, decision, found[0], origin, target)


def _by_target(data: Json, key: str) -> Iterator[tuple[str, Any]]:
    """The blocks such as `claudecode: {hooks: ...}`."""
    for name, block in data.items():
        if key in mapping(block) and name != key and (target := target_for(name)):
            yield target, block[key]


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
