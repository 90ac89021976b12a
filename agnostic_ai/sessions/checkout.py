"""Where a worktree stands in git, and what has changed since a commit."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import SOURCE

if TYPE_CHECKING:
    from subprocess import Popen

NO_BRANCH = "(no branch)"
_PATH_FIELD = {"1": 8, "2": 9, "u": 10}  # Each kind of line in `git status --porcelain=v2` has its path here.
# Each handoff adds to the project log and the daily notes, so neither counts as unfinished work.
_WORK = (":/", f":(exclude){SOURCE}/log", f":(exclude){SOURCE}/vault/daily")
_STATUS = ("-c", "core.quotePath=false", "status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--", *_WORK)


class Status(NamedTuple):
    head: str  # The head is empty before the first commit.
    changes: list[str]  # Changes are written as `git status --short` shows them.


class Since(NamedTuple):
    """How HEAD differs from an earlier one."""

    is_known: bool = True  # This is false if the repository no longer has the earlier commit.
    gained: int = 0
    lost: int = 0
    commits: list[str] = []  # These are the latest of the commits gained.

    def __str__(self) -> str:
        if not self.is_known:
            return "its commit is not in this repository"
        gained = count(self.gained, "new commit") if self.gained else "no new commits"
        if self.lost:
            return f"{gained}, and {self.lost} of its commits no longer in HEAD"
        return gained


def current_branch(git: Git) -> str:
    """Read from git's files, since a heartbeat cannot afford a process. A rebase stays on its branch."""
    if git.git_dir is None or git.top is None:
        return NO_BRANCH
    if branch := git.branch:
        return branch
    for name in ("rebase-merge/head-name", "rebase-apply/head-name"):
        ref = (read_bytes(git.git_dir / name) or b"").decode(errors="replace").strip()
        if ref.startswith("refs/heads/"):
            return ref.removeprefix("refs/heads/")
    if not git.is_linked_worktree:
        return "(detached)"
    return f"(detached in {git.git_dir.name})"


def former_names(git: Git, branch: str) -> dict[str, int]:
    """The branch's earlier names, each with the time at which it was given up. Git's log of the branch has them."""
    log = _branch_log(git, branch).decode(errors="replace")
    if "Branch: renamed" not in log:  # This spares a hook compiling the pattern.
        return {}
    renames = re.findall(r" (\d+) \S+\tBranch: renamed refs/heads/(\S+) to ", log)
    return {name: int(seconds) for seconds, name in renames}


def _branch_log(git: Git, branch: str) -> bytes:
    """Each line ends with the time, the zone, a tab and what was done."""
    if git.common_dir is None:
        return b""
    if not git.has_reftable:
        return read_bytes(git.common_dir / "logs/refs/heads" / branch) or b""
    if not head_of(git, branch):
        return b""
    log = git.run("log", "--walk-reflogs", "--date=raw", "--format=%gd%x09%gs", f"refs/heads/{branch}", "--")
    return b"\n".join(reversed(re.sub(rb"@\{(\d+ \S+)\}", rb" \1", log).splitlines()))


def status(git: Git) -> Status:
    return _parse_status(git.run(*_STATUS))


def _parse_status(output: bytes) -> Status:
    head, changes = "", []
    for line in _split(output):
        if line.startswith("# branch.oid ") and "(" not in line:
            head = line.split()[-1]
        elif line[0] == "?":
            changes.append(f"?{line}")
        elif line[0] in _PATH_FIELD:
            names = line.split(" ", _PATH_FIELD[line[0]])[-1].split("\t")
            changes.append(f"{line[2:4].replace('.', ' ')} {' -> '.join(reversed(names))}")
    return Status(head, changes)


class StatusQuery:
    """A `status` that may run beside the caller's own work, since git takes long to walk a large worktree."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self._process: Popen[bytes] | None = None

    def start(self) -> None:
        if self.git.top:
            with suppress(InputError, OSError):
                self._process = self.git.begin(*_STATUS)

    def answer(self) -> Status:
        """If the early start failed, git is asked in the usual way, which says what is wrong."""
        process, self._process = self._process, None
        if process:
            output, _ = process.communicate()
            if process.returncode == 0:
                return _parse_status(output)
        return status(self.git)

    def close(self) -> None:
        """End git if its answer was not needed. It holds no lock."""
        if self._process:
            with self._process:
                self._process.kill()


def head_of(git: Git, branch: str = "") -> str:
    return "".join(_lines(git, "rev-parse", "-q", "--verify", f"refs/heads/{branch}" if branch else "HEAD"))


def branch_names(git: Git) -> set[str]:
    """The local branches, and those of any remote without the remote's name."""
    refs = _lines(git, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")
    return {re.sub(r"^refs/(?:heads|remotes/[^/]+)/", "", ref) for ref in refs}


def last_commits(git: Git, most: int, revisions: str = "HEAD") -> list[str]:
    return _lines(git, "log", f"-{most}", "--format=%h %s", revisions, "--")


def since(git: Git, earlier: str, head: str, shown: int = 0) -> Since:
    if head.startswith(earlier) and (earlier or not head):
        return Since()
    # The earlier commit comes from a file and goes to a command line, so its form is checked.
    if not head or not re.fullmatch(r"[0-9a-f]{4,64}|", earlier):
        return Since(is_known=False)
    if earlier and not _lines(git, "rev-parse", "-q", "--verify", f"{earlier}^{{commit}}"):
        return Since(is_known=False)
    both_sides = gained_side = head
    if earlier:
        both_sides, gained_side = f"{earlier}...{head}", f"{earlier}..{head}"
    counts = "".join(_lines(git, "rev-list", "--left-right", "--count", both_sides, "--"))
    if not counts:
        return Since(is_known=False)
    lost, gained = map(int, counts.split())
    if shown and gained:
        return Since(True, gained, lost, last_commits(git, shown, gained_side))
    return Since(True, gained, lost)


def uncommitted(changes: list[str], shown: int = 5) -> str:
    if not changes:
        return "nothing uncommitted"
    names = [change[3:] for change in changes[:shown]]
    if len(changes) > shown:
        names.append("…")
    return f"{count(len(changes), 'uncommitted file')}: {', '.join(names)}"


def _lines(git: Git, *arguments: str) -> list[str]:
    return _split(git.run(*arguments))


def _split(output: bytes) -> list[str]:
    return list(filter(None, output.decode(errors="replace").split("\n")))
