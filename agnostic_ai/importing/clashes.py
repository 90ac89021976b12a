"""Keeps a spec away from a harness whose own item of that name was not imported, so that sync does not stop at it."""

from __future__ import annotations

from agnostic_ai.formats.address import ABSENT
from agnostic_ai.importing.job import Job
from agnostic_ai.render.outputs import Rendered
from agnostic_ai.sync.documents import holds, open_document

_KINDS = ("agents", "commands", "skills", "mcps")


def yield_to_native(job: Job, rendered: Rendered) -> bool:
    """True if it changed a spec."""
    tree, has_changed = job.tree, False
    left = {remark.origin for remark in job.report.left}
    claimed = {claim[:2] for claim in job.claims}
    for output in rendered.outputs.values():
        path = tree.disk.follow(output.path)
        if output.kind not in _KINDS or tree.label(path) not in left or (path, output.slot) in claimed:
            continue
        found = None if (path, output.slot) in tree.verdicts else tree.read(path)
        current = open_document(tree.label(path), output.slot, found.data).get(output.slot) if found else ABSENT
        if current is ABSENT or holds(current, output.value):
            continue
        for draft in filter(None, map(job.drafts.opened.get, output.specs)):
            for name in output.targets:
                draft.exclude(name)
            job.differs(tree.label(path), draft, f"{' and '.join(output.targets)} keeps its own, and not the spec")
            has_changed = True
    return has_changed
