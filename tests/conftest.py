import os
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from support import Folder, Project, clean_environment
from systems import CAN_LINK, NO_LINKS

from agnostic_ai.native import locations

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = Folder(tmp_path / "home")
    # Python remembers the temporary folder, but this process must share it with those that a test starts.
    monkeypatch.setattr(tempfile, "tempdir", None)
    with patch.dict(os.environ, clean_environment(folder.root), clear=True):
        yield folder


@pytest.fixture(autouse=True)
def skip_without_links(monkeypatch):
    """Where the system makes no symbolic links, a test ends as skipped when it asks for one."""
    if not CAN_LINK:
        monkeypatch.setattr(Path, "symlink_to", lambda *arguments, **options: pytest.skip(NO_LINKS))


@pytest.fixture
def project(tmp_path):
    """For Claude and Codex, in a folder whose name has a space."""
    made = Project(tmp_path / "my app")
    made.manifest()
    return made


@pytest.fixture
def scratch(home, tmp_path):
    """The temporary folder of every process that a test starts."""
    (tmp_path / "tmp").mkdir()
    with patch.dict(os.environ, TMPDIR=str(tmp_path / "tmp")):
        yield tmp_path / "tmp"


@pytest.fixture
def linux_folders(monkeypatch):
    """Each harness has the user folder that it has on Linux, whatever this system is."""
    monkeypatch.setattr(locations, "sys", SimpleNamespace(platform="linux"))
