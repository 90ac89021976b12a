"""Gets a pack's files from its git repository or folder."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.source.packs.content import FOLDERS, Files, digest_of, read_files
from agnostic_ai.source.packs.lock import PACKS_LOCK, Pin

# Git sets these for its hooks. They name the user's repository, and would turn our commands on it.
REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
)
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


def fetch_pinned(root: Path, pin: Pin) -> Files:
    """The pack as the lock has it, or an error."""
    update = f"run `agnostic-ai packs update {pin.name}` to take it as it is now"
    if pin.sha:
        _, files = _from_git(pin.source if is_url(pin.source) else str(_folder(root, pin)), pin, pin.sha)
    elif pin.digest or is_url(pin.source) or _folder(root, pin).is_relative_to(root):
        _, files = fetch_latest(root, pin)
    else:
        # Only someone who has the files can give their digest. Without one, a lock could name any private folder.
        raise bad_input(f"the pack `{pin.name}` is outside the project and is not pinned", update, PACKS_LOCK)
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
        folder = Path(temporary).resolve()
        _git(folder, pin, "init", "--quiet", "--template=")
        (folder / ".git/info").mkdir(exist_ok=True)
        (folder / ".git/info/attributes").write_text("* -text -filter -ident\n")  # the same bytes for everyone
        try:
            _git(folder, pin, "fetch", "--quiet", "--depth=1", "--", url, revision)
            revision = "FETCH_HEAD"
        except InputError:
            if not re.fullmatch(r"[0-9a-f]{7,64}", revision):
                raise
            # Not every server hands out a commit by its id, and none by a short one.
            _git(folder, pin, "fetch", "--quiet", "--", url, "+refs/heads/*:refs/pack/*", "+refs/tags/*:refs/tags/*")
        try:
            sha = _git(folder, pin, "rev-parse", "--verify", f"{revision}^{{commit}}").strip()
        except InputError:
            remedy = f"name another, or run `agnostic-ai packs update {pin.name}`"
            raise bad_input(f"{pin.source} has no commit {revision}", remedy) from None
        _git(folder, pin, "read-tree", "--reset", "-u", sha)
        return sha, _read(folder, pin)


def _git(folder: Path, pin: Pin, *arguments: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
    environment.setdefault("GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh")
    is_attended = sys.stdin is not None and sys.stdin.isatty()
    if not is_attended:
        environment["GIT_TERMINAL_PROMPT"] = "0"
    failed = f"cannot get the pack `{pin.name}` from {pin.source}"
    try:
        done = subprocess.run(
            [
                "git",
                "-c",
                f"core.hooksPath={os.devnull}",
                "-c",
                "gc.auto=0",
                "-c",
                "maintenance.auto=false",
                *arguments,
            ],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            start_new_session=not is_attended,  # so that ssh has no terminal to ask on
            check=False,
        )
    except FileNotFoundError:
        raise bad_input(f"{failed}: git is not on PATH", "install git") from None
    except subprocess.TimeoutExpired:
        raise bad_input(f"{failed}: no answer in {TIMEOUT_SECONDS} seconds", "check the network") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise bad_input(f"{failed}: {cause}", "check the address, the ref and your access")
    return done.stdout.decode()
