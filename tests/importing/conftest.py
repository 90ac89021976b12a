import pytest
from support import Project


@pytest.fixture
def repo(tmp_path):
    """A folder that has no manifest yet."""
    return Project(tmp_path / "lived in")


@pytest.fixture
def merged(repo):
    """Gives the source's text for a `CLAUDE.md` and an `AGENTS.md`, once they are imported and synced."""

    def merge(claude, codex):
        repo.write("CLAUDE.md", claude)
        repo.write("AGENTS.md", codex)
        repo.commit()
        repo.run("import", "claude", "codex")
        repo.sync()
        return repo.read(".agnostic-ai/AGNOSTIC_AI.md")

    return merge
