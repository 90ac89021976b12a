import pytest
from support import Project


@pytest.fixture
def repo(tmp_path):
    """A folder that has no manifest yet."""
    return Project(tmp_path / "lived in")
