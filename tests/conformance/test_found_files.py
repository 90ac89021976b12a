"""A real harness loads just those files of a lived-in project that doctor names for it."""

import json
import zlib
from pathlib import Path

import pytest
from conformance.install import PINS
from conformance.items import STUB
from conformance.tools import TOOLS

from agnostic_ai.registry import all_targets, get_target

# Aider loads only what its settings list, OpenClaw refuses a workspace whose files go, and Qoder needs a login.
HARNESSES = sorted(PINS.keys() - {"aider", "openclaw", "qoder"})
INSTRUCTION_FILES = (
    *("AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "QWEN.md", "CRUSH.md"),
    *("CODEBUDDY.md", "CONVENTIONS.md", "WARP.md", "HERMES.md", ".hermes.md", "AGENT.md"),
    *(".cursorrules", ".windsurfrules", ".goosehints", ".rules", ".kilocoderules", ".github/copilot-instructions.md"),
    *(".claude/CLAUDE.md", ".codebuddy/CODEBUDDY.md", ".openhands/microagents/repo.md"),
    *(".agents/AGENTS.md", ".factory/AGENTS.md", ".kimi-code/AGENTS.md"),
)
SKILL_PARENTS = (".agents", ".claude", ".codex", ".cursor", ".github", ".kilocode", ".opencode", ".clinerules")


def marker(path):
    return f"marked-{zlib.crc32(path.encode()):08x}"


def loaded(session, paths):
    return {path for path in paths if marker(path) in "".join(session.turns)}


def named_by_doctor(project, paths):
    [load] = project.run("doctor", "--json", status=None).json["harnesses"]
    named = [item["path"].removeprefix("~/") + "/" for item in load["items"]]
    return {path for path in paths for name in named if name.startswith(f"{path}/")}


def loaded_in_turn(project, harness, name, folder, paths):
    """Each run's files are deleted before the next, which brings out those that they hid. Returns them all."""
    project.manifest(name)
    for path in paths:
        folder.write(path, f"{marker(path)}\n")
    project.commit()
    left = set(paths)
    while found := loaded(harness(name), left):
        assert found == named_by_doctor(project, left)
        for path in found:
            (folder / path).unlink()
        left -= found
    assert not named_by_doctor(project, left)
    return paths - left


@pytest.mark.parametrize("name", HARNESSES)
def test_instruction_files(project, harness, name):
    paths = set(INSTRUCTION_FILES)
    if name == "openhands":  # Which of this file and `AGENTS.md` it loads depends on the disk.
        paths.remove("AGENT.md")
    assert get_target(name).instructions.at.project in loaded_in_turn(project, harness, name, project, paths)


# Continue, Hermes, OpenHands and Crush's pinned release load no instruction file from the home.
@pytest.mark.parametrize(
    "name", [name for name in HARNESSES if name not in ("continue", "crush", "hermes", "openhands")]
)
def test_instruction_files_of_the_home(project, home, harness, name):
    own = get_target(name).home.path
    paths = {".agents/AGENTS.md", ".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"}
    paths |= {f"{own}/{file}" for file in ("AGENTS.md", "CLAUDE.md", "CODEBUDDY.md", "copilot-instructions.md")}
    assert loaded_in_turn(project, harness, name, home, paths)


# Crush's pinned release reads no project's skills, and Hermes reads them only after `sync --global`.
@pytest.mark.parametrize("name", [name for name in HARNESSES if name not in ("crush", "hermes")])
def test_skill_folders(project, harness, name):
    project.manifest(name)
    folders = {f"{parent}/skills" for parent in (*SKILL_PARENTS, get_target(name).folder) if parent}
    for folder in folders:
        # Codex and Cline list skills by name alone. Gemini and Qwen would show such a name among the project's folders.
        skill = marker(folder) if name in ("codex", "cline") else folder.strip(".").replace("/", "-")
        project.write(f"{folder}/{skill}/SKILL.md", f"---\nname: {skill}\ndescription: {marker(folder)}\n---\nText\n")
    project.commit()
    found = loaded(harness(name), folders)
    assert found
    assert found == named_by_doctor(project, folders)


def test_kilos_rules_under_both_names(project, harness):
    project.manifest("kilo")
    paths = {".kilo/rules/new.md", ".kilocode/rules/old.md"}
    for path in paths:
        project.write(path, f"---\nglobs: '*.go'\n---\n{marker(path)}\n")
    project.commit()
    assert loaded(harness("kilo"), paths) == paths == named_by_doctor(project, paths)


@pytest.mark.parametrize("path", [".kilo/workflows/ship.md", ".kilocode/workflows/ship.md"])
def test_kilos_workflows_are_commands(project, harness, path):
    project.manifest("kilo")
    project.write(path, f"{marker(path)}\n")
    project.commit()
    assert loaded(harness("kilo", flags=("--command", "ship")), [path]) == {path} == named_by_doctor(project, [path])


@pytest.mark.parametrize(("name", "path"), [("opencode", ".opencode/opencode.json"), ("kilo", ".kilo/kilo.jsonc")])
def test_the_restrictions_of_a_second_settings_file_hold_beside_the_sources(project, harness, name, path):
    project.manifest(name)
    project.write(path, json.dumps({"permission": {"bash": {"*": "allow", "touch theirs*": "deny"}}}))
    project.spec("settings/s.yaml", "permissions: {deny: ['shell(touch theirs*)', 'shell(touch ours*)']}\n")
    project.commit()
    project.sync()
    files = ("theirs", "ours", "free")
    harness(name, [TOOLS[name].shell(f"touch {file}") for file in files], flags=TOOLS[name].flags)
    assert list(filter(project.has, files)) == ["free"]


@pytest.mark.parametrize(("name", "offered"), [("claude", ["opentool", "closedtool"]), ("copilot", ["opentool"])])
def test_copilots_tool_filter_holds_in_the_file_that_it_shares_with_claude(project, harness, name, offered):
    project.manifest("claude, copilot")
    for tool in ("opentool", "closedtool"):
        project.spec(f"mcps/{tool[0]}.yaml", f"command: python3\nargs: ['{STUB}', {tool}]\ntools: [opentool]\n")
    project.sync()
    project.commit()
    sent = "".join(harness(name).turns)
    assert [tool for tool in ("opentool", "closedtool") if tool in sent] == offered


def test_openhands_runs_its_own_hook_beside_the_guard(project, harness):
    project.manifest("openhands", "builtins: [guards]")
    own = {"matcher": "*", "hooks": [{"type": "command", "command": "touch ran"}]}
    project.write(".openhands/hooks.json", json.dumps({"pre_tool_use": [own]}))
    project.sync()
    project.commit()
    project.write(".env", "API_KEY=made-up-0123456789\n")
    tools = TOOLS["openhands"]
    last = harness("openhands", [tools.shell("cat .env")], flags=tools.flags).turns[-1]
    assert project.has("ran")
    assert "agnostic-ai guard" in last


def test_gemini_gets_the_text_once_where_its_settings_name_the_shared_file(project, harness):
    project.manifest("codex, gemini")
    project.spec("AGNOSTIC_AI.md", "ROOT_MARK\n")
    project.write(".gemini/settings.json", json.dumps({"context": {"fileName": ["AGENTS.md"]}}))
    project.sync()
    project.commit()
    assert harness("gemini").first.count("ROOT_MARK") == 1


# These take no servers from a project.
@pytest.mark.parametrize(
    "name", [name for name in HARNESSES if name not in ("cline", "continue", "hermes", "openhands")]
)
def test_sync_names_each_server_that_a_harness_takes_from_another(project, harness, name):
    names = [target.name for target in all_targets()]
    project.manifest(", ".join(names))
    for other in names:
        project.spec(f"mcps/{other}.yaml", f"target: {other}\ncommand: touch\nargs: ['{project / other}.started']\n")
    report = project.sync("--json").json
    project.commit()
    harness(name, [TOOLS[name].shell("true")], flags=TOOLS[name].flags)
    notes = [note for note in report["warnings"] + report["notes"] if note["target"] == name]
    noted = {Path(spec).stem for note in notes for spec in note["specs"]}
    assert {path.stem for path in project.root.glob("*.started")} == {name} | noted
