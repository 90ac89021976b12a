"""`sync --global` writes where each harness looks on each system. The system's name is all that is simulated."""

from types import SimpleNamespace

import pytest
from support import Folder

from agnostic_ai.native import locations

ROAMING, LOCAL = "AppData/Roaming", "AppData/Local"


@pytest.fixture
def system(monkeypatch):
    for name in ("APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    return lambda name: monkeypatch.setattr(locations, "sys", SimpleNamespace(platform=name))


def sync_server(project, home, target):
    home.spec("agnostic-ai.yaml", f"targets: [{target}]\n")
    home.spec("mcps/db.yaml", "command: MY-SERVER\n")
    project.sync("--global")
    return home.holding("MY-SERVER")


@pytest.mark.parametrize(
    ("target", "platform", "file"),
    [
        ("zed", "win32", f"{ROAMING}/Zed/settings.json"),
        ("zed", "darwin", ".config/zed/settings.json"),
        ("zed", "linux", "xdg/zed/settings.json"),
        ("goose", "win32", f"{ROAMING}/Block/goose/config/config.yaml"),
        ("goose", "darwin", "xdg/goose/config.yaml"),
        ("windsurf", "win32", f"{ROAMING}/devin/mcp_config.json"),
        ("windsurf", "linux", "xdg/devin/mcp_config.json"),
        ("hermes", "win32", f"{LOCAL}/hermes/config.yaml"),
        ("hermes", "darwin", ".hermes/config.yaml"),
        ("crush", "win32", "xdg/crush/crush.json"),
        ("amp", "darwin", "xdg/amp/settings.json"),
        ("kilo", "linux", "xdg/kilo/kilo.jsonc"),
    ],
)
def test_the_folder_of_each_system(project, home, monkeypatch, system, target, platform, file):
    system(platform)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
    assert sync_server(project, home, target) == [file]


def test_windows_folders_may_lie_elsewhere(project, home, tmp_path, monkeypatch, system):
    system("win32")
    profile = Folder(tmp_path / "on the server")
    monkeypatch.setenv("APPDATA", str(profile.root))
    monkeypatch.setenv("HERMES_HOME", str(home / "mine"))
    assert sync_server(project, home, "zed, hermes") == ["mine/config.yaml"]
    assert profile.holding("MY-SERVER") == ["Zed/settings.json"]


def test_what_went_to_the_wrong_folder_moves_and_the_users_own_stays(project, home, system):
    home.write(".config/zed/settings.json", '{"theme": "One Dark"}\n')
    home.spec("rules/style.md", "MY-RULE\n")
    before = home.outputs()
    system("linux")
    assert len(sync_server(project, home, "zed, goose, windsurf, hermes")) == 4
    system("win32")
    project.sync("--global")
    assert {path: found for path, found in home.outputs().items() if not path.startswith("AppData/")} == before
    assert (len(home.holding("MY-SERVER")), len(home.holding("MY-RULE"))) == (4, 4)
    assert not home.has(".config/goose")
    project.run("clean", "--global")
    assert home.outputs() == before
