"""The hash by which a repository names its objects. Git exchanges commits only between repositories with the same."""

import tempfile
from pathlib import Path

from agnostic_ai.base.git import Git, GitError

USUAL_HASH = "sha1"  # Every host and every version of git has this one, whatever this machine's default is.
TIMEOUT_SECONDS = 30


def hash_of_remote(url: str) -> str:
    """This asks for no password. Where the remote does not answer, the result is the usual hash."""
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-remote-") as temporary:
        git = Git(Path(temporary).resolve(), is_another=True)
        git.init()
        # Only a clone learns the hash of a repository that is empty.
        options = ("--quiet", "--no-local", "--no-checkout", "--template=", "--depth=1", "--filter=blob:none")
        variables = {"GIT_TERMINAL_PROMPT": "0"}
        try:
            git.run("clone", *options, "--", url, "copy", variables=variables, timeout=TIMEOUT_SECONDS)
        except GitError:
            return USUAL_HASH
        return Git(git.folder / "copy", is_another=True).object_hash
