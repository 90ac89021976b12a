"""The block in `.gitattributes`: how memory files merge, which files a diff may fold away, and which keep LF."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence

from agnostic_ai.base.scripts import is_posix_script
from agnostic_ai.formats.markdown.blocks import defuse
from agnostic_ai.model.outputs import FILE, PATTERNS, Output
from agnostic_ai.model.spec import Manifest
from agnostic_ai.render.memory import merge_attributes
from agnostic_ai.sync.desired.ignoring import path_patterns
from agnostic_ai.sync.desired.own_excludes import ignored_in_every_clone
from agnostic_ai.sync.state.disk import Disk

ATTRIBUTES = ".gitattributes"


def attributes_block(
    disk: Disk, manifest: Manifest, files: Mapping[str, Sequence[Output]], ignored: set[str], listed: frozenset[str]
) -> list[Output]:
    """`files` are the team's outputs. `ignored` are those that our ignore block will list, and `listed` does now."""
    lines = merge_attributes(manifest)
    outputs = [outputs[0] for outputs in files.values()]
    generated = _generated_files(outputs) - ignored
    scripts = {out.path for out in outputs if out.path in generated and is_posix_script(out.path, out.value)}
    folded = set()
    if manifest.get("sync", "linguist-generated", default=True):
        folded = generated
    # The block is committed, so neither one person's excludes nor the state of the index may shape it.
    unseen = ignored_in_every_clone(disk, (folded | scripts) - listed)
    lines += _lines(folded - unseen, "linguist-generated")
    lines += _lines(scripts - unseen, "text=auto eol=lf")
    if not lines:
        return []
    return [Output(ATTRIBUTES, PATTERNS, defuse("\n".join(lines)), "gitattributes", (), (manifest.file,))]


def _lines(paths: Iterable[str], attributes: str) -> list[str]:
    # A space would end the pattern.
    patterns = (re.sub(r"\\? ", "[[:space:]]", pattern) for pattern in path_patterns("", paths))
    return [f"{pattern} {attributes}" for pattern in patterns]


def _generated_files(outputs: list[Output]) -> set[str]:
    """A skill that the user had before keeps its whole folder unmarked."""
    kept_skills = tuple(f"{os.path.dirname(out.path)}/" for out in outputs if out.is_kept and out.kind == "skills")
    return {
        out.path for out in outputs if out.slot == FILE and not out.is_kept and not out.path.startswith(kept_skills)
    }
