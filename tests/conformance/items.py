"""Specs that each hold a marker, and how to find it in what a harness sent."""

from pathlib import Path

STUB = Path(__file__).parent / "probe/mcp_stub.py"
SEVEN = ["claude", "codex", "copilot", "gemini", "opencode", "factory", "qwen"]
SPECS = {
    "root": ("AGNOSTIC_AI.md", "ROOT_MARK\n"),
    "rule": ("rules/always.md", "RULE_MARK\n"),
    "skill": ("skills/marked-skill/SKILL.md", "---\ndescription: SKILL_MARK\n---\nSteps.\n"),
    "server": ("mcps/markedserver.yaml", f"command: python3\nargs: ['{STUB}', markedtool]\n"),
    "hook": ("hooks/start.yaml", "on: session-start\ncommand: echo HOOK_$(echo MARK)\n"),
}
ITEMS = {
    "root": "ROOT_MARK",
    "rule": "RULE_MARK",
    "skill": "SKILL_MARK",
    "server": "markedtool",
    "hook": "HOOK_MARK",
    "memory": "MEMORY_MARK",
}
# Where a harness sends a name and holds the rest back until the model asks.
SENT_BY_NAME = {"codex": {"skill": "marked-skill/SKILL.md"}}


def write_items(folder, only=SPECS):
    for item in only:
        folder.spec(*SPECS[item])


def write_index(project):
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): MEMORY_MARK\n")


def counts(harness, name, cwd="."):
    """How often each item is in the harness's first request."""
    markers = ITEMS | SENT_BY_NAME.get(name, {})
    if name != "openclaw":
        first = harness(name, cwd=cwd).first
        return {item: first.count(marker) for item, marker in markers.items()}
    first, after_search = harness(name, [("tool_search", {"query": "markedtool"})]).turns[:2]
    return {item: first.count(marker) for item, marker in markers.items()} | {
        "server": after_search.count("mcp:markedserver:")
    }
