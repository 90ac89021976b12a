"""One commit of a git repository, in a temporary folder."""

from __future__ import annotations

import re
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.git import Git, GitError
from agnostic_ai.base.git_hashes import USUAL_HASH, hash_of_remote
from agnostic_ai.source.packs.lock import Pin

TIMEOUT_SECONDS = 300
PROGRESS_SECONDS = 2.0


class Checkout(NamedTuple):
    top: Path
    sha: str = ""  # A plain folder has no commit.


@contextmanager
def checked_out(address: str, revision: str, pin: Pin) -> Iterator[Checkout]:
    """The pin gives the names for messages."""
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-pack-") as temporary:
        folder = Path(temporary).resolve()
        try:
            with _showing_progress(pin.source, folder):
                checkout = _check_out_with_its_hash(folder, address, revision)
        except GitError as error:
            message = f"cannot get the pack `{pin.name}` from {pin.source}: {error.cause}"
            raise bad_input(message, "check the address, the ref and your access") from None
        if not checkout.sha:
            remedy = f"name another, or run `agnostic-ai packs update {pin.name}`"
            raise bad_input(f"{pin.source} has no commit {revision}", remedy)
        yield checkout


@contextmanager
def _showing_progress(source: str, folder: Path) -> Iterator[None]:
    """Git may ask for a password on the terminal, so each report is a whole line and overwrites nothing."""
    done, start = threading.Event(), time.monotonic()

    def report() -> None:
        pause = PROGRESS_SECONDS
        while not done.wait(pause):
            pause = min(pause * 1.5, 10)
            with suppress(OSError):  # Git renames its files as they are counted.
                size = sum(path.stat().st_size for path in folder.glob("*/.git/objects/*/*"))
                print(f"Fetching {source}: {size / 1e6:.1f} MB in {time.monotonic() - start:.0f} s", file=sys.stderr)

    thread = threading.Thread(target=report, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _check_out_with_its_hash(parent: Path, url: str, revision: str) -> Checkout:
    """Few repositories have another hash than the usual one, so the remote is asked only after a failure."""
    try:
        return _check_out(parent, url, revision, USUAL_HASH)
    except GitError:
        object_hash = hash_of_remote(url)
        if object_hash == USUAL_HASH:
            raise
    return _check_out(parent, url, revision, object_hash)


def _check_out(parent: Path, url: str, revision: str, object_hash: str) -> Checkout:
    """Fill a new folder with the revision's files. The result has no commit if there is no such revision."""
    git = Git(parent / object_hash, is_another=True)
    git.folder.mkdir()
    git.init(f"--object-format={object_hash}")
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
    return Checkout(git.folder, sha)


def _fetch(git: Git, *arguments: str) -> None:
    variables = {}
    if sys.stdin is None or not sys.stdin.isatty():
        variables["GIT_TERMINAL_PROMPT"] = "0"
    no_upkeep = ("-c", "gc.auto=0", "-c", "maintenance.auto=false")
    git.run(*no_upkeep, "fetch", "--quiet", *arguments, variables=variables, timeout=TIMEOUT_SECONDS)
