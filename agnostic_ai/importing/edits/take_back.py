"""Takes hand edits of outputs back into the specs that they came from."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.formats.address import ABSENT, canonical
from agnostic_ai.formats.text import read_text
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits.line_edits import Untraceable, carried_back
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.documents import read_document
from agnostic_ai.importing.kinds.hook_files import Handler, handler_at, handler_fields, handlers
from agnostic_ai.importing.kinds.packages import in_package, keep_own_globs
from agnostic_ai.importing.kinds.prompts import reconcile
from agnostic_ai.importing.kinds.servers import read_server, reconcile_server
from agnostic_ai.importing.kinds.shell_commands import identity, with_source_scripts
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.kinds import (
    has_part,
)
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.forms import SKILL_FILE, form_at
from agnostic_ai.native.generated_text import pointed_file
from agnostic_ai.native.rule_files import package_of
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.render.kept import source_body
from agnostic_ai.sync.planning.adopt_imported import Claim
from agnostic_ai.sync.planning.verdicts import EDITED, FINE, MISSING, STALE, Verdict
from agnostic_ai.sync.state.disk import OnDisk
from agnostic_ai.sync.state.documents import digest, open_document

# An edited setting or environment has no lines to trace, and is read as if the user had written all of it.
_TRACEABLE = (INSTRUCTIONS, "skills", "agents", "commands", "hooks", "mcps", "ignore", "reviews")
_ALIASES = {"tools": ("can",), "globs": ("paths", "applyTo")}
_TRIGGER = ("on", "match", "event", "matcher")
_SAME_HOOK_LIKENESS = 0.6


class _Stuck(Exception):
    """The edit cannot be taken back; the text says why."""


def take_edits_back(job: Job, variables: Variables) -> None:
    if not job.tree.is_source_empty:
        _Edits(job, variables).take()


class _Edits:
    def __init__(self, job: Job, variables: Variables) -> None:
        self.job, self.tree, self.variables = job, job.tree, variables
        self.specs: dict[str, Spec] = {}
        for spec in (*job.drafts.source.personal.specs, *job.drafts.source.shared.specs):
            self.specs.setdefault(spec.file, spec)
        self.changed: dict[tuple[str, str], Any] = {}  # a spec's field, and what an earlier edit made of it

    def take(self) -> None:
        for verdict in list(self.tree.verdicts.values()):
            output = verdict.output
            targets = [t for t in self.job.readers if output and t.name in output.targets and t.name in self.job.asked]
            if not output or not targets or (output.kind not in _TRACEABLE and output.mode is None):
                continue
            try:
                with self.job.findings.collecting():
                    self.take_one(verdict, output, targets[0])
            except (_Stuck, Untraceable) as why:
                reason = f"it changes a line that sync adds, or that another edit changed: {why}"
                own = [spec for spec in output.specs if not spec.startswith("builtin:")] or output.specs
                remedy = f"make it in {' or '.join(own[:3])}, then run `agnostic-ai sync --force`"
                message = f"the edit is not taken: {why if isinstance(why, _Stuck) else reason}; {remedy}"
                self.job.report.conflicts.append(Remark(self.tree.label(output.path), message))
                if output.slot not in (BLOCK, PATTERNS):
                    self.tree.settled.add(output.key)

    def take_one(self, verdict: Verdict, output: Output, target: Target) -> None:
        if output.path.endswith(f"/{SKILL_FILE}") and verdict.state in (FINE, STALE, EDITED):
            self.take_new_assets(output)
        if output.kind == "hooks" and verdict.state == MISSING and verdict.record.digests:
            self.take_rewritten_hook(output, target)
        if verdict.state != EDITED:
            return
        base = self.base(verdict, output)
        if output.mode is not None and base != output.value:
            raise _Stuck("its source has changed too since the last sync")
        if output.mode is not None:
            self.take_copy(output)
        elif output.slot in (BLOCK, PATTERNS):
            self.take_block(output, target, base, verdict.current)
        elif output.kind == "mcps":
            self.take_server(output, target, base, verdict.current)
        elif output.slot == FILE:
            self.take_document(output, target, base, verdict.current)
        else:
            self.take_hook(output, target, handler_at(*output.key, base), handler_at(*output.key, verdict.current))
        self.settle(output.path, output.slot, output)

    def settle(self, path: str, slot: str, output: Output) -> None:
        self.tree.settled.add((path, slot))
        self.job.claims.append(Claim(path, slot, output.targets, is_users=False, specs=output.specs))

    def base(self, verdict: Verdict, output: Output) -> Any:
        """What the user's edit started from."""
        digests = verdict.record.digests
        if verdict.base is not ABSENT:
            return verdict.base
        if digest(output.value) in digests[:1]:
            return output.value
        head = None if self.tree.is_global else self.tree.disk.git.committed([output.path]).get(output.path)
        try:
            committed = open_document(output.path, output.slot, head).get(output.slot)
        except InputError:
            committed = ABSENT
        if committed is not ABSENT and (not digests or digest(committed) in digests[:1]):
            return committed
        if digests:
            raise _Stuck("its source has changed too since the last sync")
        return output.value

    def draft(self, output: Output) -> Draft:
        spec = self.specs.get(output.specs[0]) if output.specs else None
        if spec is None:
            raise _Stuck("no spec stands behind it")
        return self.open(spec, output)

    def open(self, spec: Spec, output: Output) -> Draft:
        """A builtin's or a pack's spec is changed in a copy, which then replaces it."""
        drafts = self.job.drafts
        draft = drafts.open(spec) if drafts.is_editable(spec) else drafts.find(spec.kind, spec.name)
        if draft is None:
            draft = drafts.create(spec.kind, spec.name)
            draft.fields, draft.body, draft.assets = dict(spec.fields), spec.body, dict(spec.assets)
        draft.origins.append(self.tree.label(output.path))
        return draft

    def take_copy(self, output: Output) -> None:
        path, found = self.job.drafts.locate(output.specs[0]), self.tree.read(output.path)
        if found is None or "/packs/" in output.specs[0] or read_bytes(path) != output.value:
            raise _Stuck("the file is no plain copy of one of the project's own")
        if self.job.drafts.copies.setdefault(path, found).data != found.data:
            raise _Stuck("another copy of the file was edited differently")

    def take_new_assets(self, output: Output) -> None:
        spec = self.specs.get(output.specs[0])
        if spec is None or not spec.file.endswith(f"/{SKILL_FILE}") or not self.job.drafts.is_editable(spec):
            return
        for name, path in self.tree.files(posixpath.dirname(output.path)):
            if (path, FILE) not in self.tree.verdicts and (found := self.tree.read(path)):
                self.job.drafts.copies[self.job.drafts.locate(spec.file).parent / name] = OnDisk(*found)
                self.job.claims.append(Claim(path, FILE, output.targets, specs=output.specs))

    def take_block(self, output: Output, target: Target, base: str, current: str) -> None:
        specs = [spec for file in output.specs if (spec := self.specs.get(file)) and spec.body]
        specs = [spec for spec in specs if not _is_pointed_to(spec, base)]
        specs.sort(
            key=lambda spec: 2 * spec.is_personal if spec.kind == INSTRUCTIONS else 1 if spec.kind == "rules" else 3
        )
        drafts = self.job.drafts
        bodies = [drafts.open(spec).body if drafts.is_editable(spec) else spec.body for spec in specs]
        loose = ""
        is_root_file = output.kind == INSTRUCTIONS and not all(read_rule(spec, "").folders() for spec in specs)
        if is_root_file:
            base, current = (self.tree.imports_from_root(output.path, t, "\n".join(bodies)) for t in (base, current))
        # A new paragraph at the very end follows the last rule by chance.
        if is_root_file and specs and specs[-1].kind != INSTRUCTIONS and current.startswith(f"{base}\n\n"):
            current, loose = base, current.removeprefix(base).strip("\n")
        edited, more = carried_back(base, current, bodies, target.name if len(output.targets) == 1 else "")
        loose = "\n\n".join(filter(None, [more, loose]))
        if loose and specs and not is_root_file:
            edited[-1], loose = f"{edited[-1]}\n\n{loose}", ""
        for spec, before, after in zip(specs, bodies, edited, strict=True):
            if after != before:
                self.open(spec, output).body = after
        if loose and loose not in (draft := drafts.instructions()).body:
            draft.body = f"{draft.body}\n\n{loose}".strip("\n")
            draft.origins.append(self.tree.label(output.path))

    def take_document(self, output: Output, target: Target, base: bytes, current: bytes) -> None:
        spec = self.specs.get(output.specs[0])
        is_sidecar = output.kind == "skills" and not output.path.endswith(f"/{SKILL_FILE}")
        if spec is None or is_sidecar or output.kind not in (INSTRUCTIONS, "skills", "agents", "commands"):
            raise _Stuck("the file is made from the spec's fields")
        kind, label = "rules" if output.kind == INSTRUCTIONS else output.kind, self.tree.label(output.path)
        if not has_part(target, kind):
            raise _Stuck("the file joins several specs")
        form = form_at(target, kind, output.path)
        old, new = (read_document(kind, form, spec.name, read_text(data, label), label) for data in (base, current))
        if kind == "rules" and target.rules and (package := package_of(target.rules, output.path)):
            old, new = (in_package(item._replace(place=output.path), package) for item in (old, new))
        draft = self.open(spec, output)
        before, after = (source_body(self.tree.paths, target, kind, output.path, item.body) for item in (old, new))
        if kind == "rules":
            before, after = (self.tree.imports_from_root(output.path, text, draft.body) for text in (before, after))
        (body,), loose = carried_back(before, after, [draft.body], target.name)
        self.set_fields(draft, target, old.fields, new.fields)
        draft.body = "\n\n".join(filter(None, [body, loose]))
        if spec.kind != INSTRUCTIONS:
            keys = {key for key in old.native | new.native if old.native.get(key) != new.native.get(key)}
            reconcile(self.job, new, draft, target, keys)
            keep_own_globs(new, draft)

    def take_server(self, output: Output, target: Target, base: Any, current: Any) -> None:
        assert target.mcp
        draft, label = self.draft(output), self.tree.label(output.path)
        old, new = (read_server(target.mcp, draft.name, entry, label) for entry in (base, current))
        if old is None or new is None or find_secret(canonical(new.native)):
            raise _Stuck("the server has no command or address, or a secret in a field that takes no variable")
        new = self.variables.referenced(new._replace(owners=(target,)))
        if "disabled" in new.fields:
            draft.exclude(target.name)
            return
        self.set_fields(draft, target, old.fields, new.fields)
        if base == output.value and not reconcile_server(self.job, new, draft):
            raise _Stuck("this harness takes no variable where the server would need one")

    def take_rewritten_hook(self, output: Output, target: Target) -> None:
        """A hook is known by its command and matcher, so editing one looks like a removal and an addition."""
        old = handler_at(*output.key, output.value) if output.slot != FILE else None
        if old is None or target.hooks is None:
            return
        hooks = target.hooks

        def likeness(new: Handler) -> float:
            commands = [identity(handler_fields(hooks, handler)[0].get("command", "")) for handler in (old, new)]
            is_kin = commands[0].split()[:1] == commands[1].split()[:1] and new.matcher == old.matcher
            return max(SequenceMatcher(None, commands[0], commands[1]).ratio(), _SAME_HOOK_LIKENESS * is_kin)

        found = [h for h in handlers(self.tree, target) if (h.path, h.event) == (old.path, old.event)]
        new = max(
            (h for h in found if self.tree.is_open(*h[:2]) and h[:2] not in self.tree.verdicts),
            key=likeness,
            default=None,
        )
        if new and likeness(new) >= _SAME_HOOK_LIKENESS:
            self.take_hook(output, target, old, new)
            self.settle(new.path, new.slot, output)

    def take_hook(self, output: Output, target: Target, old: Handler | None, new: Handler | None) -> None:
        if not target.hooks or not old or not new or find_secret(canonical(new.entry)):
            raise _Stuck("it is no hook, or it seems to hold a secret")
        draft = self.draft(output)
        (before, own_before), (after, own_after) = (handler_fields(target.hooks, handler) for handler in (old, new))
        if before.get("command") != after.get("command"):
            command = with_source_scripts(self.job, target, after["command"])
            listed = draft.spec().fields.get("command", [])
            if len(listed) > 1:
                after["command"] = [command if identity(c) == identity(before["command"]) else c for c in listed]
            else:
                after["command"] = command
                draft.fields.pop("args", None)
        if old.matcher != new.matcher:
            draft.fields = {key: value for key, value in draft.fields.items() if key not in _TRIGGER}
            before = {key: value for key, value in before.items() if key not in _TRIGGER}
        self.set_fields(draft, target, before, after)
        changed = [key for key in own_before | own_after if own_before.get(key) != own_after.get(key)]
        draft.set_native(target.name, {key: own_after.get(key) for key in changed})

    def set_fields(self, draft: Draft, target: Target, old: Json, new: Json) -> None:
        """The edit is for every harness, unless this one has the field to itself or another's edit says otherwise."""
        own = draft.fields.get(f"x-{target.name}") or {}
        for key in [key for key in old | new if old.get(key) != new.get(key)]:
            value = new.get(key)
            is_contested = self.changed.setdefault((draft.label, key), value) != value and key != "model"
            if key in own or is_contested:
                is_choice = key in ("model", "effort") and isinstance(value, Mapping)
                draft.set_native(target.name, {key: value[target.name] if is_choice and value else value})
                if is_contested:
                    self.job.differs(draft.origins[-1], draft, f"{target.name} keeps its own `{key}`")
                continue
            value = _patched(draft.fields.get(key), old.get(key), value, key)
            for name in (key, *_ALIASES.get(key, ())) if value is None else _ALIASES.get(key, ()):
                draft.fields.pop(name, None)
            self.job.drafts.fill(draft, {key: value})


def _is_pointed_to(spec: Spec, block: str) -> bool:
    """Whether the block only says where the spec's text is."""
    files = filter(None, map(pointed_file, block.split("\n")))
    return any(file == spec.file or f"/{spec.kind}/{spec.name}." in file for file in files)


def _patched(shared: Any, old: Any, new: Any, key: str) -> Any:
    """Of a map, only the keys that the edit touched: this harness may never have seen the others."""
    if key in ("model", "effort") and isinstance(shared, str) and new:
        return {"default": shared} | new
    if not isinstance(shared, Mapping) or not isinstance(new or {}, Mapping) or not isinstance(old or {}, Mapping):
        return new
    old, new = old or {}, new or {}
    kept = {name: value for name, value in shared.items() if name in new or name not in old}
    return kept | {name: value for name, value in new.items() if old.get(name) != value} or None
