"""A missing extra is installed by its libraries' names, with the tool that installed this copy."""

import sys
from importlib import metadata

from agnostic_ai.base.extras import install_command


def test_pipx_injects_the_libraries(tmp_path, monkeypatch):
    environment = tmp_path / "agnostic-ai"
    environment.mkdir()
    (environment / "pipx_metadata.json").write_text("{}")
    monkeypatch.setattr(sys, "prefix", str(environment))
    assert install_command("mcp") == 'pipx inject agnostic-ai "mcp>=2" "pydantic>=2"'


def test_uv_installs_into_this_environment(tmp_path, monkeypatch):
    (tmp_path / "METADATA").write_text('Name: agnostic-ai\nRequires-Dist: a\nRequires-Dist: b>=2; extra == "mcp"\n')
    (tmp_path / "INSTALLER").write_text("uv")
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    assert install_command("mcp") == 'uv pip install --python "/my tools/python" "b>=2"'
