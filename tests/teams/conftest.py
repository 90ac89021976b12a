import os
from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def scratch(home, tmp_path):
    """The temporary folder of every process that a test starts."""
    (tmp_path / "tmp").mkdir()
    with patch.dict(os.environ, TMPDIR=str(tmp_path / "tmp")):
        yield tmp_path / "tmp"
