"""A translation never allows what the source denies or asks about, unless a warning names the rule."""

import json
import re
import tomllib
from itertools import product

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from render import vendor_matchers as vendors

from agnostic_ai.model.outputs import WARNING, Survey
from agnostic_ai.model.spec import Manifest, Project, Spec
from agnostic_ai.registry import get_target
from agnostic_ai.render.pipeline import render

RANK = {"allow": 0, None: 1, "ask": 2, "deny": 3}
FOLDERS = ("", "src/", "src/keys/", "lib/src/", "keys/", "../.ssh/", "../../../etc/")
NAMES = (".env", ".env.local", "a.key", "b.ts", "keys")
COMMANDS = (
    "git",
    "git push",
    "git push -f",
    "git pushy",
    "git log",
    "git log -f",
    "gitk",
    "rm",
    "rm -rf x",
    "a.sh",
    "aXsh",
)
CALLS = [
    *product(("read", "edit"), [folder + name for folder in FOLDERS for name in NAMES]),
    *product(("shell",), COMMANDS),
    *product(("mcp",), ("db/query", "db/drop", "web/get")),
]

segments = st.sampled_from(
    ["src", "keys", ".ssh", "etc", "*", "**", ".env", ".env*", "*.key", "*.ts", "?.key", "[ab].ts"]
)
paths = st.builds(
    lambda start, middle, end: start + "/".join(middle) + end,
    st.sampled_from(["", "", "./", "/", "**/", "~/", "//"]),
    st.lists(segments, min_size=1, max_size=3),
    st.sampled_from(["", "", "/**"]),
).filter(lambda path: "**/**" not in path)
commands = st.builds(
    str.__add__,
    st.sampled_from(["git", "git push", "git log", "git push -f", "rm", "rm -rf", "a.sh", "git * -f", "* -f"]),
    st.sampled_from(["", ":*", " *", "*"]),
)
rules = st.one_of(
    st.builds("{}({})".format, st.sampled_from(["Read", "Edit", "Write"]), paths),
    st.builds("Bash({})".format, commands),
    st.sampled_from(["Read", "Edit", "Bash", "mcp__db", "mcp__db__drop", "mcp__db__query", "mcp__web"]),
)
policies = st.fixed_dictionaries({decision: st.lists(rules, max_size=4) for decision in ("allow", "ask", "deny")})
agents = st.fixed_dictionaries(
    {}, optional={"tools": st.lists(rules, min_size=1, max_size=4), "disallowedTools": st.lists(rules, max_size=2)}
)
SEEDED = settings(max_examples=120)
MODELS = {
    "claude": vendors.claude,
    "qwen": vendors.qwen,
    "codebuddy": vendors.codebuddy,
    "cursor": vendors.cursor,
    "windsurf": vendors.windsurf,
    "grok": vendors.grok,
    "factory": vendors.factory,
    "opencode": vendors.opencode,
    "kilo": vendors.opencode,
    "codex": vendors.codex,
    "antigravity": vendors.antigravity,
    "gemini": vendors.gemini,
    "hermes": vendors.hermes,
}
USER_LEVEL = ("antigravity", "gemini", "hermes")


def rendered(name, policy, agent=None):
    specs = [Spec("settings", "s", "s.yaml", "project", {"permissions": policy})]
    if agent is not None:
        specs.append(Spec("agents", "a", "a.md", "project", agent, "Text"))
    manifest = Manifest("m", {"outputs": {"codex": {"exec-policies-from-permissions": True}}})
    survey = Survey(vendors.HOME if name in USER_LEVEL else None)
    return render(Project(manifest, tuple(specs)), survey, [get_target(name)])


def settings_data(result):
    """The settings as the harness would parse them."""
    data = {}
    for output in (output for output in result.outputs.values() if output.kind == "settings"):
        if output.path.endswith(".rules"):
            found = re.findall(r'pattern = (.*),\n\s+decision = "(\w+)"', output.value.decode())
            data["rule"] = [(json.loads(words), decision) for words, decision in found]
        elif output.slot == "file":
            data |= tomllib.loads(output.value.decode())
        elif output.value:
            put(data, json.loads(output.slot), output.value)
    return data


def put(data, address, value):
    key, *rest = address
    if not rest:
        data[key] = value
    elif isinstance(rest[0], str):
        put(data.setdefault(key, {}), rest, value)
    else:
        data.setdefault(key, []).append(value)


def source_verdict(policy, call):
    for decision in ("deny", "ask", "allow"):
        if any(vendors.source_matches(rule, call, decision != "allow") for rule in policy[decision]):
            return decision
    return None


def without_warned(policy, result):
    warnings = "\n".join(note.message for note in result.notes if note.level == WARNING)
    warned = {
        (decision, rule)
        for decision, listed in re.findall(r"`(\w+)` for (.*)", warnings)
        for rule in listed.split(", ")
    }
    return {
        decision: [rule for rule in listed if (decision, rule) not in warned] for decision, listed in policy.items()
    }


def agent_fields(result):
    [file] = (output for output in result.outputs.values() if output.kind == "agents")
    return yaml.safe_load(file.value.decode().split("---\n")[1])


def agent_may(agent, call):
    is_listed = "tools" not in agent or any(vendors.source_matches(rule, call, False) for rule in agent["tools"])
    return is_listed and not any(vendors.source_matches(rule, call, True) for rule in agent.get("disallowedTools", ()))


@pytest.mark.parametrize("name", MODELS)
@SEEDED
@given(policy=policies)
def test_a_restriction_holds_or_is_warned_about_and_nothing_more_is_approved(name, policy):
    result, judge = rendered(name, policy), MODELS[name]
    data, promised = settings_data(result), without_warned(policy, result)
    for call in CALLS:
        verdict = judge(data, call)
        if (wanted := source_verdict(promised, call)) in ("ask", "deny"):
            assert RANK[verdict] >= RANK[wanted], (call, data)
        if source_verdict(policy, call) != "allow" or judge({}, call) == "ask":
            assert RANK[verdict] >= RANK[judge({}, call)], (call, data)


@pytest.mark.parametrize("name", MODELS)
def test_the_usual_rules_need_no_warning_and_leave_other_calls_alone(name):
    policy = {"allow": [], "ask": [], "deny": ["Bash(git push:*)", "Bash(rm *)"]}
    result = rendered(name, policy)
    denied = [call[1] for call in CALLS if MODELS[name](settings_data(result), call) == "deny"]
    assert without_warned(policy, result) == policy
    assert set(denied) - {"git pushy"} == {"git push", "git push -f", "rm", "rm -rf x"}


@settings(SEEDED, max_examples=300)
@given(policy=policies, agent=agents)
def test_an_opencode_agent_only_narrows(policy, agent):
    result = rendered("opencode", policy, agent)
    data, own = settings_data(result), agent_fields(result).get("permission")
    for call in CALLS:
        verdict = vendors.opencode(data, call, own)
        assert RANK[verdict] >= RANK[vendors.opencode(data, call)], (call, own)
        assert agent_may(agent, call) or verdict == "deny", (call, own)


TOOL_NAMES = {
    "gemini": {"shell": "run_shell_command", "read": "read_file", "mcp": "mcp_{}_{}"},
    "qwen": {"shell": "run_shell_command", "read": "read_file", "mcp": "mcp__{}__{}"},
    "copilot": {"shell": "execute", "read": "read", "mcp": "{}/{}"},
    "factory": {"shell": "Execute", "read": "Read", "mcp": "{}___{}"},
}


@pytest.mark.parametrize("name", TOOL_NAMES)
@SEEDED
@given(agent=agents)
def test_a_list_of_tools_grants_no_more_than_the_source_or_warns(name, agent):
    result = rendered(name, {}, agent)
    tools = agent_fields(result).get("tools", ["*"])
    widened = re.findall(r"limit in `(\w+)", " ".join(note.message for note in result.notes if note.level == WARNING))
    for kind, subject in (call for call in CALLS if call[0] != "edit"):
        tool = TOOL_NAMES[name][kind].format(*subject.split("/"))
        if any(vendors.wildcard(pattern, tool) for pattern in tools) and kind not in map(vendors.KINDS.get, widened):
            assert agent_may(agent, (kind, subject)), (kind, subject, tools)
