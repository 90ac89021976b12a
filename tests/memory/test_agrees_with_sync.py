"""`memory health` and `memory import` see a harness as sync does."""

import os
import sys
from typing import get_args
from unittest.mock import patch

import pytest

from agnostic_ai import plugin, registry
from agnostic_ai.memory.layers import LAYER_NAMES, LayerName

READER = """
from agnostic_ai.plugin import memory as api

def places(around):
    return [around.in_home("notes.md")]

def read(around, place):
    return [api.as_fact(place, item, "personal") for item in api.items_of(place)]
"""


def ways(project):
    return {load["target"]: load["way"] for load in project.run("memory", "health", "--json").json["harnesses"]}


@pytest.mark.parametrize("target", registry.shipped_names())
def test_health_reports_a_start_hook_only_where_sync_wrote_one(project, target):
    project.manifest(target, "builtins: [memory]")
    project.sync()
    assert ("start hook" in ways(project)[target]) == bool(project.holding("hook memory"))


def test_health_knows_whether_the_builtin_is_on_here_or_in_the_home(project, home):
    assert "builtin is off" in ways(project)["codex"]
    home.spec("agnostic-ai.yaml", "targets: [codex]\nbuiltins: [memory]\n")
    assert ways(project) == {"codex": "start hook"}


def test_import_follows_openclaws_own_workspace(project, home):
    home.write(
        ".openclaw/openclaw.json", "{agents: {defaults: {workspace: '~/a'}, entries: {main: {workspace: '~/b'}}}}"
    )
    home.write("a/MEMORY.md", "- WRONG\n")
    home.write("b/MEMORY.md", "- RIGHT\n")
    found = project.run("memory", "import", "openclaw", "--dry-run").out
    assert "RIGHT" in found and "WRONG" not in found


def test_a_plugin_has_a_reader_that_follows_its_declared_home(project, home):
    home.write("site/acme_memory.py", READER)
    home.write("moved/notes.md", "- Likes short answers\n")
    acme = plugin.Target("acme", "Acme", plugin.PEER_REPORTS, home=plugin.Home(".acme", "ACME_HOME"))
    shipped = registry.get_target

    def get_target(name):
        return acme._replace(memory_reader="acme_memory") if name == "acme" else shipped(name)

    with (
        patch.object(registry, "plugins", return_value={"acme": None}),
        patch.object(registry, "get_target", get_target),
        patch.object(sys, "path", [str(home / "site"), *sys.path]),
        patch.dict(os.environ, ACME_HOME=str(home / "moved")),
    ):
        project.run("memory", "import", "acme", "--accept")
    assert "short answers" in project.run("memory", "list").out


def test_the_table_has_every_layer_that_the_server_offers():
    assert get_args(LayerName) == LAYER_NAMES
