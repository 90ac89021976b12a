"""Keeps a spec away from a harness where writing it would stop the next sync."""

from __future__ import annotations

from itertools import product

from agnostic_ai.formats.address import ABSENT
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import FILE, Output, Rendered
from agnostic_ai.sync.state.documents import holds, open_document

_KINDS = ("agents", "commands", "skills", "mcps")


def yield_to_native(job: Job, rendered: Rendered) -> bool:
    """Where the harness's own item of that name was not imported. True if a spec changed."""
    tree, has_changed = job.tree, False
    left = {remark.origin for remark in job.report.left}
    claimed = {claim[:2] for claim in job.claims}
    for output in rendered.outputs.values():
        path = tree.disk.follow(output.path)
        if output.kind not in _KINDS or tree.label(path) not in left or (path, output.slot) in claimed:
            continue
        if (path, output.slot) in tree.verdicts:
            found = None
        else:
            found = tree.read(path)
        if found:
            current = open_document(tree.label(path), output.slot, found.data).get(output.slot)
        else:
            current = ABSENT
        if current is ABSENT or holds(current, output.value):
            continue
        for draft in filter(None, map(job.drafts.opened.get, output.specs)):
            for name in output.targets:
                draft.exclude(name)
            job.differs(tree.label(path), draft, f"{' and '.join(output.targets)} keeps its own, and not the spec")
            has_changed = True
    return has_changed


def yield_to_scripts(job: Job, rendered: Rendered) -> bool:
    """Where a script that no imported hook names has the name of one that a hook brings. True if a spec changed."""
    tree, has_changed = job.tree, False
    claimed = {claim.path for claim in (*job.claims, *job.claims_if_wanted)}
    for output in rendered.outputs.values():
        path = tree.disk.follow(output.path)
        if output.kind != "hooks" or output.mode is None or path in claimed or path in tree.written:
            continue
        found = tree.read(path)
        if found is None or holds(found.data, output.value):
            continue
        for target, draft in product(job.team, job.drafts.of_kind("hooks")):
            if any(other.path == output.path for other in job.preview(draft.spec(), target)):
                draft.exclude(target.name)
                message = f"{target.name} does not get it, since its script would replace {tree.label(path)}"
                job.report.notes.append(Remark(draft.label, message))
                has_changed = True
    return has_changed


def yield_to_links(job: Job, rendered: Rendered) -> bool:
    """Where a link makes two harnesses' files one, the harness that had it writes it. True if a spec changed."""
    first: dict[str, Output] = {}
    has_changed = False
    outputs = [out for out in rendered.outputs.values() if out.kind in ("agents", "commands") and out.slot == FILE]
    for output in sorted(outputs, key=lambda out: job.holders.isdisjoint(product(out.specs, out.targets))):
        other = first.setdefault(job.tree.disk.follow(output.path), output)
        if other.value == output.value:
            continue
        for draft in filter(None, map(job.drafts.opened.get, output.specs)):
            for name in output.targets:
                draft.exclude(name)
            message = f"{' and '.join(output.targets)} reads the copy for {other.targets[0]}, through a link"
            job.report.notes.append(Remark(draft.label, message))
            has_changed = True
    return has_changed
