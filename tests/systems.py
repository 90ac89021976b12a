"""What a test may need of the system, with the reason for a skip where that is missing."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
NO_SH = "needs a POSIX shell"
NO_LINKS = "needs symbolic links"
NO_TERMINAL = "needs a pseudo-terminal"


def _can_link():
    with tempfile.TemporaryDirectory() as folder:
        try:
            os.symlink("target", Path(folder, "link"))
        except OSError:
            return False
    return True


def _ignores_case():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "name").touch()
        return Path(folder, "NAME").exists()


CAN_LINK = _can_link()
HAS_MODES = not WINDOWS
IGNORES_CASE = _ignores_case()


def is_private(path):
    """Whether the mode shuts other users out. Windows has no such modes: a file takes its folder's access rules."""
    return not HAS_MODES or not path.stat().st_mode & 0o077


needs_sh = pytest.mark.skipif(WINDOWS, reason=NO_SH)
needs_links = pytest.mark.skipif(not CAN_LINK, reason=NO_LINKS)
needs_modes = pytest.mark.skipif(not HAS_MODES, reason="needs POSIX file modes")
needs_any_name = pytest.mark.skipif(WINDOWS, reason="needs a file name that Windows forbids")
needs_letter_case = pytest.mark.skipif(IGNORES_CASE, reason="needs a disk that tells letter case apart")
needs_terminal = pytest.mark.skipif(WINDOWS, reason=NO_TERMINAL)
needs_root = pytest.mark.skipif(WINDOWS or os.geteuid() != 0, reason="needs root, to make another user's file")
needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
needs_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
