"""What a harness's settings switch off. Import must not switch it on for the other harnesses."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.formats.address import lookup
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.patterns import wildcard_covers, wildcards_meet
from agnostic_ai.model.switches import Keys, Switches
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.rule_files import as_list


def keep_server_if_off(job: Job, target: Target, name: str, draft: Draft) -> None:
    if reason := why_server_is_off(job, target, name):
        _keep(job, target, draft, reason)


def why_server_is_off(job: Job, target: Target, name: str) -> str:
    """The text is empty if the server is on, with all its tools."""
    switches = _switches(target)
    for settings in _settings(job, target):
        if _is_server_off(switches, settings, name):
            return f"is off in {target.title}"
        if _has_tools_off(_setting(settings, switches.tool_flags), name):
            return f"may have tools that are off in {target.title}"
    return ""


def keep_hook_if_off(job: Job, target: Target, entry: Mapping[str, Any], draft: Draft) -> None:
    if any(_is_hook_off(_switches(target), settings, entry) for settings in _settings(job, target)):
        _keep(job, target, draft, f"is off in {target.title}")


def report_own_limits(job: Job, target: Target, path: str) -> None:
    """The harness's own names for its tools mean nothing to another."""
    switches, settings = _switches(target), job.tree.data(path)
    limits = [keys for keys in switches.tool_lists if _has_entries(_setting(settings, keys))]
    flags = _setting(settings, switches.tool_flags)
    if isinstance(flags, Mapping) and any(on is False and "_" not in tool for tool, on in flags.items()):
        limits.append(switches.tool_flags)
    for keys in limits:
        message = f"`{'.'.join(keys)}` limits {target.title} alone; write what all should obey under `permissions`"
        job.report.notes.append(Remark(job.tree.label(path), message))


def _has_entries(value: Any) -> bool:
    return isinstance(value, list) and bool(value)


def _keep(job: Job, target: Target, draft: Draft, reason: str) -> None:
    draft.fields["target"] = [target.name]
    job.report.notes.append(Remark(draft.label, f"{reason}, so it goes to no harness that lacks it"))


def _switches(target: Target) -> Switches:
    if target.settings is None:
        return Switches()
    return target.settings.switches


def _settings(job: Job, target: Target) -> list[Json]:
    if target.settings and (own := job.tree.place(target, target.settings.at)):
        return [job.tree.data(path) for path in job.tree.merged_files(target, target.settings.at, own)]
    return []


def _setting(settings: Json, keys: Keys) -> Any:
    if not keys:
        return None
    return lookup(settings, keys)


def _is_server_off(switches: Switches, settings: Json, name: str) -> bool:
    # Several harnesses have such a key at the top, each under a name of its own.
    if any(re.fullmatch(r"disabled\w*Servers", key) and name in as_list(names) for key, names in settings.items()):
        return True
    off, on = _setting(settings, switches.servers_off), _setting(settings, switches.servers_on)
    return (isinstance(off, list) and name in off) or (isinstance(on, list) and name not in on)


def _has_tools_off(flags: Any, server: str) -> bool:
    if not isinstance(flags, Mapping):
        return False
    tools = re.sub(r"[^\w-]", "_", server) + "_*"
    for pattern, is_on in reversed(list(flags.items())):
        if is_on is False and wildcards_meet(pattern, tools):
            return True
        if wildcard_covers(pattern, tools):
            break
    return False


def _is_hook_off(switches: Switches, settings: Json, entry: Mapping[str, Any]) -> bool:
    if settings.get("disableAllHooks") is True or _setting(settings, switches.hooks_on) is False:
        return True
    off = _setting(settings, switches.hooks_off)
    return isinstance(off, list) and (entry.get("name") or entry.get("command")) in off
