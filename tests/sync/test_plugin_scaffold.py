import json
from importlib.metadata import EntryPoint
from unittest.mock import patch

from agnostic_ai import registry


def test_a_plugins_hook_file_keeps_the_key_that_the_users_hook_needs(project):
    target = registry.get_target("cursor")._replace(name="pointer", aliases=())
    point = EntryPoint("pointer", "pointer:TARGET", registry.GROUP)
    with (
        patch.object(registry, "plugins", lambda: {"pointer": point}),
        patch.object(EntryPoint, "load", lambda _: target),
    ):
        project.manifest("pointer")
        hook = project.spec("hooks/h.yaml", "on: stop\ncommand: ours\n")
        project.sync()
        data = project.data(".cursor/hooks.json")
        data["hooks"]["stop"].append({"command": "mine"})
        project.write(".cursor/hooks.json", json.dumps(data))
        hook.unlink()
        project.sync()
    registry.get_target.cache_clear()
    registry.canonical_name.cache_clear()
    assert project.data(".cursor/hooks.json") == {"version": 1, "hooks": {"stop": [{"command": "mine"}]}}
