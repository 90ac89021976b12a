"""A hook's script arrives with the files that it loads."""

import json

import pytest


@pytest.mark.parametrize(
    "script, text, helpers",
    [
        ("check.js", "require('./lib/read'); require(\"./tools\")", ["lib/read.js", "package.json", "tools/index.js"]),
        ("check.ts", "import { read } from './read.js'", ["read.ts"]),
        (
            "check.py",
            "from lib.read import read\nimport tools",
            ["lib/__init__.py", "lib/read.py", "tools/__init__.py"],
        ),
    ],
)
def test_modules_that_are_imported_without_their_ending(repo, script, text, helpers):
    hook = {"hooks": [{"type": "command", "command": f"run .claude/hooks/{script}"}]}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [hook]}}))
    repo.write(f".claude/hooks/{script}", text)
    for name in (*helpers, "check-old.js"):
        repo.write(f".claude/hooks/{name}", "\n")
    repo.run("import", "claude", "codex")
    repo.sync()
    copied = [name.removeprefix(".codex/hooks/") for name in repo.outputs() if name.startswith(".codex/hooks/")]
    assert copied == [script, *helpers]
