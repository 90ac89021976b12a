"""Settings files and ignore files: the model, permissions, and each harness's other keys."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import combinations
from typing import Any

from agnostic_ai.base.secrets import is_secret_setting
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.address import ABSENT, assign, canonical, describe, member
from agnostic_ai.formats.markdown.blocks import pattern_markers
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.edits.originals import edit_original
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.dropped_settings import take_dropped_settings
from agnostic_ai.importing.kinds.keeping import is_kept
from agnostic_ai.importing.kinds.own_rules import yield_to_own_rules
from agnostic_ai.importing.kinds.permission_specs import SHARED_SPEC, add_permission, withhold_permission
from agnostic_ai.importing.kinds.permissions import Permissions, entry_key
from agnostic_ai.importing.kinds.shell_commands import settle_named_files
from agnostic_ai.importing.kinds.switches import report_own_limits
from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.model.outputs import FILE, PATTERNS, Claim
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import At, Settings, Target
from agnostic_ai.model.values import DECISIONS, Permission
from agnostic_ai.native.hook_words import TARGET_VARIABLE
from agnostic_ai.native.rule_files import as_list
from agnostic_ai.render.permissions import shared_permissions

Address = tuple[Any, ...]


def import_settings(job: Job) -> None:
    asked = [target for target in job.readers if target.name in job.asked]
    for target in asked:
        with job.findings.collecting():
            _import_ignore_file(job, target)
    files = []
    for target in asked:
        own = target.settings and job.tree.place(target, target.settings.at)
        if not target.settings or not own:
            continue
        with job.findings.collecting():
            paths = job.tree.merged_files(target, target.settings.at, own)
            later = [path for path in paths[1:] if job.tree.is_global or path in job.tree.disk.git.tracked]
            for path in filter(job.tree.data, paths):
                files.append(_SettingsFile(job, target, target.settings, path, path == own, later))
                files[-1].read()
    for file in files:
        yield_to_own_rules(job, file.permissions, file.path, file.rules_left())
    for target in job.readers:
        if job.converted.specs and target.name not in job.asked:
            with job.findings.collecting():
                _claim_converted(job, target)


def _claim_converted(job: Job, target: Target) -> None:
    """Take the rules and patterns that another tool wrote from its source, so that they follow ours from now on."""
    tree = job.tree
    own = target.settings and tree.place(target, target.settings.at)
    if target.settings and own:
        job.take_output(_SettingsFile(job, target, target.settings, own, True, []).given_rules())
    path = target.ignore and tree.place(target, target.ignore, "ignore-file")
    if path and not is_kept(job, path, FILE):
        lines = set(filter(None, tree.text(path).split("\n")))
        if lines and lines <= _known_patterns(job):
            job.take_output([Claim(path, PATTERNS, (target.name,))])


def add_patterns(job: Job, lines: list[str], origin: str) -> Draft:
    draft = job.drafts.named("ignore", "ignored")
    known = _known_patterns(job)
    if new := [line for line in dict.fromkeys(lines) if line.strip() and line not in known]:
        draft.body = "\n\n".join(filter(None, [_as_code(draft.body), _as_code("\n".join(new))]))
        draft.origins.append(origin)
    return draft


def _known_patterns(job: Job) -> set[str]:
    return {line for draft in job.drafts.of_kind("ignore") for line in draft.body.split("\n")}


def _as_code(body: str) -> str:
    if not body or "```" in body or "~~~" in body:
        return body
    return f"```gitignore\n{body}\n```"


def _import_ignore_file(job: Job, target: Target) -> None:
    tree = job.tree
    path = target.ignore and tree.place(target, target.ignore, "ignore-file")
    if not path:
        return
    text, label, markers = tree.text(path), tree.label(path), pattern_markers()
    written, block = markers.remove(text, label).strip(), markers.content(text, label)
    is_open = block is not None and tree.is_open(path, PATTERNS)
    if not (written or is_open) or tree.has_untaken_edit(path, PATTERNS):
        return
    lines = written.split("\n")
    if block and is_open:
        lines += block.split("\n")
    draft = add_patterns(job, lines, label)
    # The lines of a tracked file stay outside the block, which then holds only what they lack.
    stays = bool(written) and is_kept(job, path, FILE)
    if stays:
        job.keep_at(draft, target.name, path)
    if is_open or not stays:
        job.claims.append(Claim(path, PATTERNS, (target.name,), bool(written) and not stays))


class _SettingsFile:
    def __init__(self, job: Job, target: Target, settings: Settings, path: str, is_own: bool, later: list[str]) -> None:
        self.job, self.target, self.settings, self.path = job, target, settings, path
        self.is_own = is_own  # Sync writes this file.
        self.label = job.tree.label(path)
        self.permissions = Permissions(job, target)
        self.elsewhere = list(self.other_parts())
        specs = [draft.spec() for kind in ("settings", "ignore") for draft in job.drafts.of_kind(kind)]
        self.given = {(out.slot, canonical(out.value)) for spec in specs for out in job.preview(spec, target)}
        self.leaves_found = list(self.leaves((), job.tree.data(path)))
        present = {entry_key(address, value) for address, value in self.leaves_found}
        self.readings = {
            canonical(address): self.permissions.read(address, value, present)
            for address, value in self.leaves_found
            if self.permissions.holds(address)
        }
        self.respelled = self.respelled_rules(specs)
        if any(map(self.has_rules, later)):  # Sync writes the rules into that file.
            self.respelled = set(self.readings)

    def has_rules(self, path: str) -> bool:
        return any(self.permissions.holds(address) for address, _ in self.leaves((), self.job.tree.data(path)))

    def respelled_rules(self, specs: list[Spec]) -> set[str]:
        """The slots of the rules that sync would add to or leave out. Where order counts, their neighbours too."""
        restrictions = [
            Permission(decision, capability, spec)
            for spec in specs
            for decision in ("ask", "deny")
            for capability in capabilities(as_list(shared_permissions(spec, self.target).get(decision)))
            if spec.reaches(self.target.name)
        ]
        slots = {
            slot
            for slot, reading in self.readings.items()
            if reading and (not reading.is_exact or self.permissions.withholds(reading, restrictions))
        }
        if not self.permissions.is_ordered:
            return slots
        tools = [json.loads(slot)[:2] for slot in slots]
        return {slot for slot in self.readings if json.loads(slot)[:2] in tools}

    def other_parts(self) -> Iterator[Address]:
        """The keys that are read as servers or hooks, or that sync fills by itself."""
        target = self.target
        if target.mcp:
            yield target.mcp.address
        if target.hooks:
            yield target.hooks.address
        if target.hooks and target.hooks.fallback:
            yield target.hooks.fallback.address
        if target.hooks and target.hooks.environment:
            yield (*target.hooks.environment.address, TARGET_VARIABLE)
        if target.instructions and target.instructions.listing:
            yield target.instructions.listing.address
        if target.instructions and target.instructions.cap_key:
            yield target.instructions.cap_key.address
        if target.grants:
            yield from target.grants.keys

    def leaves(self, address: Address, value: Any) -> Iterator[tuple[Address, Any]]:
        if address and address in self.elsewhere:
            return
        if isinstance(value, Mapping):
            for key, child in value.items():
                yield from self.leaves((*address, key), child)
        elif isinstance(value, list) and (self.permissions.holds(address) or address[0] == "permissions"):
            yield from (((*address, member(item)), item) for item in value)
        elif value is not None:
            yield address, value

    def read(self) -> None:
        job = self.job
        take_dropped_settings(job, self.target, self.settings, self.permissions, self.path)
        report_own_limits(job, self.target, self.path)
        pinned = self.pinned_by_order(self.leaves_found)
        for address, value in self.leaves_found:
            slot = canonical(address)
            if not job.tree.is_open(self.path, slot):
                continue
            claim = Claim(self.path, slot, (self.target.name,), not job.tree.is_edited(self.path, slot))
            if not claim.is_users:
                edit_original(job, (self.path, slot), ABSENT, value)
            item = Item("settings", "", self.label, {}, claims=(claim,))
            if self.would_move(address):
                item = item._replace(claims=())
            if (slot, canonical(value)) in self.given:
                job.claims += item.claims
            elif _keys(address[:2]) in pinned:
                job.tree.leave(self.path, f"`{describe(address[:2])}` stays as it is: its order gives it its meaning")
            elif draft := self.take(address, value):
                job.take(item, draft)

    def given_rules(self) -> list[Claim]:
        """The claims on the permission entries that the source gives just as they are."""
        entries = [(canonical(address), canonical(value)) for address, value in self.leaves_found]
        slots = [slot for slot, value in entries if slot in self.readings and (slot, value) in self.given]
        return [Claim(self.path, slot, (self.target.name,)) for slot in slots if self.job.tree.is_open(self.path, slot)]

    def rules_left(self) -> list[tuple[Address, Any]]:
        """The permission entries that stay the user's."""
        claimed = {claim.slot for claim in self.job.claims if claim.path == self.path}
        slots = {slot for slot in self.readings.keys() - claimed if self.job.tree.is_open(self.path, slot)}
        return [(address, value) for address, value in self.leaves_found if canonical(address) in slots]

    def would_move(self, address: Address) -> bool:
        """Whether sync would write a tracked entry in another file or spelling. Such an entry stays the user's."""
        if not is_kept(self.job, self.path, canonical(address)):
            return False
        return not self.is_own or canonical(address) in self.respelled

    def pinned_by_order(self, leaves: list[tuple[Address, Any]]) -> set[Address]:
        """Where the last match wins, an allowance after a refusal is an exception that the source cannot say."""
        ranks: dict[Address, list[int]] = {}
        if not self.permissions.is_ordered:
            return set()
        for address, value in leaves:
            if self.permissions.holds(address) and value in DECISIONS:
                ranks.setdefault(_keys(address[:2]), []).append(DECISIONS.index(value))
        pinned = {address for address, found in ranks.items() if found != sorted(found)}
        for earlier, later in combinations(ranks, 2):
            if fnmatchcase(earlier[-1], later[-1]):  # A later `*` overrules the tool's rules.
                pinned.add(earlier)
        return pinned

    def take(self, address: Address, value: Any) -> Draft | None:
        field = {self.settings.model: "model", self.settings.effort: "effort"}.get(_keys(address))
        if field and isinstance(value, str):
            return self.take_choice(field, address, value)
        if self.permissions.holds(address):
            return self.take_permission(address)
        # In the home these files also hold what the harness keeps for itself, such as the folders that it trusts.
        if (self.job.tree.is_global or not self.is_own) and not self.job.tree.is_edited(self.path, canonical(address)):
            only = "the model, effort and permissions"
            self.job.tree.leave(self.path, f"its other settings stay as they are: from this file, import takes {only}")
            return None
        return self.take_native(address, value)

    def take_choice(self, field: str, address: Address, value: str) -> Draft:
        drafts, name = self.job.drafts, self.target.name
        setting = [d for d in drafts.of_kind("settings") if field in d.fields and d.spec().reaches(name)]
        draft = max(setting, key=lambda draft: draft.name, default=None) or drafts.named("settings", "model")
        before = draft.fields.get(field, {})
        if not isinstance(before, dict):
            before = {"default": before}
        draft.fields[field] = before | {name: value}
        verdict = self.job.tree.verdicts.get((self.path, canonical(address)))
        if verdict and verdict.output and draft.label not in verdict.output.specs:
            self.take_native(address, value)  # An overlay or the manifest would win over the spec.
        return draft

    def take_permission(self, address: Address) -> Draft | None:
        job, name = self.job, self.target.name
        if (reading := self.readings[canonical(address)]) is None:
            job.tree.leave(self.path, f"`{describe(address)}` stays as it is: no other harness has such a rule")
            return None
        decision, rule = reading.decision, str(reading.capability)
        if self.would_move(address):
            return add_permission(job, decision, rule, self.label, without=[name])
        shared = job.drafts.find("settings", SHARED_SPEC)
        if shared:
            listed = shared.fields.get("permissions") or {}
        else:
            listed = {}
        rivals = [other for other in DECISIONS if other != decision and rule in as_list(listed.get(other))]
        if not shared or not rivals:
            return add_permission(job, decision, rule, self.label)
        # The others keep their decision in a spec that passes this harness by.
        for other in rivals:
            withhold_permission(job, shared, other, rule, name)
        job.differs(self.label, shared, f"{name} keeps `{decision}` for {rule}")
        return add_permission(job, decision, rule, self.label, only=name)

    def take_native(self, address: Address, value: Any) -> Draft | None:
        try:
            text = value if isinstance(value, str) else json.dumps(value)
        except TypeError:  # JSON cannot hold a TOML date.
            self.job.tree.leave(self.path, f"`{describe(address)}` stays as it is: the source has no dates")
            return None
        if isinstance(value, str | list) and is_secret_setting(str(address[-1]), text):
            self.job.tree.leave(self.path, f"`{describe(address)}` stays as it is: it seems to be a secret")
            return None
        draft = self.job.drafts.named("settings", self.target.name)
        draft.fields.setdefault(f"x-{self.target.name}", {})
        assign(draft.fields[f"x-{self.target.name}"], address, value)
        self.take_named_files(text)
        settle_named_files(self.job, text)
        if len(address) == 3 and address[0] in ("agent", "command") and address[2] in ("prompt", "template"):
            message = f"`{describe(address[:2])}` is kept as a setting, so no other harness gets that {address[0]}"
            if not text.startswith("{file:"):
                self.job.report.notes.append(Remark(self.label, message))
        return draft

    def take_named_files(self, text: str) -> None:
        """A file in the harness's folder that a setting names, such as a status-line script, becomes an overlay.

        A file that the repository tracks stays where it is.
        """
        tree, target = self.job.tree, self.target
        folder = target.folder and tree.paths.named_path(target, At(target.folder))
        if not folder:
            return
        for name in re.findall(rf"(?<![\w~-])(?<!~/){re.escape(folder)}/([\w./-]+)", text):
            if posixpath.normpath(name) != name or name[0] == "." or name.endswith((".json", ".toml", ".md", ".env")):
                continue
            path = tree.real(f"{folder}/{name}")
            is_claimed = any(claim.path == path for claim in (*self.job.claims, *self.job.claims_if_wanted))
            if not path or is_claimed or not tree.is_open(path, FILE) or is_kept(self.job, path, FILE):
                continue
            if found := tree.read(path):
                self.job.drafts.copies[self.job.drafts.workspace.source / "overlays" / target.name / name] = found
                self.job.claims.append(Claim(path, FILE, (target.name,)))


def _keys(address: Address) -> tuple[str, ...]:
    return tuple(step if isinstance(step, str) else str(ABSENT) for step in address)
