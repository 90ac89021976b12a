"""The project as git has it, staged or committed, laid out as a fresh clone would be."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace, project_at
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.content import read_files
from agnostic_ai.source.packs.fetch import REPOSITORY_VARIABLES, fetch_pinned
from agnostic_ai.source.packs.lock import read_pins

SUBMODULE_MODE = b"160000"


@contextmanager
def snapshot(workspace: Workspace, revision: str) -> Iterator[Workspace]:
    """`revision` is `index` or `HEAD`. The repository is only read."""
    git = Git(workspace.root)
    if git.top is None or git.common_dir is None:
        raise bad_input("--against needs a git repository", "leave it out")
    head = git.run("rev-parse", "--verify", "--quiet", "HEAD").decode().strip()
    if revision == "HEAD" and not head:
        raise bad_input("there is no commit yet", "commit first, or use --against index")
    if revision == "index" and git.unmerged:
        raise bad_input("this file has a merge conflict", "resolve it and stage the result", min(git.unmerged))
    # Asked before the variables go: in `git commit -a` they name the index that is about to be committed.
    entries = _git(git.top, *(("ls-files", "-z", "--stage") if revision == "index" else ("ls-tree", "-rz", head)))
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-") as temporary, _without_repository_variables():
        top = Path(temporary).resolve()
        _git(top, "init", "--quiet", "--template=", *["--object-format=sha256"] * (len(head) == 64))
        (top / ".git/objects/info/alternates").write_bytes(os.fsencode(git.common_dir / "objects") + b"\n")
        if (git.common_dir / "info").is_dir():
            shutil.copytree(git.common_dir / "info", top / ".git/info", dirs_exist_ok=True)
        if head:
            _git(top, "-c", f"core.hooksPath={os.devnull}", "update-ref", "--no-deref", "HEAD", head)
        _export(git.top, entries, top, top / ".git/index")
        copy = project_at(top / git.prefix)
        if not any(map(os.path.lexists, copy.manifests)):
            place = "the index" if revision == "index" else revision
            raise bad_input(f"not in {place}", "add it to git", workspace.label(workspace.manifests[0]))
        _bring_packs(workspace, copy)
        yield copy


def _export(repository: Path, entries: bytes, folder: Path, index: Path) -> None:
    """Done by the real repository, whose filters then apply, through an index of our own."""
    own = {"GIT_INDEX_FILE": str(index), "GIT_LFS_SKIP_SMUDGE": "1"}
    settings = ["core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false"]
    flags = [word for setting in (*settings, f"core.hooksPath={os.devnull}") for word in ("-c", setting)]
    _git(repository, *flags, "update-index", "-z", "--index-info", stdin=entries, **own)
    _git(repository, *flags, "checkout-index", "--all", f"--prefix={folder.as_posix()}/", stdin=b"", **own)
    for number, entry in enumerate(entries.split(b"\0")):
        if entry.startswith(SUBMODULE_MODE):
            fields, _, name = os.fsdecode(entry).partition("\t")
            if (repository / name / ".git").exists():
                inner = _git(repository / name, "ls-tree", "-rz", max(fields.split(), key=len))
                _export(repository / name, inner, folder / name, index.with_name(f"{index.name}-{number}"))


def _bring_packs(workspace: Workspace, copy: Workspace) -> None:
    """From the project's own copies where they fit, so that a commit needs no network."""
    for pin in read_pins(copy):
        if copies.state_of(workspace, pin) == copies.INSTALLED:
            files = read_files(copies.folder_of(workspace, pin.name), pin.name)
        else:
            files = fetch_pinned(workspace.root, pin)
        copies.install(copy, pin, files)


@contextmanager
def _without_repository_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in REPOSITORY_VARIABLES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _git(folder: Path, *arguments: str, stdin: bytes = b"", **variables: str) -> bytes:
    """Unlike the pipeline's questions, these must not fail in silence."""
    command = ["git", "--no-optional-locks", *arguments]
    done = subprocess.run(command, cwd=folder, input=stdin, env=os.environ | variables, capture_output=True)
    if done.returncode:
        raise bad_input(f"git failed: {done.stderr.decode(errors='replace').strip()}", "mend that, or drop --against")
    return done.stdout
