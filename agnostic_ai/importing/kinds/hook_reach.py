"""Which harness an imported hook was written for, and which harnesses are to get it."""

from __future__ import annotations

import re

from agnostic_ai.conversion.hooks import FoundHook
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.events import COMMON_DIALECT, COMMON_EVENTS
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.native.hook_events import portable_event
from agnostic_ai.native.hook_shell import unwrap


def written_for(target: Target, hooks: Hooks, handler: FoundHook, is_generated: bool) -> str:
    """The dialect of the handler's command. The text is empty where that cannot be told."""
    unwrapped = unwrap(str(handler.entry.get(hooks.command_key, "")), hooks.has_shell)
    if is_generated or unwrapped.is_adapted or not unwrapped.command:
        return unwrapped.dialect
    # Some harnesses send Claude's payloads under Claude's names for the events.
    has_own_names = not hooks.events.items() & COMMON_EVENTS.items()
    if "before-tool" not in hooks.wire.adapts or (has_own_names and handler.event in COMMON_EVENTS.values()):
        return COMMON_DIALECT
    return target.name


def hook_routing(job: Job, target: Target, hooks: Hooks, handler: FoundHook) -> Json:
    """An event without a portable name goes only to the harnesses that share this one's names."""
    if portable_event(handler.event, hooks.events) or (handler.event in hooks.narrow_events and not handler.matcher):
        return {}
    names = {target.name}
    if _has_common_names(hooks):
        for peer in job.team:
            if peer.hooks and _has_common_names(peer.hooks) and re.fullmatch(peer.hooks.more_events, handler.event):
                names.add(peer.name)
    return {"target": sorted(names)}


def keep_with_named_harness(job: Job, target: Target, draft: Draft) -> None:
    """A command such as `tool hooks claude-code stop` tells its program who calls, which would be untrue elsewhere."""
    names = "|".join(map(re.escape, (target.name, *target.aliases)))
    argument = rf"(?<![;&|(\s])(?:\s+|=)[\"']?((?:--)?(?:{names})(?:-(?:code|cli|hooks?))?)(?![^\s\"';)])"
    command = " ".join([draft.fields.get("command", ""), *map(str, draft.fields.get("args", ()))])
    found = re.search(argument, command)
    if not found:
        return
    if any(peer is not target and draft.spec().reaches(peer.name) for peer in job.team):
        message = f"says `{found[1]}` to its program, so no other harness gets it; to share it, remove its `target`"
        job.report.notes.append(Remark(draft.label, message))
    draft.fields["target"] = [target.name]


def keep_conditional(job: Job, draft: Draft) -> None:
    """Without its condition, a hook that blocks one command would block them all."""
    able = [peer.name for peer in job.team if peer.hooks and "if" in peer.hooks.takes]
    reached = [peer.name for peer in job.team if draft.spec().reaches(peer.name)]
    draft.fields["target"] = sorted(name for name in reached if name in able)
    if len(draft.fields["target"]) < len(reached):
        job.report.notes.append(Remark(draft.label, "goes only to the harnesses that obey a hook's `if`"))


def _has_common_names(hooks: Hooks) -> bool:
    return hooks.events.items() <= COMMON_EVENTS.items()
