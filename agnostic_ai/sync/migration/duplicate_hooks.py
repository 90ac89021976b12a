"""Finds hooks already in place that are a spec's own command in another spelling, and would fire beside it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence

from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import Output, is_entry
from agnostic_ai.model.target import Hooks
from agnostic_ai.native.hook_layout import InstalledHook, handler_in_slot, handlers_in
from agnostic_ai.native.hook_shell import unwrap
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.sync.migration.go_program import GoMigration
from agnostic_ai.sync.state.documents import digest
from agnostic_ai.sync.state.ledger import Key, Record

# The Go program puts these around the user's command. They are matched once the quotes are gone.
_GO_WRAPPING = r"\[[^\]]*\] *(?:\|\||&&) *exit 0; *|export AGNOSTIC_AI_TARGET=\w+ *(?:;|&&) *|cd \S+ \|\| exit 1; "
_PROJECT_ROOT = r"(?:\$\{?\w+_PROJECT_DIR\}?|\$\(git rev-parse --show-toplevel\)|(?<!\S)\.)/"
_SOURCE_SCRIPTS = r"(?:(?:~|\$\{?HOME\}?)/)?\.agnostic-ai/scripts/"
# It may call itself through a variable, and a script of its own may be missing from a fresh clone.
_GO_ONLY = (
    r"^export AGNOSTIC_AI_TARGET=|\bagnostic-ai(?: hook memory\b|\b.* hook memory --target )|HANDOFF\.auto\.md"
    r"|\bagnostic-ai-(?:protect\b|worktree-setup\.sh|cloud-install\.sh)"
)


def duplicate_hooks(
    site: GoMigration, files: Mapping[str, Sequence[Output]], inherited: Mapping[Key, Record]
) -> dict[Key, Record]:
    """Records that let sync put its own spelling in their place. The Go program's other hooks are among them."""
    found = {}
    going = [path for path, _ in inherited if path not in files and site.is_unshared(path)]
    for target in site.targets:
        hooks = target.hooks
        named = hooks and site.paths.named_path(target, hooks.at, "hooks-file")
        if not hooks or not named or not named.endswith(".json") or not (real := site.existing([named])):
            continue
        path, label = real[0], site.disk.label(real[0])
        wanted = [output for output in files.get(path, ()) if output.kind == "hooks" and is_entry(output.slot)]
        new = [output for output in wanted if not site.records.owns(output.key)]
        if not new and not site.is_evident:
            continue
        slots = {output.slot for output in files.get(path, ())}
        scripts = site.paths.named_path(target, hooks.scripts, "hooks-dir")
        for handler in handlers_in(parse_native(read_text(site.data(path), label), label), hooks):
            if handler.slot in slots or site.records.owns((path, handler.slot)):
                continue
            if hooks.named_sets and json.loads(handler.slot)[0] != hooks.address[0]:
                continue  # The hook is in one of the user's own sets.
            is_generated = site.is_evident and (
                re.search(_GO_ONLY, handler.command) or any(script in handler.command for script in going)
            )
            if is_generated or any(_is_twin(handler, output, hooks, scripts, site.is_evident) for output in new):
                record = Record((digest(handler.value),), (), (target.name,))
                found[path, handler.slot] = record._replace(adopted=not site.is_evident, inherited=site.is_evident)
    return found


def _is_twin(handler: InstalledHook, output: Output, hooks: Hooks, scripts: str | None, is_generated: bool) -> bool:
    """A hand-written hook must also agree in its matcher and its other fields, or something of it would be lost."""
    wanted = handler_in_slot(output.slot, output.value)
    if wanted is None or wanted.event != handler.event:
        return False
    if _bare(wanted.command, hooks, scripts) != _bare(handler.command, hooks, scripts):
        return False
    ours, theirs = set(wanted.matcher.split("|")), set(handler.matcher.split("|"))
    if is_generated:
        return not ours.isdisjoint(theirs)
    rest = (key for key in handler.value if key not in (hooks.command_key, "matcher"))
    return ours == theirs and all(wanted.value.get(key) == handler.value[key] for key in rest)


def _bare(command: str, hooks: Hooks, scripts: str | None) -> str:
    """A script in the source and its copy in the target's `scripts` folder count as one."""
    command = re.sub("[\"']", "", unwrap(command, hooks.has_shell).command)
    command = re.sub(f"{_GO_WRAPPING}|{_PROJECT_ROOT}", "", command).strip()
    if scripts:
        return re.sub(_SOURCE_SCRIPTS, lambda _: f"{scripts}/", command)
    return command
