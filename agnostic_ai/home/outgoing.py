"""What of a tree may leave this machine."""

from __future__ import annotations

import re

from agnostic_ai.home.merging import INDEX
from agnostic_ai.home.tree import File, Reasons, Tree, of_lines, reason_to_hold
from agnostic_ai.memory.facts import index

_MACHINE_PATH = re.compile(r"/|[A-Za-z]:[/\\]")


def outgoing(tree: Tree, shared: Tree, held: Reasons) -> Tree:
    """A file that must stay is added to `held`, and the version that is already `shared` stands in for it."""
    result: Tree = {}
    # An index comes last, since it must not describe a fact that stays.
    for name in sorted(tree, key=lambda name: bool(INDEX.fullmatch(name))):
        file = tree[name]
        if INDEX.fullmatch(name) and file != shared.get(name):
            file = _public_index(name, file, shared, held)
        if file == shared.get(name) or not (reason := reason_to_hold(name, file)):
            result[name] = file
            continue
        held[name] = reason
        if name in shared:
            result[name] = shared[name]
    return result


def _public_index(name: str, file: File, shared: Tree, held: Reasons) -> File:
    folder, shared_lines = name.removesuffix(index.INDEX), {}
    if name in shared:
        shared_lines = {index.target_of(line): line for line in shared[name].lines}
    lines = []
    for line in file.lines:
        target = index.target_of(line)
        if not target or not (folder + target in held or _MACHINE_PATH.match(target)):
            lines.append(line)
        elif target in shared_lines:
            lines.append(shared_lines[target])
    if lines == file.lines:
        return file
    return of_lines(lines)
