"""What a test may need of the system, with the reason for a skip where that is missing."""

import os
import sys
from importlib.util import find_spec

import pytest

WINDOWS = sys.platform == "win32"
NO_SH = "needs a POSIX shell"
NO_LINKS = "needs symbolic links"
NO_TERMINAL = "needs a pseudo-terminal"
# Windows makes links only in Developer Mode, and its git checks them out as text unless it is told otherwise.
CAN_LINK = not WINDOWS
HAS_MODES = not WINDOWS


def is_private(path):
    """Whether the mode shuts other users out. Windows has no such modes: a file takes its folder's access rules."""
    return not HAS_MODES or not path.stat().st_mode & 0o077


needs_sh = pytest.mark.skipif(WINDOWS, reason=NO_SH)
needs_links = pytest.mark.skipif(not CAN_LINK, reason=NO_LINKS)
needs_modes = pytest.mark.skipif(not HAS_MODES, reason="needs POSIX file modes")
needs_any_name = pytest.mark.skipif(WINDOWS, reason="needs a file name that Windows forbids")
needs_byte_names = pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not Unicode")
needs_terminal = pytest.mark.skipif(WINDOWS, reason=NO_TERMINAL)
needs_root = pytest.mark.skipif(WINDOWS or os.geteuid() != 0, reason="needs root, to make another user's file")
needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
needs_semantic = pytest.mark.skipif(not find_spec("onnxruntime"), reason="needs the `semantic` extra and its model")
needs_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
