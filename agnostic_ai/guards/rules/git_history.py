"""Which commits each branch and tag would have after some git commands, and which commits the next would drop."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agnostic_ai.guards.files.worktree import ask
from agnostic_ai.guards.rules.git_commands import GitCall
from agnostic_ai.guards.rules.git_refs import BRANCHES, DETACHED, made_refs, overwritten_refs, pushed_refs, renamed_refs

_NEW_COMMIT = "\0"  # A number follows, which tells the commits of the tool call apart.


class History:
    """The refs that `call` would find, after the `earlier` commands in its repository.

    What a ref has is a list of revisions as they stand now. A commit or a merge adds one to its end.
    """

    def __init__(self, call: GitCall, earlier: Sequence[GitCall]) -> None:
        self.call = call
        self.head = _ref_of(call.current_branch())
        self.previous = ""  # `git switch -` returns to this ref.
        self.changed: dict[str, list[str]] = {}
        for number, step in enumerate(earlier):
            self._follow(step)
            if step.verb == "commit":
                self._add([f"{_NEW_COMMIT}{number}"])

    @property
    def branch(self) -> str:
        """Empty if no branch is checked out, or git does not say which."""
        return self.head.removeprefix(BRANCHES) if self.head != DETACHED else ""

    def last_refs(self, main_branches: Sequence[str]) -> list[str]:
        """The refs that the call deletes or moves, if no other ref would have all their commits."""
        places = overwritten_refs(self.call, self.head)
        before = {ref: self._commits_of(ref) for ref in places}
        self._point(places)
        if DETACHED not in places:  # The next switch forgets what a detached head has.
            self.changed.pop(DETACHED, None)
        lost = [ref for ref in places if not self._are_kept(before[ref])]
        if not lost:
            return []
        patterns = [f"refs/{place}/{name}" for place in ("heads", "remotes/*") for name in main_branches]
        found = ask(self.call.folder, "for-each-ref", "--format=%(refname)", *patterns) or []
        mains = [ref for ref in found if ref not in places]
        return [ref for ref in lost if before[ref] != [ref] or not any(self._is_squashed(ref, main) for main in mains)]

    def _are_kept(self, commits: list[str]) -> bool:
        """A stash has the commit that it was made on, but it does not count, since it is soon dropped."""
        held = [commit for own in self.changed.values() for commit in own]
        names = {commit.removeprefix(BRANCHES) for commit in held}
        others = [commit for commit in commits if commit.removeprefix(BRANCHES) not in names]
        if not others:
            return True
        if any(commit.startswith(_NEW_COMMIT) for commit in others):
            return False
        holders = [f"--exclude={ref}" for ref in ("refs/stash", *self.changed)]
        holders += ["--glob=refs/*", *(commit for commit in held if not commit.startswith((_NEW_COMMIT, "-")))]
        return ask(self.call.folder, "rev-list", "-1", "--ignore-missing", *others, "--not", *holders, "--") == []

    def _is_squashed(self, ref: str, main: str) -> bool:
        """Whether the main branch has every file that the ref changed, just as the ref has it."""
        changed = ask(self.call.folder, "diff", "--name-only", "--no-renames", f"{main}...{ref}", "--")
        differing = ask(self.call.folder, "diff", "--name-only", "--no-renames", main, ref, "--")
        if not changed or differing is None:
            return False
        return set(changed).isdisjoint(differing)

    def _follow(self, step: GitCall) -> None:
        renamed = renamed_refs(step, self.head)
        places = renamed or made_refs(step) | overwritten_refs(step, self.head)
        self._point(places)
        if renamed:
            self.head = next((new for new, old in renamed.items() if old == self.head), self.head)
        elif step.verb in ("checkout", "switch") and not step.restored_paths:
            self._switch(step)
        elif step.verb == "reset" and not places:
            self._point({self.head: step.reset_operands()[0]})
        elif self.call.command.needs_success_of(step.command):  # The commands that follow often fail.
            self._point(pushed_refs(step, self.head))
            if step.verb in ("merge", "rebase") and not step.options.has("onto"):
                self._add([commit for word in step.options.operands for commit in self._resolved(word)])

    def _switch(self, step: GitCall) -> None:
        name = step.new_branch()
        if step.options.has("d detach"):
            self._point({DETACHED: name or "HEAD"})
            head = DETACHED
        elif name == "-":
            head = self._previous_ref()
        elif name in ("", "HEAD") or self._stays_after(step, name):
            return
        else:
            head = _ref_of(name)
        self.head, self.previous = head, self.head

    def _stays_after(self, switch: GitCall, name: str) -> bool:
        """Whether the call runs after a switch to a branch that is missing, or is in another worktree."""
        ref, folder = _ref_of(name), self.call.folder
        if self.call.command.needs_success_of(switch.command) or ref in self.changed:
            return False
        worktrees = ask(folder, "for-each-ref", "--format=%(worktreepath)", ref, f"refs/remotes/*/{name}")
        if worktrees == []:
            return not ask(folder, "rev-parse", "--quiet", "--verify", name)
        return any(worktrees or []) and name != self.call.current_branch()

    def _previous_ref(self) -> str:
        if self.previous:
            return self.previous
        return "".join(ask(self.call.folder, "rev-parse", "--symbolic-full-name", "@{-1}") or []) or DETACHED

    def _point(self, places: dict[str, str]) -> None:
        self.changed |= {ref: self._resolved(revision) for ref, revision in places.items()}

    def _add(self, commits: list[str]) -> None:
        self.changed[self.head] = [*self._commits_of(self.head), *commits]

    def _commits_of(self, ref: str) -> list[str]:
        return self.changed.get(ref, [ref])

    def _resolved(self, revision: str) -> list[str]:
        """The commits that a revision such as `HEAD~2` has. An empty revision has none."""
        name, way_back = re.findall(r"([^~^]*)(.*)", revision)[0]
        commits = list(self._commits_named(name))
        steps = sum(int(count or 1) for count in re.findall(r"[~^](\d{0,4})", way_back))
        while steps and len(commits) > 1:
            commits.pop()
            steps -= 1
        if steps:
            return [f"{commit}~{steps}" for commit in commits if not commit.startswith(_NEW_COMMIT)]
        return commits

    def _commits_named(self, name: str) -> list[str]:
        if not name:
            return []
        if name in ("HEAD", "@"):
            return self._commits_of(self.head)
        if name == "-":
            return self._commits_of(self._previous_ref())
        if name.startswith(("@{u", "HEAD@{u")):
            return [f"{self.branch}@{{upstream}}"]
        refs = (f"{place}{name}" for place in ("", "refs/tags/", BRANCHES, "refs/remotes/"))
        return next((self.changed[ref] for ref in refs if ref in self.changed), [name])


def _ref_of(branch: str) -> str:
    return f"{BRANCHES}{branch}" if branch else DETACHED
