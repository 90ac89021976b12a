"""The files in a harness's folders that no reader took, each with the reason."""

from __future__ import annotations

import glob
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import STRUCTURED
from agnostic_ai.importing.tree import is_worth_reading
from agnostic_ai.model.kinds import prompt_part
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.target import At, Target
from agnostic_ai.native.forms import suffix_of
from agnostic_ai.native.misspelled import misspelled_instructions

_GENERAL_FOLDERS = (".github", ".vscode")  # Most of what these hold is not a harness's.
_NO_CONFIGURATION = r"(?i)\..*|(readme|licen[cs]e)(\..*)?|.*\.local\..*|.*[.-]lock(b|\.\w+)?|(package|tsconfig)\.json"
_POLICY = r"(^|/)(policies/[^/]+\.toml|rules/[^/]+\.rules)$"
# Harnesses read these, but they are no sign of any one target.
_UNCLAIMED = (
    *(".agent", ".agents", ".github/hooks/*.json", ".vscode/mcp.json"),
    *("AGENT.md", ".rules", ".augment-guidelines", ".kilocodemodes", ".cursorindexingignore"),
)


def report_unread(job: Job, is_all: bool) -> None:
    tree, sweep = job.tree, _Sweep(job)
    asked = [target for target in job.readers if target.name in job.asked]
    for target in asked:
        if target.instructions:
            replacing = (tree.place(target, at) for at in target.instructions.replaced_by)
            sweep.name(replacing, f"{target.title} gives it precedence; move its text to the source, and delete it")
        sweep.name(_personal_files(job, target), "it is personal, and the source is shared")
    if not tree.is_global:
        for problem in misspelled_instructions(tree.disk.workspace.root, asked):
            sweep.name([problem.file], f"{problem.message}; {problem.remedy}")
    places = {tree.place(target, at, option) for target in asked for at, option in target.places()}
    sweep.known.update(filter(None, places - _twins(job)))
    for target in asked:
        for folder in _folders(job, target):
            sweep.folder(folder, partial(_reason, job, target))
        for folder in _nested_folders(job, target):
            sweep.folder(folder, lambda _: "import reads a harness's folder only at the project root")
    if not is_all or tree.is_global:
        return
    why = "no imported harness reads it; name its harness to `import`, or move it into the source by hand"
    for pattern in _UNCLAIMED:
        for path in filter(None, map(tree.real, _matching(job, pattern))):
            sweep.name([path], why)
            sweep.folder(path, lambda _: why)


class _Sweep:
    """Names each file once, and none that is dealt with."""

    def __init__(self, job: Job) -> None:
        self.job, self.tree = job, job.tree
        self.known = {claim.path for claim in job.claims + job.claims_if_wanted} | job.tree.written | job.tree.parsed
        self.reported = {remark.origin for remark in job.report.left}

    def take_new(self, paths: Iterable[str | None]) -> list[str]:
        new = [path for path in dict.fromkeys(paths) if path and path not in self.known]
        self.known.update(new)
        return [path for path in new if self.tree.label(path) not in self.reported and self.tree.is_open(path, FILE)]

    def name(self, paths: Iterable[str | None], why: str) -> None:
        for path in self.take_new(paths):
            if os.path.isfile(self.tree.disk.locate(path)):
                self.tree.leave(path, why)

    def folder(self, folder: str, reason: Callable[[str], str]) -> None:
        """What git ignores in a harness's folder is taken for its logs and caches."""
        named = dict(_files(self.job, folder))
        unread = self.take_new(named)
        if not self.tree.is_global:
            ignored = self.tree.disk.git.ignored(unread)
            unread = [path for path in unread if path not in ignored]
        by_reason: dict[str, list[str]] = {}
        for path in unread:
            by_reason.setdefault(reason(named[path]), []).append(path)
        for why, paths in by_reason.items():
            for name in _shortened(self.job, folder, paths):
                self.tree.leave(name, why)


def _matching(job: Job, pattern: str) -> list[str]:
    return sorted(name.replace(os.sep, "/") for name in glob.glob(pattern, root_dir=job.tree.disk.locate("")))


def _personal_files(job: Job, target: Target) -> list[str]:
    if job.tree.is_global:
        return []
    files = [path for path in target.personal_twins.values() if path not in _twins(job) or ".local." in path]
    if target.instructions and (path := target.instructions.at.project):
        files.append(re.sub(r"\.md$", ".local.md", path))
    return list(filter(None, map(job.tree.real, files)))


def _twins(job: Job) -> set[str]:
    """A file that sync uses for personal settings is the team's if git tracks it."""
    if job.tree.is_global:
        return set()
    twins = {path for target in job.team for path in target.personal_twins.values()}
    return twins & job.tree.disk.git.tracked


def _folders(job: Job, target: Target) -> list[str]:
    tree = job.tree
    parts = [(prompt_part(target, kind), f"{kind}-dir") for kind in ("rules", "agents", "commands")]
    found = [tree.place(target, part.at, option) for part, option in parts if part] + [_programs(job, target)]
    if tree.is_global:  # The rest of a harness's home is mostly its state.
        found += [tree.place(target, At(None, name)) for name in ("policies", "rules") if target.home]
    else:
        own = [name for name in (target.folder, *target.signs) if name and name not in _GENERAL_FOLDERS]
        found = [*map(tree.real, own), *found]
    return [folder for folder in dict.fromkeys(found) if folder]


def _nested_folders(job: Job, target: Target) -> Iterator[str]:
    kinds = [part.at.project for part in (target.rules, target.skills, target.agents, target.commands) if part]
    for parent, hidden in job.tree.hidden_folders.items():
        yield from (f"{parent}/{kind}" for kind in kinds if kind and kind.partition("/")[0] in hidden)


def _programs(job: Job, target: Target) -> str | None:
    """The folder of a harness whose hooks are modules or executables."""
    path = target.hooks and job.tree.place(target, target.hooks.at, "hooks-file")
    if not path or path.endswith(STRUCTURED):
        return None
    if posixpath.basename(path).startswith("agnostic-ai."):
        return posixpath.dirname(path)
    return path


def _files(job: Job, folder: str) -> Iterator[tuple[str, str]]:
    """Each file's real path, and its path in the folder, which says what the harness takes it for."""
    start = job.tree.disk.locate(folder)
    for top, folders, names in os.walk(start):
        if ".git" in folders + names:  # This is another checkout, such as a worktree.
            folders.clear()
            names = []
        folders[:] = sorted(name for name in folders if is_worth_reading(name) and name[0] != ".")
        inner = os.path.relpath(top, start).replace(os.sep, "/")
        for name in sorted(filter(is_worth_reading, names)):
            is_candidate = name.isprintable() and not re.fullmatch(_NO_CONFIGURATION, name)
            if is_candidate and os.path.exists(os.path.join(top, name)):
                named = posixpath.normpath(f"{folder}/{inner}/{name}")
                if real := job.tree.real(named):
                    yield real, named


def _reason(job: Job, target: Target, path: str) -> str:
    def is_in(folder: str | None) -> bool:
        return bool(folder) and bool(re.match(f"{re.escape(str(folder).removesuffix('s'))}s?/", path))

    if is_in(_programs(job, target)):
        return f"a program for {target.title} alone; the source's hooks are shell commands"
    if re.search(_POLICY, path):
        return f"a policy in {target.title}'s own language; write what all should obey under `permissions`"
    if target.hooks and is_in(job.tree.place(target, target.hooks.scripts, "hooks-dir")):
        return "no imported hook names it"
    if target.skills and is_in(job.tree.place(target, target.skills.at, "skills-dir")):
        return "not in a folder that has a SKILL.md"
    for kind in ("commands", "agents", "rules"):
        part, suffix = prompt_part(target, kind), suffix_of(target, kind)
        if part and is_in(job.tree.place(target, part.at, f"{kind}-dir")) and not path.endswith(suffix):
            return f"import reads {target.title}'s {kind} only from `*{suffix}`"
    return f"import does not know what {target.title} does with it"


def _shortened(job: Job, top: str, paths: list[str]) -> list[str]:
    """A folder stands for its files if it holds several, and no others. A harness's whole folder says too little."""
    listed, names = set(paths), {}
    is_whole: dict[str, bool] = {}
    for path in paths:
        if not path.startswith(f"{top}/"):
            continue
        parts = path.split("/")
        above = ("/".join(parts[:end]) for end in range(max(2, top.count("/") + 1), len(parts)))
        for folder in above:
            if folder not in is_whole:
                inside = {real for real, _ in _files(job, folder)}
                is_whole[folder] = len(inside) > 1 and inside <= listed
            if is_whole[folder]:
                names[path] = f"{folder}/"
                break
    return list(dict.fromkeys(names.get(path, path) for path in paths))
