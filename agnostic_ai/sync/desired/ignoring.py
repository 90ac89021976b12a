"""The managed ignore block, and the private one that keeps personal files out of git."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.spelling import some
from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, SOURCE
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.markdown.blocks import GENERATED, defuse
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.kinds import (
    IN_GITIGNORE_COMMIT,
)
from agnostic_ai.model.outputs import FILE, PATTERNS, Output, is_entry
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import Target
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import Document, digest, family, open_document
from agnostic_ai.sync.state.records import Records

_PRIVATE = (LOCAL_MANIFEST_NAMES[0], f"{SOURCE}/local/", f"{SOURCE}/packs/")


def ignore_file(manifest: Manifest) -> str:
    return str(manifest.get("gitignore", "path", default=".gitignore"))


def listed_now(disk: Disk, manifest: Manifest) -> frozenset[str]:
    """The paths in the managed block as it stands."""
    return _listed_in(disk, ignore_file(manifest))


def private_places(targets: Iterable[Target]) -> set[str]:
    """These paths are no outputs, but the Go program put them in its block. Dropping them would show them to git."""
    return {path for target in targets for path in target.private}


def _listed_in(disk: Disk, path: str) -> frozenset[str]:
    if disk.workspace.is_global:
        return frozenset()
    found = disk.read(path)
    if found is None or b"agnostic-ai" not in found.data:
        return frozenset()
    block = open_document(path, PATTERNS, found.data).get(PATTERNS)
    if block is ABSENT:
        return frozenset()
    prefix = "/" + _prefix(disk, path)
    return frozenset(_path_in(line, prefix) for line in block.split("\n"))


def privately_listed(disk: Disk) -> frozenset[str]:
    """The paths in the personal blocks as they stand, those of the repository's other worktrees included."""
    found = disk.git.common_dir and disk.read(GIT_EXCLUDE)
    if not found:
        return frozenset()
    blocks = re.findall(r"(?s)>>> agnostic-ai \(personal .*?<<<", found.data.decode(errors="replace"))
    return frozenset(_path_in(line, "/" + disk.git.prefix) for block in blocks for line in block.splitlines())


def _path_in(line: str, prefix: str) -> str:
    if "\\" in line:
        line = re.sub(r"\\(.)", r"\1", line)
    return line.removeprefix(prefix)


def has_user_content(disk: Disk, records: Records, listed: frozenset[str], outputs: Sequence[Output]) -> bool:
    """Whether the file of these outputs holds anything that sync could not write again."""
    path, slot = outputs[0].key
    found = disk.read(path)
    if found is None:
        return False
    ledger = records.ledger.records
    if any(ledger[output.key].adopted for output in outputs if output.key in ledger):
        return True
    if slot == FILE:
        return path not in records.slots and path not in listed and GENERATED.encode() not in found.data
    document = open_document(path, slot, found.data)
    unknown = (output.slot for output in outputs if is_entry(output.slot) and not records.owns(output.key))
    if path not in listed and any(document.get(entry) is not ABSENT for entry in unknown):
        return True
    # Setting our slots first drops what the Go program generated, as the real write will.
    filled = document.edited({output.slot: output.value for output in outputs if document.get(output.slot) is ABSENT})
    slots = {*(output.slot for output in outputs), *records.slots.get(path, ())}
    ours = dict.fromkeys((other for other in slots if family(other) == family(slot)), ABSENT)
    return open_document(path, slot, filled).edited(ours) is not None


def managed_paths(
    disk: Disk, manifest: Manifest, files: Mapping[str, Sequence[Output]], is_users: Callable[[Sequence[Output]], bool]
) -> set[str]:
    """The outputs that the block ignores: never a tracked file, or one with the user's content."""
    if not manifest.get("gitignore", "enabled"):
        return set()
    committed = set(manifest.get("gitignore", "commit", default=()))

    def is_committed(output: Output) -> bool:
        kind = IN_GITIGNORE_COMMIT.get(output.kind, output.kind)
        return not committed.isdisjoint([kind, *(f"{target}:{kind}" for target in output.targets)])

    return {
        path
        for path, outputs in files.items()
        if path not in disk.git.tracked
        and not (committed and any(map(is_committed, outputs)))
        and not is_users(outputs)
    }


def managed_blocks(disk: Disk, manifest: Manifest, team: Sequence[Target], ignored: set[str]) -> list[Output]:
    path = ignore_file(manifest)
    if not manifest.get("gitignore", "enabled") or (path == GIT_EXCLUDE and not disk.git.common_dir):
        return []
    blocks, private = [], private_places(team)
    if ignored and manifest.get("gitignore", "worktree-include", default=True):
        for file in filter(None, (target.worktree_include for target in team)):
            kept = _listed_in(disk, file) & {*private, LOCAL_MANIFEST_NAMES[0]}
            blocks.append(_block(file, PATTERNS, path_patterns("", ignored | kept), manifest.file))
    if manifest.get("gitignore", "ignore-worktree-include"):
        ignored.update(block.path for block in blocks if block.path not in disk.git.tracked)
    allowed = ["!" + pattern.removeprefix("!") for pattern in manifest.get("gitignore", "allow", default=())]
    lines = [*path_patterns(_prefix(disk, path), {*ignored, *_PRIVATE, *(_listed_in(disk, path) & private)}), *allowed]
    return [_block(path, PATTERNS, lines, manifest.file), *blocks]


def uncovered(disk: Disk, old: Sequence[str], new: Iterable[str], team: Sequence[Target]) -> list[str]:
    """The untracked files under the `old` block's paths, less the `new` ones and those that every block keeps."""
    kept = {*new, *_PRIVATE, *private_places(team)}
    places = [path for path in old if path not in kept and is_inner_path(path.rstrip("/"))]
    if not places:
        return []
    found = disk.git.run("--literal-pathspecs", "ls-files", "-zo", "--", *places)
    return [path for path in os.fsdecode(found).split("\0") if path and path not in kept]


def personal_block(disk: Disk, paths: Iterable[str], source: str) -> list[Output]:
    """Personal files are named in git's own untracked list, so that the team's `.gitignore` says nothing of them."""
    lines = path_patterns(disk.git.prefix, paths)
    if not lines or not disk.git.common_dir:
        return []
    # Every worktree of a repository shares the file, so each has a block of its own.
    return [_block(GIT_EXCLUDE, _personal_slot(disk.workspace.root), lines, source)]


def exposed_personal_files(disk: Disk, records: Records, paths: Collection[str]) -> Iterator[Problem]:
    """Without a repository there is no list to name them in. Many folders never get one, so each is told of once."""
    if disk.git.common_dir:
        return
    new = {path for path in paths if path not in records.slots}
    if records.has_ledger:  # A local manifest is no output, so only the first sync names it.
        new.difference_update(LOCAL_MANIFEST_NAMES)
    if new:
        message = f"there is no git repository here, so nothing keeps your personal {some(sorted(new))} out of a commit"
        yield Problem(message, "after `git init`, run sync before the first `git add`")


def _personal_slot(root: Path) -> str:
    return f"{PATTERNS} personal {digest(str(root))[:8]}"


def drop_abandoned_blocks(disk: Disk) -> None:
    """Remove the personal blocks of worktrees that are gone. It is no drift, since no source asks for it."""
    if disk.workspace.is_global or not disk.git.common_dir:
        return
    with suppress(InputError, OSError):
        found = disk.read_afresh(GIT_EXCLUDE)
        if found is None:
            return
        document = open_document(GIT_EXCLUDE, PATTERNS, found.data)
        abandoned = _abandoned_slots(disk, found.data, document)
        if abandoned and disk.read_afresh(GIT_EXCLUDE) == found:
            write_atomic(disk.locate(GIT_EXCLUDE), document.edited(dict.fromkeys(abandoned, ABSENT)) or b"")


def _abandoned_slots(disk: Disk, data: bytes, document: Document) -> list[str]:
    own_slot = _personal_slot(disk.workspace.root)
    names = re.findall(rb">>> agnostic-ai \((personal \w+)\)", data)
    others = {f"{PATTERNS} {name.decode()}" for name in names} - {own_slot}
    if not others or not disk.git.top:
        return []
    tops = [disk.git.top, *disk.git.worktrees()]
    covered = set()
    if (own := document.get(own_slot)) is not ABSENT:
        covered = {_path_in(line, "/") for line in own.split("\n")}
    return [slot for slot in others if not _is_in_use(slot, document.get(slot), tops, covered)]


def _is_in_use(slot: str, block: Any, tops: Sequence[Path], covered: set[str]) -> bool:
    """A block's project may be any folder above its paths, in any worktree."""
    if block is ABSENT:
        return True
    paths = [Path(_path_in(line, "/")) for line in block.split("\n")]
    roots = {top / folder for top in tops for path in paths for folder in path.parents}
    if any(slot in (_personal_slot(root), _personal_slot(root.resolve())) for root in roots):
        return True
    # One checkout can have two names, as it has inside a container, and its personal files must stay hidden.
    return any(os.path.lexists(top / path) for top in tops for path in paths if path.as_posix() not in covered)


def _block(path: str, slot: str, lines: list[str], source: str) -> Output:
    return Output(path, slot, defuse("\n".join(lines)), "gitignore", (), (source,))


def _prefix(disk: Disk, path: str) -> str:
    return disk.git.prefix if path == GIT_EXCLUDE else ""


def path_patterns(prefix: str, paths: Iterable[str]) -> list[str]:
    special = re.compile(r"[\\*?\[]| $")
    return ["/" + special.sub(r"\\\g<0>", prefix + path) for path in sorted(paths)]
