"""The same project, in each tool's format."""

import json
import random

WORDS = (
    "account audit backup billing branch build cache client column commit config cursor database deploy docker email "
    "error event export feature gateway handler image import index invoice kernel layout ledger lint locale metric "
    "migration module network order package parser payment pipeline profile query queue release report request review "
    "route schema search secret server session socket storage stream template tenant test token trace upload worker"
)
VOCABULARY = WORDS.split()


def prose(seed, size):
    pick, lines = random.Random(seed), []
    while sum(map(len, lines)) < size:
        lines.append("- " + " ".join(pick.sample(VOCABULARY, 9)).capitalize() + ".\n")
    return "".join(lines)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


def markdown(fields, body):
    return "---\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items()) + f"---\n\n{body}"


def write_rules(folder, scale, extra):
    for number in range(20 * scale):
        globs = {"globs": [f"src/part{number}/**/*.ts"]} if number % 2 else {}
        fields = {"description": f"Rule {number}", **globs, **extra}
        write(folder / f"rule-{number}.md", markdown(fields, f"# Rule {number}\n\n" + prose(number, 1300)))


def write_skills(folder, count, extra):
    for number in range(count):
        name = f"skill-{number}"
        fields = {"name": name, "description": "Use for " + prose(name, 1)[2:-1].lower(), **extra}
        write(folder / name / "SKILL.md", markdown(fields, prose(name, 1000)))
        write(folder / name / "reference.md", prose(-number, 1000))
        write(folder / name / "scripts/run.sh", f"#!/bin/sh\necho {name}\n")


def write_agents(folder, scale, extra):
    for name in (f"agent-{number}" for number in range(5 * scale)):
        write(folder / f"{name}.md", markdown({"name": name, "description": f"The {name}", **extra}, prose(name, 600)))


def servers(scale):
    return {f"server-{number}": {"command": "node", "args": [f"tools/{number}.js"]} for number in range(5 * scale)}


def hook_commands(scale):
    return [f"./tools/check-{number}.sh" for number in range(5 * scale)]


def agnostic_ai(root, scale):
    source = root / ".agnostic-ai"
    write(root / "agnostic-ai.yaml", "targets: [claude, codex, cursor, copilot, gemini]\n")
    write(source / "AGNOSTIC_AI.md", prose("root", 400))
    write_rules(source / "rules", scale, {})
    write_skills(source / "skills", 10 * scale, {})
    write_agents(source / "agents", scale, {})
    for name, server in servers(scale).items():
        write(source / f"mcps/{name}.yaml", f"command: {server['command']}\nargs: {json.dumps(server['args'])}\n")
    for number, command in enumerate(hook_commands(scale)):
        write(source / f"hooks/hook-{number}.yaml", f"on: after-tool\nmatch: edit\ncommand: {command}\n")
    return source / "rules/rule-0.md"


def rulesync(root, scale):
    source, everyone = root / ".rulesync", {"targets": ["*"]}
    targets = ["claudecode", "codexcli", "cursor", "copilot", "antigravity-cli"]
    write(root / "rulesync.jsonc", {"targets": targets, "features": ["rules", "skills", "subagents", "mcp", "hooks"]})
    write(source / "rules/overview.md", markdown({"root": True, **everyone}, prose("root", 400)))
    write_rules(source / "rules", scale, everyone)
    write_skills(source / "skills", 10 * scale, everyone)
    write_agents(source / "subagents", scale, everyone)
    write(source / "mcp.jsonc", {"mcpServers": servers(scale)})
    hooks = [{"matcher": "Write|Edit", "command": command} for command in hook_commands(scale)]
    write(source / "hooks.jsonc", {"version": 1, "hooks": {"postToolUse": hooks}})
    return source / "rules/rule-0.md"


def ruler(root, scale):
    """It has no hooks."""
    source = root / ".ruler"
    settings = 'default_agents = ["claude", "codex", "cursor", "copilot", "gemini-cli"]\n\n[agents]\nenabled = true\n'
    for name, server in servers(scale).items():
        settings += f'\n[mcp_servers.{name}]\ncommand = "{server["command"]}"\nargs = {json.dumps(server["args"])}\n'
    write(source / "ruler.toml", settings)
    write(source / "AGENTS.md", prose("root", 400))
    write_rules(source, scale, {})
    write_skills(source / "skills", 10 * scale, {})
    write_agents(source / "agents", scale, {})
    return source / "rule-0.md"
