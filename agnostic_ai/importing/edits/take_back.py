"""Takes hand edits of outputs back into the specs that they came from."""

from __future__ import annotations

from typing import Any

from agnostic_ai.base.errors import InputError, own_command
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.importing.edits.entry_edits import take_hook, take_rewritten_hook, take_server
from agnostic_ai.importing.edits.line_edits import Untraceable
from agnostic_ai.importing.edits.lost_bases import rebuilt_base
from agnostic_ai.importing.edits.originals import edit_original
from agnostic_ai.importing.edits.removed_entries import take_removed_entries
from agnostic_ai.importing.edits.spec_editor import SpecEditor, Stuck
from agnostic_ai.importing.edits.text_edits import take_block, take_copy, take_document, take_new_assets
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import handler_at
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import SKILL_FILE
from agnostic_ai.sync.planning.verdicts import EDITED, FINE, STALE, Verdict
from agnostic_ai.sync.state.documents import digest, open_document

# An edited setting or environment has no lines to trace, and is read as if the user had written all of it.
_TRACEABLE = (INSTRUCTIONS, "skills", "agents", "commands", "hooks", "mcps", "ignore", "reviews")


def take_edits_back(job: Job, variables: Variables) -> None:
    editor = SpecEditor(job, variables)
    asked = [target for target in job.readers if target.name in job.asked]
    for verdict in list(job.tree.verdicts.values()):
        output = verdict.output
        if not output or (output.kind not in _TRACEABLE and output.mode is None):
            continue
        if job.tree.is_source_empty and not job.tree.is_traceable_edit(*verdict.key):
            continue
        target = next((target for target in asked if target.name in output.targets), None)
        if target is None:
            continue
        try:
            with job.findings.collecting():
                _take_one(editor, verdict, output, target)
        except Stuck as why:
            _report(job, output, str(why))
        except Untraceable as line:
            _report(job, output, f"it changes a line that sync adds, or that another edit changed: {line}")
    with job.findings.collecting():
        take_removed_entries(job)


def _report(job: Job, output: Output, why: str) -> None:
    own = [spec for spec in output.specs if not spec.startswith("builtin:")] or output.specs
    sync = own_command("sync --force", job.tree.is_global)
    remedy = f"make it in {' or '.join(own[:3])}, then run `{sync}`"
    job.report.conflicts.append(Remark(job.tree.label(output.path), f"the edit is not taken: {why}; {remedy}"))
    if output.slot not in (BLOCK, PATTERNS):
        job.tree.settled.add(output.key)


def _take_one(editor: SpecEditor, verdict: Verdict, output: Output, target: Target) -> None:
    if output.path.endswith(f"/{SKILL_FILE}") and verdict.state in (FINE, STALE, EDITED):
        take_new_assets(editor, output)
    if output.kind == "hooks" and editor.tree.was_deleted(verdict):
        take_rewritten_hook(editor, output, target)
    if verdict.state != EDITED:
        return
    base = _base(editor, verdict, output)
    if output.mode is not None and base != output.value:
        raise Stuck("its source has changed too since the last sync")
    if output.mode is not None:
        take_copy(editor, output)
    elif output.slot in (BLOCK, PATTERNS):
        take_block(editor, output, target, base, verdict.current)
    elif output.kind == "mcps":
        take_server(editor, output, target, base, verdict.current)
    elif output.slot == FILE:
        take_document(editor, output, target, base, verdict.current)
    else:
        take_hook(editor, output, target, handler_at(*output.key, base), handler_at(*output.key, verdict.current))
    editor.settle(output.path, output.slot, output)
    edit_original(editor.job, output.key, base, verdict.current)


def _base(editor: SpecEditor, verdict: Verdict, output: Output) -> Any:
    """What the user's edit started from."""
    digests = verdict.record.digests
    if verdict.base is not ABSENT:
        return verdict.base
    if verdict.is_source_unchanged:
        return output.value
    if (last := editor.written.last_value(output.slot, verdict.record)) is not ABSENT:
        return last
    original = editor.job.originals.get(verdict.key)
    if original and digest(original.value) in digests[:1]:
        return original.value  # A kept server had a spelling of its own, which the edit has ended.
    if editor.tree.is_global:
        head = None
    else:
        head = editor.tree.disk.git.committed([output.path]).get(output.path)
    try:
        committed = open_document(output.path, output.slot, head).get(output.slot)
    except InputError:
        committed = ABSENT
    if committed is not ABSENT and (not digests or digest(committed) in digests[:1]):
        return committed
    if not digests:
        return output.value
    if (rebuilt := rebuilt_base(verdict.current, output.value, digests[0])) is ABSENT:
        raise Stuck("its source, or the way that sync writes it, has changed too since the last sync")
    return rebuilt
