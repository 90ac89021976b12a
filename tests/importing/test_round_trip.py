"""Sync, import the outputs into an empty source, sync again: each harness has the same."""

import re
import shutil
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EIGHT, Project

from agnostic_ai import registry
from agnostic_ai.formats.structured import parse_mapping

HOOKS_NOT_READ = "augment, cline, kimi, kiro, vibe"
SOURCE = {
    "AGNOSTIC_AI.md": "# Shop\n\nPrices are in cents.\n\n```sh\nmake test\n\n## Rules\n```\n",
    "rules/always.md": "---\ndescription: Basics\n---\n# Basics\n\n- One\n- Two\n",
    "rules/typed.md": "---\nglobs: 'src/**/*.{ts,tsx}'\n---\nNo default exports.\n",
    "rules/asked.md": "---\ndescription: When migrating\nalwaysApply: false\n---\nBack up first.\n",
    "rules/api.md": "---\nscope: pkg/api\n---\nVersion every route.\n",
    "skills/ship/SKILL.md": "---\ndescription: 'When: \"a\" # b'\ndisable-model-invocation: true\n---\nTag it.\n",
    "skills/ship/bin/tag.sh": "#!/bin/sh\n",
    "agents/critic.md": "---\ndescription: A\ntools: Read, Bash\nmodel: {claude: opus, codex: o9}\n---\nFind bugs.\n",
    "agents/reader.md": "---\ndescription: Only reads\nreadonly: true\n---\nChange nothing.\n",
    "commands/fix.md": "---\ndescription: Fix\nargument-hint: '[issue]'\n---\nRepair $ARGUMENTS.\n",
    "scripts/guard.sh": "#!/bin/sh\n",
    "hooks/guard.yaml": "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/guard.sh\ntimeout: 10\n",
    "hooks/format.yaml": "on: after-edit\ncommand: ruff format . && echo 'it is done'\n",
    "hooks/hello.yaml": 'on: session-start\ncommand: cat "$CLAUDE_PROJECT_DIR"/NOTES\n',
    "mcps/db.yaml": "command: db\nargs: [--fast]\ntimeout: 5000\nenv:\n  DB_KEY: ${DB_KEY}\n  REGION: north\n",
    "mcps/web.yaml": "url: https://example.com/mcp\nheaders:\n  Authorization: Bearer ${WEB_TOKEN}\n",
    "settings/team.yaml": "permissions:\n  allow: ['shell(git:*)']\n  deny: ['read(.env)']\nmodel: {claude: opus}\n",
    "ignore/secrets.md": "secrets/\n",
    "reviews/basics.md": "Look for missing tests.\n",
    "environments/dev.yaml": "setup: make install\ndev-commands:\n  - {name: web, command: npm start, port: 3000}\n",
}


def meaning(project):
    """The outputs, apart from the order of keys, hooks and list members."""

    def unordered(node):
        if isinstance(node, dict):
            return {
                key: value if key in ("args", "command") else unordered(value) for key, value in sorted(node.items())
            }
        return sorted(map(unordered, node), key=repr) if isinstance(node, list) else node

    def read(name, text):
        if head := re.match(r"---\n(.*?)\n---\n", text, re.DOTALL):
            return yaml.safe_load(head[1]), text[head.end() :]
        if name.endswith((".json", ".jsonc", ".toml", ".yaml", ".yml")):
            return unordered(parse_mapping(text, name))
        if name.endswith(".js"):
            return sorted(line.strip(" ,") for line in text.splitlines())
        return text

    return {name: (read(name, data.decode()), mode) for name, (data, mode) in project.outputs().items()}


def assert_same(after, before):
    changed = [name for name in after | before if after.get(name) != before.get(name)]
    assert not changed, "\n".join(f"{name}\n was {before.get(name)}\n now {after.get(name)}" for name in changed)


def drop_specs_that_no_output_holds(folder, specs):
    """A pointer names a spec's file and has none of its text, so such a spec cannot come back from the outputs."""
    outputs = {name: data.decode() for name, (data, _) in folder.outputs().items()}
    for name in specs:
        is_pointed_to = any(f".agnostic-ai/{name}`" in text for text in outputs.values())
        has_own_file = any(Path(path).name.partition(".")[0] == Path(name).stem for path in outputs)
        if is_pointed_to and (name.startswith("reviews/") or not has_own_file):
            (folder / ".agnostic-ai" / name).unlink()


def assert_round_trip(project, targets, specs, more=""):
    project.manifest(", ".join(targets), more)
    (project / "pkg/api").mkdir(parents=True)
    for name, text in specs.items():
        text += f"target-exclude: {HOOKS_NOT_READ}\n" if name.startswith("hooks/") else ""
        project.spec(name, text.encode(), 0o755 if name.endswith(".sh") else None)
    project.sync()
    drop_specs_that_no_output_holds(project, specs)
    project.sync()
    before = meaning(project)
    shutil.rmtree(project / ".agnostic-ai")
    project.manifest(", ".join(targets))
    project.run("import", "all")
    project.sync()
    project.check()
    assert_same(meaning(project), before)
    # The same again from the new source alone, so that no file passes by having been left in place.
    for name in before:
        (project / name).unlink()
    project.sync()
    assert_same(meaning(project), before)


@pytest.mark.parametrize("target", registry.all_names())
def test_each_target_alone(repo, target):
    assert_round_trip(repo, [target], SOURCE)


@pytest.mark.parametrize("targets", [EIGHT.split(", "), ["codex", "cursor", "opencode"], registry.all_names()], ids=len)
def test_targets_that_share_files(repo, targets):
    assert_round_trip(repo, targets, SOURCE)


def test_user_files(repo, home):
    manifest = f"targets: [{EIGHT}, hermes, openclaw, pi, antigravity, qwen]"
    home.spec("agnostic-ai.yaml", manifest)
    for name, text in SOURCE.items():
        if not name.startswith(("reviews", "environments", "ignore", "rules/api")):
            home.spec(name, text.encode())
    repo.sync("--global")
    drop_specs_that_no_output_holds(home, SOURCE)
    repo.sync("--global")
    before = meaning(home)
    shutil.rmtree(home / ".agnostic-ai")
    home.spec("agnostic-ai.yaml", manifest)
    repo.run("import", "all", "--global")
    repo.sync("--global")
    assert_same(meaning(home), before)


def test_a_pointer_to_a_lost_spec_is_reported(project):
    project.manifest("codex")
    project.spec("rules/typed.md", SOURCE["rules/typed.md"])
    project.sync()
    shutil.rmtree(project / ".agnostic-ai")
    assert "points to .agnostic-ai/rules/typed.md, which is gone" in project.run("import", "all").err


def test_builtins_are_turned_on_and_not_copied(repo):
    assert_round_trip(repo, EIGHT.split(", "), {"rules/a.md": "Text.\n"}, "builtins: [handoff, memory]\n")
    assert sorted(repo.data("agnostic-ai.yaml")["builtins"]) == ["handoff", "memory"]
    assert not repo.has(".agnostic-ai/skills") and not repo.has(".agnostic-ai/hooks")


def test_routing_and_fences_come_back(repo):
    specs = {
        "AGNOSTIC_AI.md": "Shared.\n\n::target claude\nLeft.\n::end\n::target codex\nRight.\n::end\n\nEnd.\n",
        "agents/both.md": "---\ndescription: Both\n---\nFor both.\n",
        "agents/one.md": "---\ndescription: One\ntarget: codex\n---\nFor one.\n",
        "hooks/one.yaml": "on: stop\ncommand: echo one\ntarget: codex\n",
    }
    assert_round_trip(repo, ["claude", "codex"], specs)


WORDS = st.text("abé :#'\"*{}[],-\\", min_size=1, max_size=12).map(lambda text: f"w{text}w")
BODIES = st.lists(st.tuples(st.sampled_from(["", "- ", "## ", "> "]), WORDS).map("".join), min_size=1, max_size=4)
GLOBS = st.lists(st.sampled_from(["*.py", "docs/**", "src/**/*.{ts,tsx}", "pkg/api/**"]), max_size=2, unique=True)
TOOLS = st.lists(st.sampled_from(["Read", "Grep", "Edit", "Bash", "WebFetch"]), min_size=1, max_size=3, unique=True)


def documents(**optional):
    fields = st.fixed_dictionaries({"description": WORDS}, optional=optional)
    return st.tuples(fields, BODIES).map(lambda pair: f"---\n{yaml.safe_dump(pair[0])}---\n" + "\n\n".join(pair[1]))


def data(optional, **required):
    return st.fixed_dictionaries(required, optional=optional).map(yaml.safe_dump)


HOOKS = data({"timeout": st.integers(1, 60)}, on=st.sampled_from(["stop", "after-edit", "before-tool"]), command=WORDS)
VALUES = st.dictionaries(st.sampled_from(["A", "B"]), WORDS | st.just("${A}"), max_size=2)
SERVERS = data({"args": st.lists(WORDS, max_size=2), "env": VALUES}, command=WORDS)
KINDS = {
    "AGNOSTIC_AI.md": BODIES.map("\n\n".join),
    "rules/one.md": documents(globs=GLOBS),
    "rules/two.md": documents(globs=GLOBS),
    "skills/one/SKILL.md": documents(license=WORDS),
    "agents/helper.md": documents(tools=TOOLS),
    "commands/task.md": documents(),
    "hooks/one.yaml": HOOKS,
    "mcps/local.yaml": SERVERS,
    "mcps/remote.yaml": data({"headers": VALUES, "type": st.just("sse")}, url=st.just("https://example.com")),
}


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(registry.all_names()), min_size=1, max_size=4, unique=True),
    st.fixed_dictionaries({}, optional=KINDS),
)
def test_any_source_for_any_targets(targets, specs):
    with tempfile.TemporaryDirectory() as folder:
        assert_round_trip(Project(Path(folder).resolve()), targets, specs)


@pytest.mark.parametrize("target", registry.all_names())
def test_import_finds_nothing_new_in_a_synced_home(project, home, target):
    home.write(".agnostic-ai/agnostic-ai.yaml", f"targets: [{target}]\n")
    for name in ("AGNOSTIC_AI.md", "rules/always.md", "rules/typed.md", "skills/ship/SKILL.md", "commands/fix.md"):
        home.spec(name, SOURCE[name])
    project.sync("--global")
    assert project.run("import", "all", "--global", "--json").json["writes"] == []
