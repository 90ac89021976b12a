"""Whatever happens to the source and beside the outputs, sync settles and `clean` leaves only the user's work."""

import json
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import Project

from agnostic_ai.formats.structured import parse_mapping

SPECS = {
    "AGNOSTIC_AI.md": "Instructions {}.\n",
    "rules/plain.md": "Rule {}.\n",
    "rules/scoped.md": "---\nscope: pkg/a\n---\nScoped {}.\n",
    "skills/s.md": "Skill {}.\n",
    "agents/a.md": "Agent {}.\n",
    "commands/c.md": "Command {}.\n",
    "hooks/h.yaml": "on: stop\ncommand: ./hook{}.sh\n",
    "mcps/db.yaml": "command: db{}\n",
    "settings/s.yaml": "permissions:\n  allow: [read, 'shell(tool{})']\n",
    "ignore/i.md": "secret{}/\n",
    "local/rules/mine.md": "Personal {}.\n",
    "local/hooks/mine.yaml": "on: stop\ncommand: personal{}\n",
}
FIRST_FILES = {
    "CLAUDE.md": b"Mine.\r\nNo final newline",
    "AGENTS.md": b"Also mine.\n\n\n",
    ".gitignore": b"build",
    ".mcp.json": b'{"mcpServers":{"db":{"command":"db0"}}}',
    ".claude/settings.json": b'{\n\t"permissions": {"allow": ["Read"]},\n\t"hooks": {}\n}',
    ".gemini/settings.json": b"{}",
    ".codex/config.toml": b"# Mine\n[mcp_servers.mine]\ncommand   = 'x'",
    ".cursor/rules/mine.mdc": b"Mine.\n",
}
TARGETS = ["claude", "codex", "gemini", "cursor", "copilot"]

steps = st.one_of(
    st.tuples(st.just("spec"), st.sampled_from(list(SPECS)), st.none() | st.integers(0, 2)),
    st.tuples(st.just("manifest"), st.sets(st.sampled_from(TARGETS), min_size=1), st.booleans(), st.booleans()),
    st.tuples(st.just("text"), st.sampled_from(["AGENTS.md", "CLAUDE.md", ".claude/rules/own.md"])),
    st.tuples(st.just("key"), st.sampled_from([".mcp.json", ".claude/settings.json"])),
    st.tuples(st.just("sync"), st.sampled_from([(), (), ("-t", "claude"), ("--except", "claude")])),
    st.tuples(st.just("commit")),
)


def act(project, number, action, *details):
    if action == "spec":
        name, version = details
        path = project.spec(name, SPECS[name].format(version))
        if version is None:
            path.unlink()
    elif action == "manifest":
        targets, ignoring, memory = details
        project.manifest(
            ", ".join(sorted(targets)), f"gitignore: {{enabled: {ignoring}}}\nbuiltins: [{'memory' * memory}]"
        )
    elif action == "text":
        old = (project / details[0]).read_bytes() if project.has(details[0]) else b""
        project.write(details[0], f"Added {number}.\n".encode() + old)
    elif action == "key":
        data = project.data(details[0]) if project.has(details[0]) else {}
        project.write(details[0], json.dumps({f"added{number}": True} | data))


def meaning(name, data):
    """A file that was edited between syncs keeps its content, though not its blank lines or empty containers."""
    if name.endswith(".json"):
        return {key: value for key, value in parse_mapping(data.decode(), name).items() if value}
    return data.split()


@settings(max_examples=25, phases=[Phase.generate])
@given(
    st.sets(st.sampled_from(list(FIRST_FILES))),
    st.sets(st.sampled_from(list(SPECS))),
    st.lists(steps, min_size=4, max_size=14),
)
def test_clean_leaves_what_the_user_would_have_without_sync(first_files, first_specs, history):
    with tempfile.TemporaryDirectory() as folder:
        project, control = (Project(Path(folder, name).resolve()) for name in ("project", "control"))
        for one in (project, control):
            one.manifest()
            for name in first_files:
                one.write(name, FIRST_FILES[name])
            for name in first_specs:
                act(one, 0, "spec", name, 0)
        if ".mcp.json" in first_files:  # equal at first, so that it is adopted
            for one in (project, control):
                act(one, 0, "spec", "mcps/db.yaml", 0)
        project.git("init", "-q")
        project.sync()

        for number, (action, *details) in enumerate(history):
            for one in (project, control):
                act(one, number, action, *details)
            if action == "commit":
                project.commit()
            elif action == "sync":
                project.sync("--force", *details[0])
        project.sync("--force")
        project.check()
        assert not project.git("grep", "-il", "--untracked", r"personal \?[0-9]", check=False)
        project.run("clean")

        edited = {details[0] for action, *details in history if action in ("text", "key")}
        now, expected = project.outputs(), control.outputs()
        assert now.keys() == expected.keys()
        for name, (data, _) in now.items():
            assert data == expected[name][0] or (
                name in edited and meaning(name, data) == meaning(name, expected[name][0])
            )
        assert not project.has(".agnostic-ai/local/state")
        assert "agnostic-ai" not in project.read(".git/info/exclude")
