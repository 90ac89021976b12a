"""A project with a Codex hook in a worktree of a bare repository, and the link that doctor gives for it."""

import re

from support import Folder, Project

LINK_COMMAND = re.compile("`(mkdir .* ln -sf .*hooks.json'?)`")


def bare_worktree_with_hook(project, git_folder):
    """The hook prints HOOK_RAN. With the name `.bare`, a `.git` file beside the clone leads to it."""
    project.manifest("codex")
    project.spec("hooks/hello.yaml", "on: session-start\ncommand: echo HOOK_RAN\n")
    project.sync()
    project.commit()
    top = Folder(project.root.parent / "bare clone")
    project.git("clone", "-q", "--bare", ".", top / git_folder)
    if git_folder == ".bare":
        top.write(".git", "gitdir: ./.bare\n")
    project.git("-C", top / git_folder, "worktree", "add", "-q", top / "main", "main")
    return Project(top / "main")
