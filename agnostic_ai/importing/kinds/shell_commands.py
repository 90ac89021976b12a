"""Compares the commands of hooks, and moves the scripts that they name into the source."""

from __future__ import annotations

import os
import posixpath
import re

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.keeping import is_kept
from agnostic_ai.model.outputs import FILE, Claim, OnDisk
from agnostic_ai.model.target import Target
from agnostic_ai.native.hook_words import ROOT_VARIABLE as ROOT
from agnostic_ai.render.hooks.scripts import finds_own_copy, folder_pattern, needs_helper, starts_program

SCRIPTS = f"{SOURCE}/scripts"
_WINDOWS_ROOT = r"(?:%|\$\{?[Ee]nv:)\w+_PROJECT_DIR[%}]?"
_WINDOWS_PATH = rf"(?P<root>{_WINDOWS_ROOT}\\)?(?P<path>[\w.-]+(?:\\[\w.-]+)+)"


def identity(command: str) -> str:
    """Equal for two spellings of one command: with or without quotes, the root's path, or a harness's folder."""
    command = re.sub(_WINDOWS_PATH, lambda found: found[0].replace("\\", "/"), command)
    command = re.sub(rf"\$\{{?(?:{ROOT}|HOME)\}}?/|(?<![\w.])[.~]/", "", re.sub(r"[\"']", "", command))
    return " ".join(re.sub(rf"\S*(?:{re.escape(SCRIPTS)}|\.[\w/-]+/hooks(?:/scripts)?)/", "", command).split())


def with_forward_slashes(job: Job, target: Target, command: str) -> str:
    """Respell each path of an existing file that has backslashes, which sh would drop. Windows takes both forms.

    A path that only a Windows shell can follow stays as it is written, and so does its file.
    """
    assert target.hooks
    is_for_cmd = target.hooks.windows_shell == "cmd"

    def respell(found: re.Match[str]) -> str:
        file = _file_named(job, found)
        if file is None:
            return found[0]
        # In the name of a program, cmd takes a slash for the start of an option.
        is_started_by_cmd = file.endswith((".cmd", ".bat")) or (is_for_cmd and starts_program(command, found.start()))
        if is_started_by_cmd or found["root"]:
            job.tree.settled.add((file, FILE))
            return found[0]
        return found[0].replace("\\", "/")

    return re.sub(_WINDOWS_PATH, respell, command)


def settle_windows_files(job: Job, command: str) -> None:
    """The files that a command for Windows names are in use where they are."""
    for found in re.finditer(_WINDOWS_PATH, command.replace("/", "\\")):
        if file := _file_named(job, found):
            job.tree.settled.add((file, FILE))


def _file_named(job: Job, found: re.Match[str]) -> str | None:
    disk = job.tree.disk
    file = disk.follow(posixpath.normpath(found["path"].replace("\\", "/")))
    if os.path.isfile(disk.locate(file)):
        return file
    return None


def settle_named_files(job: Job, command: str) -> None:
    """The tracked files that a command names are in use where they are, so import need not report them."""
    for path in re.findall(r"(?<![\w.-])\.[\w-]+/[\w./-]+", command):
        if _stays(job, path) and not path.endswith((".json", ".toml", ".md")):
            job.tree.settled.add((path, FILE))


def _stays(job: Job, path: str) -> bool:
    """`--tidy` keeps no file for its own sake, but one that a command still names is in use all the same."""
    return is_kept(job, path, FILE) or (job.is_tidying and path in job.tree.disk.git.tracked)


def settle_files_in_use(job: Job) -> None:
    """An earlier import left the tracked scripts of its hooks and settings where they are, with their helpers."""
    text = "\n".join(canonical(draft.fields) for kind in ("hooks", "settings") for draft in job.drafts.of_kind(kind))
    settle_named_files(job, text)
    for target in job.readers:
        folder = target.hooks and job.tree.paths.named_path(target, target.hooks.scripts, "hooks-dir")
        if not folder or folder not in text:
            continue
        files = dict(job.tree.files(job.tree.real(folder)))
        for first in (name for name, path in files.items() if (path, FILE) in job.tree.settled):
            job.tree.settled.update((files[name], FILE) for name in _with_helpers(job, first, files))


def with_source_scripts(job: Job, target: Target, command: str, must_stay: bool = False) -> str:
    """Take the scripts that the command names in the target's folder for them, and name the source's copies.

    A script that the repository tracks stays where it is, and every harness runs it there. So does each script of
    a command that `must_stay` as it is written. The home's source takes those too, so that they reach another machine.
    """
    assert target.hooks
    tree = job.tree
    folder = tree.paths.named_path(target, target.hooks.scripts, "hooks-dir")
    if not folder:
        return command
    files = dict(tree.files(tree.real(folder)))
    named = "|".join(map(re.escape, sorted(files, key=len, reverse=True))) or "(?!)"
    if tree.is_global:
        elsewhere = ""
    else:
        elsewhere = r"(?<!~/)(?<!HOME/)(?<!HOME\}/)(?<!HOME\"/)"
    pattern = rf"(?<![\w.-]){elsewhere}{folder_pattern(tree.paths, folder)}/({named})(?![\w./-])"

    def repoint(found: re.Match[str]) -> str:
        before = re.split(r"[\s;&|(=]", command[: found.start()])[-1].strip("\"'")
        has_windows_root = re.search(_WINDOWS_ROOT, before)
        if before not in ("", "./") and ROOT not in before and not has_windows_root:
            return found[0]  # This is another folder of the same name.
        is_left = not tree.is_global and (must_stay or is_kept(job, files[found[1]], FILE))
        if is_left or has_windows_root:
            tree.settled.update((files[name], FILE) for name in _with_helpers(job, found[1], files))
            return found[0]
        _take_script(job, target, found[1], files)
        if must_stay and finds_own_copy(found[0]):
            return found[0]
        return f"{SCRIPTS}/{found[1]}"

    return re.sub(pattern, repoint, command)


def _take_script(job: Job, target: Target, first: str, files: dict[str, str]) -> None:
    scripts = job.drafts.scripts
    for name, found in _with_helpers(job, first, files).items():
        if not job.tree.is_open(files[name], FILE):
            continue
        known = scripts.get(f"{target.name}/{name}") or scripts.get(name)
        if known is None:
            job.drafts.add_script(name, found)
        elif known.data != found.data:
            job.drafts.add_script(f"{target.name}/{name}", found)
        job.claims_if_wanted.append(Claim(files[name], FILE, (target.name,)))


def _with_helpers(job: Job, first: str, files: dict[str, str]) -> dict[str, OnDisk]:
    """A script, and the helpers beside it that it names."""
    wanted, scripts = [first], {}
    for name in wanted:
        if found := job.tree.read(files[name]):
            scripts[name] = found
            wanted += [other for other in files if other not in wanted and needs_helper(name, found.data, other)]
    return scripts
