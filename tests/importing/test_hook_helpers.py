"""A hook's script arrives with the files that it loads."""

import json
import re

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


def test_a_later_import_knows_that_the_tracked_scripts_are_in_use(repo):
    hook = {"hooks": [{"type": "command", "command": "node .claude/hooks/check.js"}]}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [hook]}}))
    repo.write(".claude/hooks/check.js", "require('./read')\n")
    for name in ("read.js", "unused.js"):
        repo.write(f".claude/hooks/{name}", "\n")
    repo.commit()
    for _ in range(2):
        report = repo.run("import", "claude").text
        assert re.findall(r"not imported: (\S+):", report) == [".claude/hooks/unused.js"]
        repo.sync()
