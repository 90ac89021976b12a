"""Decides which hooks, servers and settings must stay as they are written, and checks that sync would leave them so."""

from __future__ import annotations

import json
from functools import partial

from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import is_entry
from agnostic_ai.model.spec import Manifest, Project
from agnostic_ai.model.target import Target
from agnostic_ai.native.syntax import short_key
from agnostic_ai.render.pipeline import render
from agnostic_ai.sync.planning.verdicts import FOREIGN


def is_kept(job: Job, path: str, slot: str) -> bool:
    """Whether the slot holds what people wrote, in a file that must stay as it is."""
    if not job.keeps_file(path):
        return False
    verdict = job.tree.verdicts.get((path, slot))
    return verdict is None or verdict.state == FOREIGN


def stays_as_written(job: Job, draft: Draft, target: Target, path: str, slot: str) -> bool:
    """Whether the spec gives the target this very entry, and changes no other that the file has."""
    tree, found = job.tree, job.tree.read(path)
    assert found
    manifest = Manifest("", {key: tree.manifest.get(key) for key in ("models", "outputs")})
    project = Project(manifest, (draft.spec(),), job.drafts.scripts)
    outputs = render(project, tree.paths.survey._replace(kept={path: found.data}), [target]).outputs
    for output in outputs.values():
        if output.path == path and is_entry(output.slot):
            current = lookup(tree.data(path), json.loads(output.slot), short_key=partial(short_key, path))
            if current is not ABSENT and canonical(current) != canonical(output.value):
                return False
    return (path, slot) in outputs
