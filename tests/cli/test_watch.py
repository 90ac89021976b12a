import signal
import subprocess
import sys
import time

import pytest
from systems import WINDOWS

from agnostic_ai.base.processes import end_with_children


def in_background(flag):
    """A POSIX shell starts a background job with Ctrl+C ignored."""
    if WINDOWS:
        return [sys.executable, "-m", "agnostic_ai", "sync", flag]
    return ["sh", "-c", f"trap '' INT; exec agnostic-ai sync {flag}"]


def wait_until(is_so):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("flag", ["--watch", "--watch-poll"])
def test_watch_follows_the_source_through_errors_and_new_folders(project, tmp_path, flag):
    def arrives(text):
        wait_until(lambda: project.has("AGENTS.md") and text in project.read("AGENTS.md"))

    project.spec("rules/a.md", "FIRST\n")
    log = tmp_path / "log"
    with log.open("w") as output:
        process = subprocess.Popen(
            in_background(flag), cwd=project.root, stdout=output, stderr=output, start_new_session=True
        )
    try:
        arrives("FIRST")
        project.spec("rules/a.md", "---\nglob: x\n---\nBROKEN\n")
        wait_until(lambda: "did you mean `globs`" in log.read_text())
        project.spec("rules/a.md", "SECOND\n")
        arrives("SECOND")
        project.spec("rules/deep/b.md", "THIRD\n")
        arrives("THIRD")
        project.write("elsewhere/c.md", "FOURTH\n")
        project.manifest(more="sources: {rules: elsewhere}")
        arrives("FOURTH")
        project.write("elsewhere/c.md", "FIFTH\n")
        arrives("FIFTH")
        if not WINDOWS:  # Ctrl+C would reach every process of this console there.
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
    finally:
        end_with_children(process)
