"""Some harnesses load only one of several instruction files. After an adoption, that one has the shared text."""

import pytest
from importing.test_keeping_instructions import ASIDE, LONG, adopt

TEXT = f"SHARED\n\n{LONG}"
GO_RULE = "---\nglobs: *.go\n---\nGO_TEXT\n"


def loaded_files(repo, target):
    [load] = [load for load in repo.run("doctor", "--json", status=None).json["harnesses"] if load["target"] == target]
    return [item["path"] for item in load["items"] if item["kind"] in ("instructions", "rules") and item["tokens"]]


def times_loaded(repo, target, text):
    return sum(repo.read(path).count(text) for path in loaded_files(repo, target))


@pytest.mark.parametrize("target", ["pi", "hermes", "zed", "opencode"])
@pytest.mark.parametrize("claude", ["claude,", ""])
def test_an_import_of_the_shared_file_is_not_hidden(repo, target, claude):
    adopt(repo, {"AGENTS.md": TEXT, "CLAUDE.md": "@AGENTS.md\n"}, targets=claude + target)
    assert repo.holding("SHARED") == ["AGENTS.md"]
    assert loaded_files(repo, target) == ["AGENTS.md"]


@pytest.mark.parametrize(
    ("target", "names"),
    [
        ("pi", ["CLAUDE.md"]),
        ("opencode", ["CLAUDE.md"]),
        ("continue", ["AGENT.md"]),
        ("junie", [".junie/guidelines.md"]),
        ("codebuddy", ["AGENTS.md"]),
        ("hermes", [".cursorrules"]),
        ("zed", ["CLAUDE.md", "GEMINI.md"]),
    ],
)
def test_import_takes_the_file_that_stood_in_for_a_harnesses_own(repo, target, names):
    adopt(repo, {name: f"Text of {name[:4]}.\n" for name in names}, targets=target)
    for name in names:
        assert times_loaded(repo, target, f"Text of {name[:4]}.") == 1
        assert f"Text of {name[:4]}." in repo.read(name)


def test_a_file_that_was_never_loaded_does_not_stop_sync(repo):
    adopt(repo, {"AGENTS.md": TEXT, "CLAUDE.md": "For Claude alone.\n"}, targets="pi")
    assert repo.holding("For Claude alone.") == ["CLAUDE.md"]


@pytest.mark.parametrize(
    ("path", "owner"), [(".github/copilot-instructions.md", "copilot"), (".cursorrules", "cursor")]
)
def test_zed_gets_the_text_beside_a_kept_rule_that_it_prefers(repo, path, owner):
    adopt(repo, {"AGENTS.md": TEXT, path: ASIDE}, targets=f"{owner},zed")
    assert loaded_files(repo, "zed") == [".rules"]
    assert times_loaded(repo, "zed", "SHARED") == times_loaded(repo, "zed", ASIDE) == 1
    assert "SHARED" not in repo.read(path)


def test_zed_needs_no_file_of_its_own_beside_a_kept_copy(repo):
    adopt(repo, {".github/copilot-instructions.md": TEXT}, targets="copilot,zed")
    assert times_loaded(repo, "zed", "SHARED") == 1
    assert not repo.has(".rules")


def test_clines_folder_hides_nothing_from_zed(repo):
    adopt(repo, {"AGENTS.md": TEXT, ".clinerules/a.md": ASIDE}, targets="cline,zed")
    assert loaded_files(repo, "zed") == ["AGENTS.md"]


@pytest.mark.parametrize(("targets", "path"), [("codebuddy,codex", "AGENTS.md"), ("kilo", "CLAUDE.md")])
def test_a_sync_with_no_import_hides_nothing(project, targets, path):
    project.manifest(targets)
    project.spec("AGNOSTIC_AI.md", "SHARED\n")
    project.write(path, "MINE\n")
    project.sync()
    project.check()
    target = targets.partition(",")[0]
    assert times_loaded(project, target, "MINE") == times_loaded(project, target, "SHARED") == 1


@pytest.mark.parametrize("text", ["", "Be brief.\n\n"])
def test_an_imported_rule_file_loads_once(repo, text):
    rules = {".cursor/rules/style.mdc": "---\nalwaysApply: true\n---\nSTYLE\n", ".cursor/rules/go.mdc": GO_RULE}
    said = adopt(repo, rules | {"CLAUDE.md": f"{text}@.cursor/rules/style.mdc\n@.cursor/rules/go.mdc\n"})
    assert "`@.cursor/rules/style.mdc` is dropped" in said
    assert [times_loaded(repo, target, "STYLE") for target in ("claude", "codex")] == [1, 1]
    assert times_loaded(repo, "claude", "GO_TEXT") == 1


def test_a_file_that_only_imported_a_rule_stays(repo):
    adopt(repo, {".claude/rules/style.md": "STYLE\n", "CLAUDE.md": "@.claude/rules/style.md\n"}, targets="claude")
    assert times_loaded(repo, "claude", "STYLE") == 1
    assert "Nothing to import" in repo.run("import", "all").out


@pytest.mark.parametrize("targets", ["gemini", "codex,gemini"])
@pytest.mark.parametrize("names", ['"AGENTS.md"', '["AGENTS.md", "GEMINI.md"]'])
def test_gemini_gets_no_import_of_a_file_that_its_settings_name(repo, targets, names):
    files = {"AGENTS.md": TEXT, "pkg/AGENTS.md": "PACKAGE\n"}
    adopt(repo, files | {".gemini/settings.json": f'{{"context": {{"fileName": {names}}}}}'}, targets=targets)
    repo.spec("rules/web.md", "---\nscope: web\n---\nWEB\n")
    repo.sync()
    assert times_loaded(repo, "gemini", "SHARED") == 1
    assert repo.holding("PACKAGE") == ["pkg/AGENTS.md"]
    assert repo.holding("@AGENTS.md") == []
