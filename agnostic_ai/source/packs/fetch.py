"""Gets a pack's files from its git repository or folder."""

from __future__ import annotations

import os
import re
import sys
import tempfile
from pathlib import Path

from agnostic_ai.base.approvals import Request
from agnostic_ai.base.boundary import OUTSIDE, Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.git import Git, GitError
from agnostic_ai.base.workspace import SOURCE, Workspace
from agnostic_ai.source.packs.content import FOLDERS, Files, digest_of, read_files
from agnostic_ai.source.packs.lock import PACKS_LOCK, Pin

TIMEOUT_SECONDS = 300


def is_url(source: str) -> bool:
    return bool(re.match(r"[a-z][a-z+]*://|[^/\\:]{2,}:", source))


def is_repository(folder: Path) -> bool:
    return (folder / ".git").exists() or ((folder / "HEAD").is_file() and (folder / "objects").is_dir())


def fetch_latest(root: Path, pin: Pin) -> tuple[Pin, Files]:
    """The pack as its source has it now, and the pin for that."""
    folder = None if is_url(pin.source) else _folder(root, pin)
    if folder is None or is_repository(folder):
        sha, files = _from_git(str(folder or pin.source), pin, pin.ref or "HEAD")
    elif pin.ref:
        raise bad_input(f"{pin.source} is not a git repository, so it has no `{pin.ref}`", "leave the ref out")
    else:
        sha, files = "", _read(folder, pin)
    return pin._replace(sha=sha, digest=digest_of(files)), files


def pack_request(boundary: Boundary, pin: Pin) -> Request | None:
    """What it takes to get the pack as its source has it now, if that is more than a lock may ask."""
    subject = f"pack {pin.name}"
    folder = _local_folder(boundary.workspace.root, pin.source)
    if folder is None:
        if pin.sha:
            return None
        return Request(subject, f"{pin.source} {pin.path}", f"fetches {pin.source} with your access, at no set commit")
    real = (folder / pin.path).resolve()
    reason = boundary.reason_against(folder) or boundary.reason_against(real)
    if not reason and is_repository(folder) and not pin.sha:
        reason = "is a repository, at no set commit"
    if not reason:
        return None
    if reason == OUTSIDE and not pin.digest:
        reason += " and is not pinned by a digest"
    return boundary.read_request(subject, real, reason)


def require_access(workspace: Workspace, pin: Pin) -> None:
    boundary = Boundary(workspace)
    if request := pack_request(boundary, pin):
        boundary.require(request, PACKS_LOCK)


def _local_folder(root: Path, source: str) -> Path | None:
    """The folder that an address names on this machine, however it is spelled."""
    if not is_url(source):
        return (root / os.path.expanduser(source)).resolve()
    if source.lower().startswith("file:"):
        from urllib.parse import unquote

        # Git takes all after the host as the path, with any `?` and `#` in it.
        _, _, path = unquote(source).removeprefix("file://").partition("/")
        return Path("/", path).resolve()
    return None


def fetch_pinned(workspace: Workspace, pin: Pin) -> Files:
    """The pack as the lock has it, or an error."""
    root, update = workspace.root, f"run `agnostic-ai packs update {pin.name}` to take it as it is now"
    if not pin.digest:  # Only someone who has the files can give their digest, so a lock with one learns nothing.
        require_access(workspace, pin)
    if not pin.sha:
        _, files = fetch_latest(root, pin)
    elif is_url(pin.source):
        _, files = _from_git(pin.source, pin, pin.sha)
    else:
        _, files = _from_git(str(_folder(root, pin)), pin, pin.sha)
    if pin.digest not in ("", digest_of(files)):
        raise bad_input(f"the files of the pack `{pin.name}` are not those that were pinned", update, PACKS_LOCK)
    return files


def _folder(root: Path, pin: Pin) -> Path:
    folder = (root / os.path.expanduser(pin.source)).resolve()
    if not folder.is_dir():
        raise bad_input(f"cannot get the pack `{pin.name}`: there is no folder {pin.source}", "check the path")
    return folder


def _read(top: Path, pin: Pin) -> Files:
    """A pack's folders are at its top, or else it is a project that shares its own source."""
    for folder in (top / pin.path, top / pin.path / SOURCE):
        if (folder / "AGNOSTIC_AI.md").exists() or any((folder / name).is_dir() for name in FOLDERS[:-1]):
            return read_files(folder, pin.name, top)
    place = f"{pin.path} in {pin.source}" if pin.path else pin.source
    raise bad_input(
        f"{place} holds no specs", "a pack has folders such as rules/ and skills/; --path names a subfolder"
    )


def _from_git(url: str, pin: Pin, revision: str) -> tuple[str, Files]:
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-pack-") as temporary:
        git = Git(Path(temporary).resolve(), is_another=True)
        try:
            sha = _check_out(git, url, revision)
        except GitError as error:
            message = f"cannot get the pack `{pin.name}` from {pin.source}: {error.cause}"
            raise bad_input(message, "check the address, the ref and your access") from None
        if not sha:
            remedy = f"name another, or run `agnostic-ai packs update {pin.name}`"
            raise bad_input(f"{pin.source} has no commit {revision}", remedy)
        return sha, _read(git.folder, pin)


def _check_out(git: Git, url: str, revision: str) -> str:
    """Fill the empty folder with the revision's files. The result is the commit, or empty if there is none."""
    git.init()
    (git.folder / ".git/info").mkdir(exist_ok=True)
    # With no conversions, everyone gets the same bytes.
    (git.folder / ".git/info/attributes").write_text("* -text -filter -ident\n")
    try:
        _fetch(git, "--depth=1", "--", url, revision)
        revision = "FETCH_HEAD"
    except GitError:
        if not re.fullmatch(r"[0-9a-f]{7,64}", revision):
            raise
        # Not every server hands out a commit by its id, and none by a short one.
        _fetch(git, "--", url, "+refs/heads/*:refs/pack/*", "+refs/tags/*:refs/tags/*")
    sha = git.run("rev-parse", "--quiet", "--verify", f"{revision}^{{commit}}").decode().strip()
    if sha:
        git.run("read-tree", "--reset", "-u", sha)
    return sha


def _fetch(git: Git, *arguments: str) -> None:
    variables = {}
    if sys.stdin is None or not sys.stdin.isatty():
        variables["GIT_TERMINAL_PROMPT"] = "0"
    no_upkeep = ("-c", "gc.auto=0", "-c", "maintenance.auto=false")
    git.run(*no_upkeep, "fetch", "--quiet", *arguments, variables=variables, timeout=TIMEOUT_SECONDS)
