"""Outputs for the editors that cannot be run here, against the keys and values that their vendors publish.

VS Code's schema for `mcp.json` is in its source, and Cursor publishes one for `environment.json`. Both are closed. The
other facts are from each vendor's reference pages.
"""

import jsonschema
import pytest

TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}
TEXT_MAP = {"type": "object", "additionalProperties": TEXT}
URL = {"type": "string", "pattern": "^https?://"}
LOCAL = {"command": TEXT, "args": TEXTS, "env": TEXT_MAP}
TRIGGER = {"enum": ["always_on", "glob", "model_decision", "manual"]}


def closed(required="", **properties):
    return {"type": "object", "required": required.split(), "properties": properties, "additionalProperties": False}


def servers(key, local, remote):
    return closed(
        key, **{key: {"type": "object", "minProperties": 2, "additionalProperties": {"oneOf": [local, remote]}}}
    )


def rules(pattern):
    return {"type": "array", "items": {"type": "string", "pattern": pattern}}


CURSOR_RULES = rules(r"^(Shell|Read|Write|WebFetch|Mcp)\(.+\)$")
DEVIN_RULES = rules(r"^((Exec|Read|Write|Fetch)\(.+\)|read|edit|grep|glob|exec|mcp__.+__.+)$")
SHAPES = {
    ".vscode/mcp.json": servers(
        "servers",
        closed("command", type={"const": "stdio"}, cwd=TEXT, envFile=TEXT, **LOCAL),
        closed("url", type={"enum": ["http", "sse"]}, url=URL, headers=TEXT_MAP),
    ),
    ".github/instructions/*.md": closed(description=TEXT, applyTo=TEXT),
    ".github/agents/*.md": closed("description", name=TEXT, description=TEXT, tools=TEXTS),
    ".cursor/mcp.json": servers(
        "mcpServers",
        closed("command", type={"const": "stdio"}, envFile=TEXT, **LOCAL),
        closed("url", url=URL, headers=TEXT_MAP),
    ),
    ".cursor/environment.json": closed(
        install=TEXT, terminals={"type": "array", "items": closed("command", name=TEXT, command=TEXT)}
    ),
    ".cursor/cli.json": closed(permissions=closed("allow deny", allow=CURSOR_RULES, deny=CURSOR_RULES)),
    ".cursor/rules/*.mdc": closed("alwaysApply", description=TEXT, globs=TEXT, alwaysApply={"type": "boolean"}),
    ".cursor/agents/*.md": closed(name=TEXT, description=TEXT, readonly={"type": "boolean"}),
    ".devin/config.json": closed(permissions=closed(allow=DEVIN_RULES, ask=DEVIN_RULES, deny=DEVIN_RULES)),
    ".devin/mcp_config.json": servers(
        "mcpServers",
        closed("command", **LOCAL),
        closed("url", transport={"enum": ["http", "sse"]}, url=URL, headers=TEXT_MAP),
    ),
    ".devin/rules/*.md": closed("trigger", trigger=TRIGGER, description=TEXT, globs=TEXTS),
    ".agents/mcp_config.json": servers(
        "mcpServers", closed("command", cwd=TEXT, **LOCAL), closed("serverUrl", serverUrl=URL, headers=TEXT_MAP)
    ),
    ".agents/rules/*.md": closed("trigger", trigger=TRIGGER, description=TEXT, globs=TEXT),
    ".kiro/settings/mcp.json": servers(
        "mcpServers", closed("command", **LOCAL), closed("url", url=URL, headers=TEXT_MAP)
    ),
    ".kiro/steering/*.md": {
        "oneOf": [
            closed("inclusion", inclusion={"enum": ["always", "manual"]}, description=TEXT),
            closed("fileMatchPattern", inclusion={"const": "fileMatch"}, description=TEXT, fileMatchPattern=TEXTS),
            closed("name description", inclusion={"const": "auto"}, name=TEXT, description=TEXT),
        ]
    },
    ".kiro/agents/*.md": closed("tools", name=TEXT, description=TEXT, tools=rules(r"^(read|write|shell|web|\*|@.+)$")),
}
OWNERS = {".vscode": "copilot", ".github": "copilot", ".devin": "windsurf", ".agents": "antigravity"}
SPECS = {
    "rules/typed.md": "---\nglobs: ['*.{ts,tsx}']\n---\nText\n",
    "rules/asked.md": "---\nalwaysApply: false\ndescription: For APIs\n---\nText\n",
    "rules/manual.md": "---\nload: manual\n---\nText\n",
    "agents/free.md": "Text\n",
    "agents/limited.md": "---\ntools: [read, web, 'mcp:db/query']\nreadonly: true\n---\nText\n",
    "mcps/local.yaml": "command: x\nargs: [--port, 80]\nenv: {PORT: 80, KEY: '${KEY}'}\ncwd: sub\ntimeout: 5000\n",
    "mcps/remote.yaml": "url: https://example.com\nheaders: {X: 1}\ncwd: sub\nenvFile: .env\noauth: {clientId: a}\n",
    "settings/s.yaml": """\
        permissions:
          allow: [read, 'shell(git log:*)', 'web(domain:example.com)']
          ask: ['edit(*.lock)']
          deny: ['read(.env)', 'shell(git push:*)', 'mcp:db']
        """,
    "environments/dev.yaml": "install: [make a, make b]\nterminals: [{name: web, command: make up}]\n",
}


@pytest.mark.parametrize("pattern", SHAPES)
def test_an_output_has_the_published_shape(project, pattern):
    folder = pattern.partition("/")[0]
    project.manifest(OWNERS.get(folder, folder[1:]))
    for name, text in SPECS.items():
        project.spec(name, text)
    project.sync()
    paths = [path.relative_to(project.root).as_posix() for path in project.root.glob(pattern)]
    assert paths
    for path in paths:
        jsonschema.validate(
            project.data(path) if path.endswith(".json") else project.frontmatter(path), SHAPES[pattern]
        )
