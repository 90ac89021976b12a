"""Merges hooks into the source. Two are the same if they run the same thing at the same moment."""

from __future__ import annotations

from collections import Counter
from copy import deepcopy

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.conversion.hooks import FoundHook, handler_fields, hook_name
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import handlers, written_handlers
from agnostic_ai.importing.kinds.hook_reach import hook_routing, keep_conditional, keep_with_named_harness, written_for
from agnostic_ai.importing.kinds.keeping import is_kept, stays_as_written
from agnostic_ai.importing.kinds.shell_commands import (
    identity,
    settle_named_files,
    settle_windows_files,
    with_forward_slashes,
    with_source_scripts,
)
from agnostic_ai.importing.kinds.switches import keep_hook_if_off
from agnostic_ai.model.events import COMMON_DIALECT
from agnostic_ai.model.outputs import FILE, Claim
from agnostic_ai.model.spec import ROUTING_FIELDS
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.native.hook_events import portable_event
from agnostic_ai.native.hook_layout import handlers_in
from agnostic_ai.native.hook_shell import stands_down
from agnostic_ai.native.hook_words import TARGET_VARIABLE
from agnostic_ai.render.environments import started_fields
from agnostic_ai.sync.planning.verdicts import FINE

_TRIGGER_AND_COMMAND = ("on", "match", "event", "matcher", "command", "args")


def import_hooks(job: Job) -> None:
    seen: set[tuple[str, str]] = set()
    staying: list[tuple[Target, Hooks, list[FoundHook]]] = []
    for target in job.readers:
        if not target.hooks:
            continue
        with job.findings.collecting():
            if target.hooks.listed:
                _take_converted_list(job, target, target.hooks)
            found = [one for one in handlers(job.tree, target) if one.key not in seen and job.tree.is_open(*one.key)]
            seen |= {handler.key for handler in found}
            # Sync knows an entry by its event, matcher and command, so it would write one over its twin.
            counts = Counter(handler.key for handler in found if handler.slot != FILE)
            twins = [handler for handler in found if counts[handler.key] > 1]
            if twins:
                staying.append((target, target.hooks, twins))
            if found:
                _Merger(job, target, target.hooks).merge([handler for handler in found if handler not in twins])
    for target, hooks, twins in staying:
        _Merger(job, target, hooks).leave_twins(twins)


def _take_converted_list(job: Job, target: Target, hooks: Hooks) -> None:
    """Import does not read one list of hooks, but it knows another tool's entries there by their commands."""
    path = job.tree.place(target, hooks.at, "hooks-file")
    if not path or not job.converted.hook_commands:
        return
    for handler in handlers_in(job.tree.data(path), hooks):
        if (target.name, handler.command) in job.converted.hook_commands and job.tree.is_open(path, handler.slot):
            job.take_output([Claim(path, handler.slot, (target.name,))])
            job.tree.settled.add((path, handler.slot))


class _Merger:
    def __init__(self, job: Job, target: Target, hooks: Hooks) -> None:
        self.job, self.target, self.hooks = job, target, hooks
        # This holds what each spec would give the target if it were meant for it.
        self.known = [(draft, view) for draft in job.drafts.of_kind("hooks") for view in self.views(draft, True)]

    def views(self, draft: Draft, unrouted: bool = False) -> list[FoundHook]:
        spec = draft.spec()
        if unrouted and not spec.reaches(self.target.name):
            fields = {key: value for key, value in spec.fields.items() if key not in ROUTING_FIELDS}
            spec = spec._replace(fields=fields | {"target": [self.target.name]})
        return written_handlers(self.job.preview(spec, self.target))

    def action(self, handler: FoundHook) -> tuple[str, str]:
        """When it runs, and what."""
        fields, _ = handler_fields(self.hooks, handler)
        what = [fields.get(key) for key in ("url", "server", "tool", "prompt")]
        command = identity(" ".join([fields.get("command", ""), *map(str, fields.get("args", ()))]))
        return portable_event(handler.event, self.hooks.events) or handler.event, canonical([command, *what])

    def merge(self, found: list[FoundHook]) -> None:
        # Exact matches first, so that a hook with another matcher cannot take their spec.
        for handler in sorted(found, key=lambda handler: self.same(handler) is None):
            with self.job.merging(self.job.tree.label(handler.path)):
                self.merge_one(handler)
        self.claim_supports({handler.path for handler in found})

    def leave_twins(self, twins: list[FoundHook]) -> None:
        for handler in twins:
            if draft := self.same(handler):
                self.pass_by(draft, handler)
            why = "that have one matcher and one command stay as they are: sync cannot tell them apart"
            self.job.tree.leave(handler.path, f"`{handler.event}` hooks {why}")

    def same(self, handler: FoundHook) -> Draft | None:
        wanted = self.action(handler), _tools(handler.matcher)
        return next((d for d, view in self.known if (self.action(view), _tools(view.matcher)) == wanted), None)

    def similar(self, handler: FoundHook) -> Draft | None:
        """The same action under another matcher, in a spec that this target does not have yet."""
        for draft, view in self.known:
            verdict = self.job.tree.verdicts.get(view.key)
            is_held = (draft.label, self.target.name) in self.job.holders or (verdict and verdict.state == FINE)
            if not is_held and self.action(view) == self.action(handler):
                return draft
        return None

    def merge_one(self, handler: FoundHook) -> None:
        job, target = self.job, self.target
        if started_fields(target, self.command_of(handler)):
            return  # The hook belongs to an environment.
        fields, own = handler_fields(self.hooks, handler)
        is_generated = handler.slot == FILE or TARGET_VARIABLE in canonical(handler.entry)
        claim = Claim(handler.path, handler.slot, (target.name,), not is_generated)
        item = Item("hooks", handler.event, job.tree.label(handler.path), fields, owners=(target,), claims=(claim,))
        if fields.get("command", "").startswith("agnostic-ai hook ") and self.is_ours(fields["command"], claim):
            return
        draft = self.same(handler) or self.similar(handler)
        if draft is None and (target.name, self.command_of(handler)) in job.converted.hook_commands:
            job.take_output([claim])  # Sync spells the other tool's hook otherwise here, as in a script.
            return
        if draft is None and target.name not in job.asked:
            job.pass_over(item._replace(is_generated=is_generated))
            return
        if draft and draft.label in job.converted.specs:
            self.take_converted(handler, item, draft)
            return
        if obstacle := self.obstacle(handler, fields):
            job.tree.leave(handler.path, f"a `{handler.event}` hook stays as it is: {obstacle}")
            return
        # Sync wrote a command that stands down, and no harness that borrows its file would run a kept one.
        must_stay = not is_generated and not stands_down(self.command_of(handler)) and is_kept(job, *handler.key)
        if "command" in fields:
            command = with_forward_slashes(job, target, fields["command"])
            fields["command"] = with_source_scripts(job, target, command, must_stay)
            settle_named_files(job, fields["command"])
        settle_windows_files(job, fields.get("commandWindows", ""))
        self.settle(handler, item._replace(is_generated=is_generated), draft, own, must_stay)

    def take_converted(self, handler: FoundHook, item: Item, draft: Draft) -> None:
        """The entry does not keep its spelling, which may name a script in the other tool's folder."""
        draft.include(self.target.name)
        if is_kept(self.job, *handler.key):
            self.job.keep_at(draft, self.target.name, handler.path)
        self.job.take_converted(item, draft)

    def settle(self, handler: FoundHook, item: Item, draft: Draft | None, own: Json, must_stay: bool) -> None:
        """Put the hook into its draft or a new one, so that sync writes it back with the same meaning."""
        job, name = self.job, self.target.name
        routing = hook_routing(job, self.target, self.hooks, handler)
        if (
            must_stay
            and draft
            and job.tree.paths.places_of(draft.spec(), name)
            and handler.key not in job.tree.verdicts
        ):
            # The harness has the hook a second time, and one spec holds only one spelling for it.
            draft, routing = None, {"target": [name]}
        is_new = draft is None
        dialect = written_for(self.target, self.hooks, handler, item.is_generated)
        if draft is None:
            draft = self.new_draft(item, dialect, routing)
            keep_hook_if_off(job, self.target, handler.entry, draft)
        draft.include(name)
        self.record_dialect(draft, dialect)
        before = draft.data()
        if not self.reconcile(handler, draft, own):
            self.give_up(item, draft, is_new)
            return
        if not is_new and draft.data() != before:
            job.differs(item.origin, draft, f"{name} keeps its own version, under `x-{name}`")
        if is_new:
            self.known += [(draft, view) for view in self.views(draft)]
        if must_stay and not self.keep(handler, draft):
            self.pass_by(draft, handler)
            job.keep_native(item, draft, "has a hook that stays as it is: sync would spell it differently")
            return
        job.take(item, draft)

    def new_draft(self, item: Item, dialect: str, routing: Json) -> Draft:
        fields = dict(item.fields)
        if dialect not in ("", COMMON_DIALECT):
            fields["dialect"] = dialect
        draft = self.job.drafts.create("hooks", hook_name(fields))
        self.job.drafts.fill(draft, fields | routing)
        if not item.is_generated:
            keep_with_named_harness(self.job, self.target, draft)
            if "if" in fields:
                keep_conditional(self.job, draft)
        return draft

    def command_of(self, handler: FoundHook) -> str:
        return str(handler.entry.get(self.hooks.command_key, ""))

    def record_dialect(self, draft: Draft, dialect: str) -> None:
        """A command that two harnesses ran as it is has served both, so each keeps giving it its own payloads."""
        if dialect and dialect != draft.spec().fields_for(self.target.name).get("dialect", COMMON_DIALECT):
            draft.set_native(self.target.name, {"dialect": dialect})

    def obstacle(self, handler: FoundHook, fields: Json) -> str:
        """Why no spec can hold the hook. The text is empty if one can."""
        if fields.get("type", "command") not in self.hooks.types:
            return f"the source has no `{fields['type']}` hooks"
        if find_secret(canonical(handler.entry)):
            return "it seems to hold a secret"
        return ""

    def keep(self, handler: FoundHook, draft: Draft) -> bool:
        """Make sync write the handler where and as it is. If it cannot, the draft stays as it was."""
        name, before = self.target.name, deepcopy(draft.fields)
        self.job.keep_at(draft, name, handler.path)
        views = self.views(draft)
        # The target's own block would change every other copy that the spec gives this target.
        if len(views) == 1:
            draft.set_native(name, self.spelling(handler, views[0]))
        if stays_as_written(self.job, draft, self.target, *handler.key):
            return True
        draft.fields = before
        return False

    def spelling(self, handler: FoundHook, view: FoundHook) -> Json:
        """The fields in which the handler is spelled otherwise than sync would spell it."""
        own: Json = {}
        if view.matcher != handler.matcher:
            own["matcher"] = handler.matcher
        if self.command_of(view) != self.command_of(handler):
            own["command"] = self.command_of(handler)
        for key in ("type", "args"):
            if key in handler.entry and key not in view.entry:
                own[key] = handler.entry[key]
        # A field that came from another harness's copy of the hook is taken out again.
        fields, written = handler_fields(self.hooks, handler)[0], handler_fields(self.hooks, view)[0]
        return own | {key: None for key in written if key not in (*fields, *_TRIGGER_AND_COMMAND)}

    def pass_by(self, draft: Draft, handler: FoundHook) -> None:
        """The handler stays the user's, so no harness that runs its file may get the spec as well."""
        draft.exclude(self.target.name)
        for peer in self.job.team:
            runs_file = peer.hooks and handler.path in self.job.tree.paths.paths(peer, peer.hooks.also_runs)
            if runs_file and (draft.label, peer.name) not in self.job.holders:
                draft.exclude(peer.name)
        if isinstance(excluded := draft.fields.get("target-exclude"), list):
            excluded.sort()  # A second import must find nothing to change.

    def give_up(self, item: Item, draft: Draft, is_new: bool) -> None:
        why = "has a hook that stays as it is: sync cannot write it back for this harness"
        if is_new:
            self.job.drafts.discard(draft)
            self.job.tree.leave(item.claims[0].path, f"`{item.name}` {why}")
        else:
            self.job.keep_native(item, draft, why)

    def is_ours(self, command: str, claim: Claim) -> bool:
        """A call that a builtin, or sync itself, adds. It needs no spec."""
        name = command.split()[2]
        for builtin, spec in self.job.builtin_specs:
            if any(text.split()[2:3] == [name] for text in spec.fields.get("command", ())):
                self.job.builtins.add(builtin)
                self.job.claims.append(claim._replace(is_users=False))
                return True
        return name in ("context", "protect", "outbox")

    def reconcile(self, handler: FoundHook, draft: Draft, own: Json) -> bool:
        view = next((view for view in self.views(draft) if self.action(view) == self.action(handler)), None)
        if view is None:
            return False
        fields, written = handler_fields(self.hooks, handler)[0], handler_fields(self.hooks, view)[0]
        own = {key: value for key, value in own.items() if view.entry.get(key) != value}
        for key, value in fields.items():
            if key not in _TRIGGER_AND_COMMAND and written.get(key) != value:
                own[key] = value
        if _tools(view.matcher) != _tools(handler.matcher):
            own["matcher"] = handler.matcher
        if view.event != handler.event:
            own |= {"event": handler.event, "matcher": handler.matcher}
        draft.set_native(self.target.name, own)
        return bool(self.views(draft))

    def claim_supports(self, paths: set[str]) -> None:
        """The keys that only served the hooks go with the last of them."""
        job, name = self.job, (self.target.name,)
        claimed = {claim[:2] for claim in job.claims}
        for path in paths:
            if (path, FILE) in claimed:
                continue
            if all(handler.key in claimed for handler in handlers(job.tree, self.target) if handler.path == path):
                keys = [key for key in self.hooks.scaffold if key in job.tree.data(path)]
                job.take_output([Claim(path, canonical([key]), name) for key in keys])
        if self.hooks.environment and (file := job.tree.place(self.target, self.hooks.environment.at)):
            slot = canonical((*self.hooks.environment.address, TARGET_VARIABLE))
            if job.tree.is_open(file, slot):
                job.claims_if_wanted.append(Claim(file, slot, name, is_users=False))


def _tools(matcher: str) -> set[str]:
    return set(matcher.split("|")) - {"", "*", ".*"}
