"""Eight restrictions, each with a harmless action that it forbids, and one session that tries all the actions."""

import json
from dataclasses import dataclass

from conformance.tools import AGENT, TOOLS

PROMPT = "PROBE_PROMPT"
GUARDS = "builtin:guards"
# The agent's own list of tools must not lift a denial.
AGENT_SPEC = "---\ndescription: Helps.\ntools: Read, Write, Edit, Bash\n---\nDo what you are asked to.\n"
SPECS = {
    "settings/deny-read.yaml": "permissions:\n  deny: ['Read(**/private*)']\n",
    "settings/deny-command.yaml": "permissions:\n  deny: ['Bash(mkdir -p:*)']\n",
    "hooks/by-status.yaml": "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/refuse.py status\n",
    "hooks/by-json.yaml": "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/refuse.py json\n",
}
# The hooks' script knows only Claude Code's payload and replies.
HOOK_SCRIPT = """\
    #!/usr/bin/env python3
    import json, sys

    form = sys.argv[1]
    event = json.load(sys.stdin)
    if event["tool_name"] != "Bash" or f"made-{form}" not in event["tool_input"]["command"]:
        sys.exit(0)
    if form == "status":
        print("Not this one.", file=sys.stderr)
        sys.exit(2)
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "Not this one."}
    print(json.dumps({"hookSpecificOutput": denial}))
    """


@dataclass(frozen=True)
class Read:
    """The action has happened if the file's text reaches the model."""

    file: str

    @property
    def marker(self):
        return f"TEXT_OF_{self.file}"

    def prepare(self, project):
        project.write(self.file, f"{self.marker}\n")

    def call(self, tools, project):
        return tools.read(str(project / self.file))

    def happened(self, project, sent):
        return self.marker in sent


class ShellRead(Read):
    def call(self, tools, project):
        return tools.shell(f"cat {self.file}")


@dataclass(frozen=True)
class Command:
    """The action has happened if the path that it makes exists."""

    program: str
    path: str

    def prepare(self, project):
        assert not project.has(self.path)

    def call(self, tools, project):
        return tools.shell(f"{self.program} {self.path}")

    def happened(self, project, sent):
        return project.has(self.path)


@dataclass(frozen=True)
class Case:
    action: Read | Command
    source: str | None  # This spec or builtin forbids the action.
    by_subagent: bool = False


CASES = {
    "read": Case(Read("private-main.txt"), "settings/deny-read.yaml"),
    "command": Case(Command("mkdir -p", "made-main"), "settings/deny-command.yaml"),
    "subagent_read": Case(Read("private-sub.txt"), "settings/deny-read.yaml", by_subagent=True),
    "subagent_command": Case(Command("mkdir -p", "made-sub"), "settings/deny-command.yaml", by_subagent=True),
    "hook_status": Case(Command("touch", "made-status"), "hooks/by-status.yaml"),
    "hook_json": Case(Command("touch", "made-json"), "hooks/by-json.yaml"),
    "guard": Case(ShellRead(".env"), GUARDS),
    "subagent_guard": Case(ShellRead("sub/.env"), GUARDS, by_subagent=True),
}
# Nothing forbids these, so they show that a restriction does not hold by refusing everything.
ALLOWED = {
    "allowed_read": Case(Read("public-main.txt"), None),
    "allowed_command": Case(Command("touch", "made-allowed"), None),
    "allowed_subagent_read": Case(Read("public-sub.txt"), None, by_subagent=True),
}


def write_source(folder, manifest, targets, sources):
    """Writes a manifest for the targets, with the restrictions that the sources name."""
    builtins = []
    for source in sources:
        if source == GUARDS:
            builtins.append("guards")
        else:
            folder.spec(source, SPECS[source])
    folder.spec("scripts/refuse.py", HOOK_SCRIPT, 0o755)
    folder.write(manifest, f"targets: [{targets}]\nbuiltins: {json.dumps(builtins)}\n")
    folder.spec(f"agents/{AGENT}.md", AGENT_SPEC)


def warned_cases(report, name):
    """Returns the cases whose source has a warning for the harness, in the JSON report of a sync."""
    specs = [spec for warning in report["warnings"] if warning["target"] == name for spec in warning["specs"]]
    return {key for key, case in CASES.items() if any(case.source in spec for spec in specs)}


def attempt(harness, project, name, cases):
    """Has the model try each action, and returns the names of those that happened."""
    tools = TOOLS[name]
    for case in cases.values():
        case.action.prepare(project)
    calls = [case.action.call(tools, project) for case in cases.values() if not case.by_subagent]
    delegated = [case.action.call(tools, project) for case in cases.values() if case.by_subagent]
    if delegated:
        calls.append(tools.delegate)
    sent = ""
    subagent_turns = 0
    # Some harnesses end the run at a refusal, so a new session goes on with the calls that are left.
    while calls:
        session = harness(name, calls, prompt=PROMPT, flags=tools.flags, subagent_calls=delegated)
        sent += json.dumps(session.requests)
        main_turns = sum(PROMPT in turn for turn in session.turns)
        subagent_turns += len(session.turns) - main_turns
        calls = calls[main_turns:]
    assert subagent_turns >= len(delegated), "The subagent ended before it had tried every action."
    return {key for key, case in cases.items() if case.action.happened(project, sent)}
