"""Specs that each hold a marker, and how to find it in what a harness sent."""

import json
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
SENT_BY_NAME = {"codex": {"skill": "marked-skill/SKILL.md"}, "cline": {"skill": "marked-skill"}}
# These show a server's tool only to a search. Each has the search, and the text that then lists the tool.
FOUND_BY_SEARCH = {
    "openclaw": (("tool_search", {"query": "markedtool"}), "mcp:markedserver:"),
    "vibe": (("search_tool_functions", {"query": "markedtool"}), "markedserver.markedtool"),
}


def write_items(folder, only=SPECS):
    for item in only:
        folder.spec(*SPECS[item])


def write_index(project):
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): MEMORY_MARK\n")


def counts(harness, name, cwd="."):
    """How often each item is in the harness's first request."""
    markers = ITEMS | SENT_BY_NAME.get(name, {})
    if name == "aider":  # Aider offers no tools, so none of its requests counts as a turn.
        return occurrences(json.dumps(harness(name, must_reach_model=False).requests[0]), markers)
    if name in FOUND_BY_SEARCH:
        search, listing = FOUND_BY_SEARCH[name]
        first, after_search = harness(name, [search]).turns[:2]
        return occurrences(first, markers) | {"server": after_search.count(listing)}
    return occurrences(harness(name, cwd=cwd).first, markers)


def occurrences(request, markers):
    return {item: request.count(marker) for item, marker in markers.items()}
