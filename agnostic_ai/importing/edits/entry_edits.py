"""Takes back an edit of a server or a hook."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Any

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.conversion.hooks import FoundHook, handler_fields
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.edits.originals import move_original
from agnostic_ai.importing.edits.spec_editor import SpecEditor, Stuck, changed_keys
from agnostic_ai.importing.kinds.hook_files import handler_at, handlers
from agnostic_ai.importing.kinds.servers import read_server, reconcile_server
from agnostic_ai.importing.kinds.shell_commands import identity, with_source_scripts
from agnostic_ai.importing.kinds.tool_filters import filter_fields
from agnostic_ai.model.outputs import FILE, Output
from agnostic_ai.model.target import Target

_TRIGGER = ("on", "match", "event", "matcher")
_SAME_HOOK_LIKENESS = 0.6


def take_server(editor: SpecEditor, output: Output, target: Target, base: Any, current: Any) -> None:
    assert target.mcp
    draft, label = editor.draft(output), editor.tree.label(output.path)
    old, new = (read_server(target.mcp, draft.name, entry, label) for entry in (base, current))
    if old is None or new is None or find_secret(canonical(new.native)):
        raise Stuck("the server has no command or address, or a secret in a field that takes no variable")
    new = editor.variables.referenced(new._replace(owners=(target,)))
    if "disabled" in new.fields:
        draft.exclude(target.name)
        return
    known = [*draft.spec().native(target.name), *draft.fields]
    before, after = (item.fields | filter_fields(item.native, known) for item in (old, new))
    editor.set_fields(draft, target, before, after)
    if base == output.value and not reconcile_server(editor.job, new, draft):
        raise Stuck("this harness takes no variable where the server would need one")


def take_rewritten_hook(editor: SpecEditor, output: Output, target: Target) -> None:
    """A hook is known by its command and matcher, so editing one looks like a removal and an addition."""
    if output.slot == FILE or target.hooks is None or not (old := handler_at(*output.key, output.value)):
        return
    if not _is_from_hook_spec(editor, output):
        return  # A hook that starts an environment is read as that.
    hooks = target.hooks

    def likeness(new: FoundHook) -> float:
        commands = [identity(handler_fields(hooks, handler)[0].get("command", "")) for handler in (old, new)]
        ratio = SequenceMatcher(None, commands[0], commands[1]).ratio()
        if commands[0].split()[:1] == commands[1].split()[:1] and new.matcher == old.matcher:
            return max(ratio, _SAME_HOOK_LIKENESS)
        return ratio

    found = [h for h in handlers(editor.tree, target) if (h.path, h.event) == (old.path, old.event)]
    new = max(
        (h for h in found if editor.tree.is_open(*h[:2]) and h[:2] not in editor.tree.verdicts),
        key=likeness,
        default=None,
    )
    if new and likeness(new) >= _SAME_HOOK_LIKENESS:
        take_hook(editor, output, target, old, new)
        editor.settle(new.path, new.slot, output)
        move_original(editor.job, old.key, new.key, new.entry)


def take_hook(editor: SpecEditor, output: Output, target: Target, old: FoundHook | None, new: FoundHook | None) -> None:
    if not target.hooks or not old or not new or find_secret(canonical(new.entry)):
        raise Stuck("it is no hook, or it seems to hold a secret")
    if not _is_from_hook_spec(editor, output):
        raise Stuck("sync adds this hook for a spec of another kind")
    draft = editor.draft(output)
    (before, own_before), (after, own_after) = (handler_fields(target.hooks, handler) for handler in (old, new))
    if "command" in draft.fields and "command" not in before:
        raise Stuck("import does not read this harness's hooks")
    if before.get("command") != after.get("command"):
        command = with_source_scripts(editor.job, target, after["command"])
        listed = draft.spec().fields.get("command", [])
        if len(listed) > 1:
            after["command"] = [command if identity(c) == identity(before["command"]) else c for c in listed]
        else:
            after["command"] = command
            draft.fields.pop("args", None)
    if old.matcher != new.matcher:
        draft.fields = {key: value for key, value in draft.fields.items() if key not in _TRIGGER}
        before = {key: value for key, value in before.items() if key not in _TRIGGER}
    editor.set_fields(draft, target, before, after)
    draft.set_native(target.name, {key: own_after.get(key) for key in changed_keys(own_before, own_after)})


def _is_from_hook_spec(editor: SpecEditor, output: Output) -> bool:
    return any(file in editor.specs and editor.specs[file].kind == "hooks" for file in output.specs[:1])
