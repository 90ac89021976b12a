"""Outputs whose names differ only by case from another name. Where the disk ignores case, the two are one file."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Problem
from agnostic_ai.base.file_names import first_difference, folded, git_move
from agnostic_ai.base.files import TEMP_SUFFIX
from agnostic_ai.base.litter import is_litter
from agnostic_ai.model.outputs import FILE, Output
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.records import Records


class Misspelled(NamedTuple):
    old_names: dict[str, str]  # Sync renames these outputs. Each maps to the name that the disk or git still has.
    warnings: list[Problem]  # These are about names that are the user's to change.


def renamed_outputs(disk: Disk, records: Records, wanted: Collection[str]) -> dict[str, str]:
    """The recorded name of each wanted file that is on the disk under that name."""
    gone = {folded(path): path for path in records.slots if path not in wanted}
    if not gone:
        return {}
    pairs = {path: gone[folded(path)] for path in wanted if folded(path) in gone}
    return {new: old for new, old in pairs.items() if _are_one_file(disk, old, new)}


def misspelled_outputs(
    disk: Disk, records: Records, files: Mapping[str, Sequence[Output]], renamed: Mapping[str, str]
) -> Misspelled:
    """Git on such a disk sees no change, so a checkout on Linux would get the old name."""
    found = Misspelled({}, [])
    in_git = {}
    if disk.index.ignores_case:
        in_git = {path: old for path in files if (old := disk.index.spelling(path)) != path}
    if not in_git and not renamed:
        return found
    ours = {folded(path) for path, slots in records.slots.items() if FILE in slots}
    adopted = {path for path, _ in records.lock.adopted}
    for new, old in {**renamed, **in_git}.items():
        old_place, new_place = first_difference(old, new)
        if (new in renamed or new not in adopted) and _holds_only(disk, old_place, ours):
            found.old_names[new] = old
        elif new in in_git:
            message = f"git has this as {old_place}, so a checkout on Linux lacks it"
            found.warnings.append(Problem(message, f"run `{git_move(old_place, new_place)}`", new_place))
    return found._replace(warnings=list(dict.fromkeys(found.warnings)))


def colliding_files(disk: Disk, records: Records, committed: Collection[str]) -> Iterator[Problem]:
    """The tracked files that a checkout on macOS or Windows could not hold beside one of the `committed` outputs."""
    outputs = {folded(path): path for path in sorted(committed)}
    for path in sorted(path for path in disk.git.tracked if folded(path) in outputs):
        output = outputs[folded(path)]
        if path == output or not inputs.lexists(disk.locate(path)) or _are_one_file(disk, path, output):
            continue
        is_going = path not in committed and FILE in records.slots.get(path, ())
        if not is_going:
            message = f"a checkout on macOS or Windows cannot hold both this and {output}"
            yield Problem(message, "give it another name, or move its text into the source and delete it", path)


def rename_on_disk(disk: Disk, old_names: Mapping[str, str]) -> None:
    """Give the files and their folders the new names. A write alone would keep the old ones."""
    for new, old in old_names.items():
        parts = new.split("/")
        for position, old_part in enumerate(old.split("/")):
            if old_part != parts[position]:
                _rename_within(disk.locate("/".join(parts[:position])), parts[position])


def rename_in_git(disk: Disk, old_names: Mapping[str, str]) -> None:
    index = disk.index
    if index.ignores_case:
        tracked = {index.spelling(new): new for new in old_names}
        index.rename({old: new for old, new in tracked.items() if old != new and index.can_change(old)})


def _rename_within(folder: str, name: str) -> None:
    if not os.path.isdir(folder):
        return
    names = os.listdir(folder)
    others = [other for other in names if folded(other) == folded(name)]
    if others and name not in names:
        # Some disks take a rename to the same file for no change, so the name changes in two steps.
        between = os.path.join(folder, f".{name[:50]}{TEMP_SUFFIX}")
        os.rename(os.path.join(folder, others[0]), between)
        os.rename(between, os.path.join(folder, name))


def _are_one_file(disk: Disk, old: str, new: str) -> bool:
    """Both names lead somewhere, though the folder lists only one. Some disks give each name its own inode."""
    if not inputs.lexists(disk.locate(old)) or not inputs.lexists(disk.locate(new)):
        return False
    old_place, new_place = first_difference(old, new)
    listed = {entry.name for entry in inputs.scan(disk.locate(os.path.dirname(old_place)))}
    return not listed.issuperset(map(os.path.basename, (old_place, new_place)))


def _holds_only(disk: Disk, place: str, ours: Collection[str]) -> bool:
    """Whether the file is wholly sync's, or the folder holds nothing else."""
    top = disk.locate(place)
    if not inputs.is_dir(top):
        return folded(place) in ours
    inside = (
        os.path.join(folder, name) for folder, _, names in inputs.walk(top) for name in names if not is_litter(name)
    )
    return all(folded(place + path.removeprefix(top).replace(os.sep, "/")) in ours for path in inside)
