"""Finds texts that a harness cuts, and sessions that start with more than they need."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from agnostic_ai.base.spelling import count, some
from agnostic_ai.doctor.finding import ALWAYS_LOADED, ERROR, NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.doctor.statements import statements
from agnostic_ai.model import outputs
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Instructions
from agnostic_ai.native.loading import TEXT_KINDS, Load, LoadedItem, instruction_cap, tokens_in
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.sync.report.note_policy import unaccepted

INSTRUCTIONS_WORDS = 2000
START_TOKENS = 10_000
DESCRIPTION_CHARS = 1024
SHARE_OF_A_RULE = 0.9  # A rule counts as loaded when this share of its lines is, since sync may rewrite a few.
SHORTEN = "move what is not always needed into skills or scoped rules"


def caps(inspection: Inspection) -> Iterator[Finding]:
    for load in inspection.loads:
        yield from _instructions_cap(inspection, load)
        yield from _rule_cap(load)


def _instructions_cap(inspection: Inspection, load: Load) -> Iterator[Finding]:
    name, spec = load.target.name, load.target.instructions
    if spec is None:
        return
    size, folder = _longest_chain(inspection, load, spec)
    if folder:
        subject = f"its instructions on the way to {folder}"
    else:
        subject = "its instructions"
    cap = instruction_cap(load.target, (inspection.site, inspection.home))
    budget = inspection.project.manifest.get("lint", f"{name}-chain-bytes")
    if cap and size > cap:
        message = f"{subject} are {size:,} {spec.cap_unit} and it cuts them at {cap:,}"
        yield Finding(ERROR, "cap", message, SHORTEN, (name,))
    elif budget and size > budget:
        message = f"{subject} are {size:,} {spec.cap_unit}, over `lint.{name}-chain-bytes` ({budget:,})"
        yield Finding(WARNING, "budget", message, SHORTEN, (name,))


def _rule_cap(load: Load) -> Iterator[Finding]:
    rules = load.target.rules
    if rules is None or not rules.cap:
        return
    for item in load.of_kind("rules"):
        size = item.path.stat().st_size
        if size > rules.cap:
            message = f"this rule is {size:,} bytes and it cuts one at {rules.cap:,}"
            yield Finding(ERROR, "cap", message, "split the rule", (load.target.name,), item.label)


def _longest_chain(inspection: Inspection, load: Load, spec: Instructions) -> tuple[int, str]:
    """The largest size that the root files and those on the way to one subfolder come to, and that subfolder."""
    roots = inspection.own_items(load.of_kind(INSTRUCTIONS))
    root_size = sum(spec.size(item.text) for item in roots)
    nested = _nested_sizes(inspection, spec, {item.label for item in roots})
    chains = [(root_size, "")]
    for folder in nested:
        chains.append((root_size + sum(size for above, size in nested.items() if folder.startswith(above)), folder))
    return max(chains)


def _nested_sizes(inspection: Inspection, spec: Instructions, roots: set[str]) -> dict[str, int]:
    site = inspection.site
    if not spec.nested or not spec.at.project or inspection.workspace.is_global:
        return {}
    sizes = {}
    # Nobody works in a hidden folder such as `.ruler/`, unless the source has a scope there.
    visible = (path for path in inspection.run.disk.git.tracked if "/." not in f"/{posixpath.dirname(path)}")
    for path in {*inspection.run.wanted.files, *visible} - roots:
        if path.endswith(f"/{spec.at.project}"):
            sizes[posixpath.dirname(path) + "/"] = spec.size(site.text(site.resolve(path)))
    return sizes


def large_starts(inspection: Inspection) -> Iterator[Finding]:
    manifest = inspection.project.manifest
    most_words = manifest.get("lint", "instructions-words")
    most_tokens = manifest.get("lint", "start-tokens")
    if not most_tokens and not most_words:
        most_tokens = START_TOKENS
    for load in inspection.loads:
        targets = (load.target.name,)
        items = inspection.own_items(load.items)
        tokens = sum(item.tokens for item in items)
        words = sum(len(item.text.split()) for item in items if item.kind in TEXT_KINDS)
        if most_tokens and tokens > most_tokens:
            message = f"about {tokens:,} tokens load in every session, over the budget of {most_tokens:,}"
            remedy = f"{SHORTEN}, or raise `lint.start-tokens`; the largest are {_largest(items)}"
            yield Finding(WARNING, "budget", message, remedy, targets, tokens=tokens)
        elif words > (most_words or INSTRUCTIONS_WORDS):
            message = f"{words:,} words load in every session, over the budget of {most_words or INSTRUCTIONS_WORDS:,}"
            remedy = f"{SHORTEN}, or raise `lint.instructions-words`"
            yield Finding(WARNING if most_words else NOTE, "budget", message, remedy, targets)


def _largest(items: list[LoadedItem]) -> str:
    costs: dict[str, int] = {}
    for item in items:
        if item.text:
            name = item.label
        else:
            name = f"the list of {item.kind}"
        costs[name] = costs.get(name, 0) + item.tokens
    names = sorted(filter(costs.get, costs), key=lambda name: -costs[name])
    return ", ".join(f"{name} ({costs[name]:,})" for name in names[:3])


def conditional_rules(inspection: Inspection) -> Iterator[Finding]:
    """The rules with globs, on request or manual whose text is in every session all the same."""
    manifest = inspection.project.manifest
    is_chosen = manifest.get("sync", "glob-rules") == "inline"
    for load in inspection.loads:
        name = load.target.name
        note = outputs.Note(outputs.NOTE, name, "rules", "", ALWAYS_LOADED, "")
        rules = list(_always_loaded(inspection, load))
        if not rules or not unaccepted(manifest, [note]):
            continue
        tokens = tokens_in(sum(len(rule.body.encode()) for rule in rules))
        message = f"{count(len(rules), 'conditional rule')} loaded in every session, for about {tokens:,} tokens"
        if is_chosen:
            level, way = NOTE, "set `sync.glob-rules: pointer`"
        else:
            level, way = WARNING, f"remove the copy or the `@` import in {some(_carriers(inspection, load, rules))}"
        remedy = f"{way}; if that is fine, add `{{kind: rules, field: {ALWAYS_LOADED}}}` to `coverage.accept`"
        yield Finding(level, ALWAYS_LOADED, message, remedy, (name,), some(rule.file for rule in rules), tokens)


def _carriers(inspection: Inspection, load: Load, rules: list[Spec]) -> list[str]:
    """The files that hold or import the text of these rules."""
    texts = inspection.own_items(load.of_kind(*TEXT_KINDS))
    lines = [set(statements(item.text, shortest=1)) for item in texts]
    files = []
    for rule in rules:
        own = set(statements(rule.body, shortest=1))
        overlaps = [len(own & found) for found in lines]
        item = texts[overlaps.index(max(overlaps))]
        files.append(inspection.workspace.label(item.importer or item.path))
    return list(dict.fromkeys(files))


def _always_loaded(inspection: Inspection, load: Load) -> Iterator[Spec]:
    name = load.target.name
    texts = inspection.own_items(load.of_kind(*TEXT_KINDS))
    loaded = {line for item in texts for line in statements(item.text, shortest=1)}
    conditional = []
    for spec in inspection.project.of_kind(INSTRUCTIONS) + inspection.project.of_kind("rules"):
        if not spec.reaches(name):
            continue
        rule = read_rule(spec, name)
        if spec.kind == "rules" and not rule.is_always:
            conditional.append(spec)
        else:
            loaded -= set(statements(spec.body, shortest=1))
    for spec in conditional:
        lines = set(statements(spec.body, shortest=1))
        if lines and len(lines & loaded) >= SHARE_OF_A_RULE * len(lines):
            yield spec


def long_descriptions(inspection: Inspection) -> Iterator[Finding]:
    budget = inspection.project.manifest.get("lint", "description-chars") or DESCRIPTION_CHARS
    for spec in inspection.project.of_kind("skills") + inspection.project.of_kind("agents"):
        size = len(spec.fields.get("description", ""))
        if size > budget and not spec.file.startswith("builtin:"):
            message = f"its description is {size:,} characters, over the budget of {budget:,}"
            remedy = "move the detail into the body, or raise `lint.description-chars`"
            yield Finding(WARNING, "budget", message, remedy, file=spec.file)
