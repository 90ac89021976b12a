"""Merges hooks into the source. Two are the same if they run the same thing at the same moment."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from functools import cached_property

from agnostic_ai.base.secrets import find_secret
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Item, Remark, slug
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import Handler, handler_fields, handlers, portable_event, written_handlers
from agnostic_ai.importing.kinds.shell_commands import identity, with_source_scripts
from agnostic_ai.model.events import COMMON_EVENTS
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.spec import PROJECT, ROUTING_FIELDS, Spec
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.render.environments import started_fields
from agnostic_ai.render.hooks.entries import TARGET_VARIABLE
from agnostic_ai.sync.planning.adopt_imported import Claim
from agnostic_ai.sync.planning.verdicts import FINE

_ADAPTER = "agnostic-ai hook run "


def import_hooks(job: Job) -> None:
    seen: set[tuple[str, str]] = set()
    staying: list[tuple[Target, Hooks, list[Handler]]] = []
    for target in job.readers:
        with job.findings.collecting():
            found = [h for h in handlers(job.tree, target) if h[:2] not in seen and job.tree.is_open(*h[:2])]
            seen |= {handler[:2] for handler in found}
            # Sync knows an entry by its event, matcher and command, so it would write one over its twin.
            counts = Counter(handler[:2] for handler in found if handler.slot != FILE)
            twins = [handler for handler in found if counts[handler[:2]] > 1]
            if target.hooks and twins:
                staying.append((target, target.hooks, twins))
            if target.hooks and found:
                _Merger(job, target, target.hooks).merge([handler for handler in found if handler not in twins])
    for target, hooks, twins in staying:
        _Merger(job, target, hooks).leave_twins(twins)


def hook_name(fields: Json) -> str:
    words = [word for word in str(fields.get("command", "")).split() if re.search(r"\w", word)]
    script = next((word for word in words if re.search(r"/[\w-]+\.\w+\W*$", word)), None)
    what = posixpath.basename(script).partition(".")[0] if script else " ".join(words[:2]) or fields.get("type", "")
    event = fields.get("on") or re.sub("(?=[A-Z])", " ", fields["event"])
    return slug(f"{event} {what}")[:60].rstrip("-")


class _Merger:
    def __init__(self, job: Job, target: Target, hooks: Hooks) -> None:
        self.job, self.target, self.hooks = job, target, hooks
        # What each spec would give this target if it were meant for it.
        self.known = [(draft, view) for draft in job.drafts.of_kind("hooks") for view in self.views(draft, True)]

    @cached_property
    def is_readable(self) -> bool:
        """Whether a command that sync writes for this target can be found again in its entry."""
        probe = Spec("hooks", "test", "test", PROJECT, {"on": next(iter(self.hooks.events)), "command": ["marker"]})
        return any("marker" in canonical(view.entry) for view in written_handlers(self.job.preview(probe, self.target)))

    def views(self, draft: Draft, unrouted: bool = False) -> list[Handler]:
        spec = draft.spec()
        if unrouted and not spec.reaches(self.target.name):
            fields = {key: value for key, value in spec.fields.items() if key not in ROUTING_FIELDS}
            spec = spec._replace(fields=fields | {"target": [self.target.name]})
        return written_handlers(self.job.preview(spec, self.target))

    def action(self, handler: Handler) -> tuple[str, str]:
        """When it runs, and what."""
        fields, _ = handler_fields(self.hooks, handler)
        what = [fields.get(key) for key in ("url", "server", "tool", "prompt")]
        command = identity(" ".join([fields.get("command", ""), *map(str, fields.get("args", ()))]))
        return portable_event(self.hooks, handler.event) or handler.event, canonical([command, *what])

    def merge(self, found: list[Handler]) -> None:
        # Exact matches first, so that a hook with another matcher cannot take their spec.
        for handler in sorted(found, key=lambda handler: self.same(handler) is None):
            with self.job.merging(self.job.tree.label(handler.path)):
                self.merge_one(handler)
        self.claim_supports({handler.path for handler in found})

    def leave_twins(self, twins: list[Handler]) -> None:
        for handler in twins:
            if draft := self.same(handler):
                draft.exclude(self.target.name)
            why = "that have one matcher and one command stay as they are: sync cannot tell them apart"
            self.job.tree.leave(handler.path, f"`{handler.event}` hooks {why}")

    def same(self, handler: Handler) -> Draft | None:
        wanted = self.action(handler), _tools(handler.matcher)
        return next((d for d, view in self.known if (self.action(view), _tools(view.matcher)) == wanted), None)

    def similar(self, handler: Handler) -> Draft | None:
        """The same action under another matcher, in a spec that this target does not have yet."""
        for draft, view in self.known:
            verdict = self.job.tree.verdicts.get(view[:2])
            is_held = (draft.label, self.target.name) in self.job.holders or (verdict and verdict.state == FINE)
            if not is_held and self.action(view) == self.action(handler):
                return draft
        return None

    def merge_one(self, handler: Handler) -> None:
        job, target = self.job, self.target
        if started_fields(target, str(handler.entry.get(self.hooks.command_key))):
            return  # it belongs to an environment
        fields, own = handler_fields(self.hooks, handler)
        is_generated = handler.slot == FILE or TARGET_VARIABLE in canonical(handler.entry)
        claim = Claim(handler.path, handler.slot, (target.name,), not is_generated)
        item = Item("hooks", handler.event, job.tree.label(handler.path), fields, owners=(target,), claims=(claim,))
        if fields.get("command", "").startswith("agnostic-ai hook ") and self.is_ours(fields["command"], claim):
            return
        if (kind := fields.get("type", "command")) not in self.hooks.types:
            if target.name in job.asked:
                job.tree.leave(
                    handler.path, f"a `{handler.event}` hook stays as it is: the source has no `{kind}` hooks"
                )
            return
        draft = self.same(handler) or self.similar(handler)
        if draft is None and target.name not in job.asked:
            return
        if find_secret(canonical(handler.entry)):
            job.tree.leave(handler.path, f"a `{handler.event}` hook stays as it is: it seems to hold a secret")
            return
        if draft is None and not self.is_readable:
            job.tree.leave(handler.path, "its hooks stay as they are: import does not read this layout")
            return
        if "command" in fields:
            fields["command"] = with_source_scripts(job, target, fields["command"])
        is_new = draft is None
        if draft is None:
            draft = job.drafts.create("hooks", hook_name(fields))
            job.drafts.fill(draft, fields | self.routing(handler))
            if "if" in fields and not is_generated:
                self.keep_conditional(item, draft)
        if draft.label not in job.converted:
            draft.include(target.name)
            before = draft.data()
            if not self.reconcile(handler, draft, own):
                self.give_up(item, draft, is_new)
                return
            if not is_new and draft.data() != before:
                job.differs(item.origin, draft, f"{target.name} keeps its own version, under `x-{target.name}`")
        if is_new:
            self.known += [(draft, view) for view in self.views(draft)]
        job.take(item._replace(is_generated=is_generated), draft)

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
        return name in ("context", "protect")

    def routing(self, handler: Handler) -> Json:
        """An event without a portable name goes only to the harnesses that share this one's names."""
        if portable_event(self.hooks, handler.event):
            return {}
        is_common = self.hooks.events.items() <= COMMON_EVENTS.items()
        peers = [
            peer.name
            for peer in self.job.team
            if is_common and peer.hooks and peer.hooks.events.items() <= COMMON_EVENTS.items()
            if re.fullmatch(peer.hooks.more_events, handler.event)
        ]
        return {"target": sorted({self.target.name, *peers})}

    def keep_conditional(self, item: Item, draft: Draft) -> None:
        """Without its condition, a hook that blocks one command would block them all."""
        able = [peer.name for peer in self.job.team if peer.hooks and "if" in peer.hooks.takes]
        reached = [peer.name for peer in self.job.team if draft.spec().reaches(peer.name)]
        draft.fields["target"] = sorted(name for name in reached if name in able)
        if len(draft.fields["target"]) < len(reached):
            self.job.report.notes.append(Remark(draft.label, "goes only to the harnesses that obey a hook's `if`"))

    def reconcile(self, handler: Handler, draft: Draft, own: Json) -> bool:
        view = next((view for view in self.views(draft) if self.action(view) == self.action(handler)), None)
        if view is None:
            return False
        fields, written = handler_fields(self.hooks, handler)[0], handler_fields(self.hooks, view)[0]
        triggers = ("on", "match", "event", "matcher", "command", "args")
        own = {key: value for key, value in own.items() if view.entry.get(key) != value}
        own |= {key: value for key, value in fields.items() if key not in triggers and written.get(key) != value}
        if _tools(view.matcher) != _tools(handler.matcher):
            own["matcher"] = handler.matcher
        # Under the harness's own name for the event, a script gets its payload and is heard in its dialect.
        is_newly_adapted = _ADAPTER in canonical(view.entry) and _ADAPTER not in canonical(handler.entry)
        if view.event != handler.event or (is_newly_adapted and handler.event not in COMMON_EVENTS.values()):
            own |= {"event": handler.event, "matcher": handler.matcher}
        draft.set_native(self.target.name, own)
        return bool(self.views(draft))

    def claim_supports(self, paths: set[str]) -> None:
        """The keys that only served the hooks go with the last of them."""
        job, name = self.job, (self.target.name,)
        claimed = {claim[:2] for claim in job.claims}
        for path in paths:
            if all(handler[:2] in claimed for handler in handlers(job.tree, self.target) if handler.path == path):
                is_module = (path, FILE) in claimed
                keys = [] if is_module else [key for key in self.hooks.scaffold if key in job.tree.data(path)]
                job.claims += [Claim(path, canonical([key]), name) for key in keys]
        if self.hooks.environment and (file := job.tree.place(self.target, self.hooks.environment.at)):
            slot = canonical((*self.hooks.environment.address, TARGET_VARIABLE))
            if job.tree.is_open(file, slot):
                job.claims_if_wanted.append(Claim(file, slot, name, is_users=False))


def _tools(matcher: str) -> set[str]:
    return set(matcher.split("|")) - {"", "*", ".*"}
