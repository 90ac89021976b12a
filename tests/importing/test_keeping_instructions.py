"""Adoption keeps each rule's condition and each tracked instruction or rule file."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Project

MARKERS = r"<!-- agnostic-ai:managed:start -->\n\n|\n<!-- agnostic-ai:managed:end -->\n"
LONG = "".join(f"Step {number} is to read the code before changing it.\n\n" for number in range(60))
ASIDE = "Review each change for missing tests and for migrations that cannot be undone.\n"


def adopt(repo, files, *flags, targets="claude,codex,cursor,copilot"):
    """Returns what import said. Every tracked file stays, and a clone is in sync."""
    for path, text in files.items():
        repo.write(path, text.encode())
    repo.commit()
    repo.run("init", "-t", targets)
    said = repo.run("import", "all", *flags).text
    repo.sync()
    if not flags:
        assert repo.git("ls-files", "--deleted") == ""
    repo.commit()
    repo.clone().check()
    return said


def tokens(repo):
    return {load["target"]: load["tokens"] for load in repo.run("doctor", "--json", status=None).json["harnesses"]}


def always_loaded(repo):
    names = ("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md")
    return "".join(repo.read(name) for name in names if repo.has(name))


RULE_FILES = {
    ".cursor/rules/bare.mdc": "---\nglobs: **/*.ts,**/*.tsx\nalwaysApply: false\n---\nMARK\n",
    ".cursor/rules/spaced.mdc": "---\ndescription: \nglobs: src/**/*.{a,b}, docs/\n---\n\n\nMARK  \n\n",
    ".cursor/rules/asked.mdc": "---\ndescription: When: migrating\nglobs:\nalwaysApply: false\n---\nMARK",
    ".cursor/rules/by hand.mdc": "---\nalwaysApply: false\n---\nMARK\n",
    ".cursor/rules/headless.mdc": "MARK\n",
    ".cursor/rules/deep/a.mdc": "\ufeff---\r\nglobs: '*.py'\r\nalwaysApply: true\r\n---\r\nMARK [a](../../../a)\r\n",
    "apps/web/.cursor/rules/local.mdc": "---\nglobs: *.tsx\n---\nMARK\n",
    "apps/web/.cursor/rules/whole.mdc": "---\nalwaysApply: true\n---\nMARK\n",
    ".claude/rules/paths.md": "---\n# Why.\npaths: ['src/**']\nname: Paths\n---\nMARK @docs/a.md\n",
    ".github/instructions/py.instructions.md": '---\napplyTo: "**/*.py"\nexcludeAgent: code-review\n---\nMARK\n',
    ".github/instructions/asked.instructions.md": "---\ndescription: 'Use for releases'\n---\nMARK\n",
    ".github/instructions/all.instructions.md": "---\napplyTo: '**/*'\n---\nMARK\n",
    ".agents/rules/one.mdc": "---\ndescription: One\nalwaysApply: true\n---\nMARK\n",
}


@pytest.mark.parametrize("path", RULE_FILES)
def test_a_rule_file_keeps_its_bytes_and_a_change_touches_only_its_line(repo, path):
    adopt(repo, {path: RULE_FILES[path], "docs/a.md": "A\n"})
    assert (repo / path).read_bytes() == RULE_FILES[path].encode()
    (spec,) = (repo / ".agnostic-ai/rules").iterdir()
    spec.write_text(spec.read_text().replace("MARK", "CHANGED"))
    repo.sync()
    assert (repo / path).read_bytes().startswith(RULE_FILES[path].partition("MARK")[0].encode() + b"CHANGED")


def test_a_changed_condition_replaces_only_its_key(repo):
    path = ".cursor/rules/ts.mdc"
    adopt(repo, {path: "---\ndescription:   'Types'\nglobs: *.ts\nalwaysApply: false\n---\nStrict.\n"})
    repo.spec("rules/ts.md", repo.read(".agnostic-ai/rules/ts.md").replace("*.ts", "**/*.tsx"))
    repo.sync()
    assert repo.read(path) == "---\ndescription:   'Types'\nglobs: **/*.tsx\nalwaysApply: false\n---\nStrict.\n"


def test_a_rule_on_request_is_a_pointer_elsewhere_and_a_manual_one_loads_nowhere(repo):
    files = {
        ".cursor/rules/asked.mdc": "---\ndescription: When migrating\nalwaysApply: false\n---\nASKED\n",
        ".cursor/rules/manual.mdc": "---\nalwaysApply: false\n---\nMANUAL\n",
    }
    adopt(repo, files)
    assert repo.holding("ASKED") + repo.holding("MANUAL") == list(files)
    assert repo.holding("`.agnostic-ai/rules/asked.md` when this applies: When migrating") == [
        ".claude/CLAUDE.md",
        "AGENTS.md",
    ]
    assert "manual" not in always_loaded(repo)
    assert "codex: .agnostic-ai/rules/manual.md: not written: it has no manual rules" in repo.sync("-v").err


def test_a_manual_rule_stays_manual_though_it_has_a_description(repo):
    path, text = ".windsurf/rules/risky.md", "---\ntrigger: manual\ndescription: Drops the tables\n---\nMANUAL\n"
    adopt(repo, {path: text}, targets="windsurf,codex,cursor")
    assert repo.read(path) == text
    assert repo.frontmatter(".cursor/rules/risky.mdc") == {"alwaysApply": False}
    assert "risky" not in always_loaded(repo)


def test_copilots_files_stay(repo):
    files = {
        ".github/copilot-instructions.md": "ROOT\n",
        ".github/instructions/py.instructions.md": "---\napplyTo: '**/*.py'\n---\nPYTHON\n",
        ".github/prompts/ship.prompt.md": "---\ndescription: Ship\n---\nSHIP\n",
    }
    adopt(repo, files)
    assert repo.holding("ROOT") == [".claude/CLAUDE.md", ".github/copilot-instructions.md", "AGENTS.md"]
    assert repo.read(".github/copilot-instructions.md") == repo.read("AGENTS.md")
    assert "PYTHON" not in always_loaded(repo)


def test_a_tracked_file_is_not_replaced_by_an_ignored_one(repo):
    adopt(repo, {".gitignore": ".claude/\n", "CLAUDE.md": LONG})
    assert LONG.strip() in repo.clone("second").read("CLAUDE.md")
    assert tokens(repo)["copilot"] < 1.2 * tokens(repo)["claude"]


@pytest.mark.parametrize("pattern", ["rules/", "build*", "*.lock"])
def test_a_spec_on_an_ignored_path_is_still_committed(repo, pattern):
    files = {
        ".gitignore": f"{pattern}\n!/.cursor/rules/\n!*.mdc\n",
        ".cursor/rules/build.mdc": RULE_FILES[".cursor/rules/bare.mdc"],
    }
    adopt(repo, files)
    assert {".agnostic-ai/rules/build.md", ".agnostic-ai/sync.lock"} <= set(repo.git("ls-files").split())


def test_a_subfolders_file_stays_word_for_word_and_gets_identical_twins(repo):
    text = "# Web\n\nSee @notes.md and [the API](../api/README.md).\n"
    adopt(repo, {"apps/web/CLAUDE.md": text, "apps/web/notes.md": "Notes.\n"})
    assert re.sub(MARKERS, "", repo.read("apps/web/CLAUDE.md")) == text
    assert repo.read("apps/web/AGENTS.md") == repo.read("apps/web/CLAUDE.md")
    assert repo.holding("# Web") == ["apps/web/AGENTS.md", "apps/web/CLAUDE.md"]
    assert "`apps/web/AGENTS.md`" in repo.read("AGENTS.md")


@pytest.mark.parametrize("folder", ["", "pkg/"])
def test_a_bridge_is_left_as_it_is(repo, folder):
    adopt(repo, {f"{folder}AGENTS.md": "SHARED\n", f"{folder}CLAUDE.md": "@AGENTS.md\n"})
    assert repo.read(f"{folder}CLAUDE.md") == "@AGENTS.md\n"
    assert repo.holding("SHARED") == [f"{folder}AGENTS.md"]


def test_new_text_does_not_reach_copilot_twice_through_a_bridge(repo):
    rule = "---\nalwaysApply: true\n---\nALWAYS\n"
    said = adopt(repo, {"AGENTS.md": LONG, "CLAUDE.md": "@AGENTS.md\n", ".cursor/rules/a.mdc": rule})
    assert "keeps GitHub Copilot from loading that file twice" in said
    assert repo.holding("Step 59") == ["AGENTS.md"]
    assert 0.8 < tokens(repo)["copilot"] / tokens(repo)["claude"] < 1.2


@pytest.mark.parametrize("text", ["@AGENTS.md\n\nOWN: use plan mode.\n", "OWN: read AGENTS.md first.\n"])
def test_a_file_that_builds_on_the_shared_one_stays_with_its_harness(repo, text):
    assert "no other harness gets it" in adopt(repo, {"AGENTS.md": LONG, "CLAUDE.md": text})
    assert repo.holding("OWN") == ["CLAUDE.md"]
    assert re.sub(MARKERS, "", repo.read("CLAUDE.md")) == text
    assert 0.8 < tokens(repo)["claude"] / tokens(repo)["codex"] < 1.2


@pytest.mark.parametrize("path", [".github/copilot-instructions.md", ".cursorrules"])
def test_a_short_second_file_keeps_its_text_and_shares_it(repo, path):
    adopt(repo, {"AGENTS.md": LONG, path: ASIDE})
    assert re.sub(MARKERS, "", repo.read(path)) == ASIDE
    assert ASIDE in repo.read("AGENTS.md")


def test_doctor_prices_the_second_copy_that_a_kept_file_forces(repo):
    adopt(repo, {"AGENTS.md": LONG, ".github/copilot-instructions.md": ASIDE})
    assert re.search(
        r"copilot: .* about \d+ tokens twice.*\n.*import --tidy", repo.run("doctor", "-v", status=None).text
    )


def test_a_shared_file_that_only_points_elsewhere_gets_the_text(repo):
    said = adopt(repo, {"CLAUDE.md": LONG, "AGENTS.md": "See [CLAUDE.md](CLAUDE.md).\n"})
    assert "AGENTS.md: it points to another file" in said
    assert repo.read("AGENTS.md") == repo.read("CLAUDE.md")


@pytest.mark.parametrize("pointer", ["@CLAUDE.md\n", "# Agents\n\nSee [CLAUDE.md](CLAUDE.md).\n\n"])
def test_what_stands_beside_such_a_pointer_is_kept(repo, pointer):
    adopt(repo, {"CLAUDE.md": LONG, "AGENTS.md": f"{pointer}Never push to main.\n"})
    assert "Never push to main." in repo.read("AGENTS.md")
    assert "CLAUDE.md" not in repo.read("AGENTS.md")


def test_a_second_import_leaves_an_import_of_the_shared_file_alone(repo):
    adopt(repo, {"AGENTS.md": LONG, "CLAUDE.md": "@AGENTS.md\n"}, targets="claude,copilot")
    assert "Nothing to import" in repo.run("import", "all").out


def test_links_at_the_root_and_below_lose_nothing(repo):
    for folder in ("", "pkg/"):
        repo.write(f"{folder}CLAUDE.md", f"Text of /{folder}.\n")
        (repo / f"{folder}AGENTS.md").symlink_to("CLAUDE.md")
    adopt(repo, {}, targets="claude,codex")
    assert repo.check("--json").json["warnings"] == []
    assert (repo / "pkg/AGENTS.md").is_symlink()
    assert repo.read("pkg/AGENTS.md").count("Text of /pkg/.") == 1


def test_the_shared_file_stays_without_adding_a_target_for_it(repo):
    adopt(repo, {"AGENTS.md": "SHARED\n"}, targets="claude")
    assert repo.data("agnostic-ai.yaml")["targets"] == ["claude"]
    assert repo.holding("SHARED") == ["AGENTS.md"]
    assert "\n@AGENTS.md\n" in repo.read("CLAUDE.md")


def test_a_tracked_file_that_has_a_folders_name_stays_a_file(repo):
    repo.spec("commands/ship.md", "Ship it.\n")
    repo.spec("rules/a.md", "RULE\n")
    adopt(repo, {".clinerules": "OLD\n"}, targets="cline")
    assert "OLD" in repo.read(".clinerules")
    assert "RULE" in always_loaded(repo)


def test_an_import_that_loaded_nothing_does_not_start_to(repo):
    adopt(repo, {".github/copilot-instructions.md": "Use @docs/big.md as needed.\n", "docs/big.md": LONG})
    assert max(tokens(repo).values()) < len(LONG) / 4


def test_a_kept_file_in_a_subfolder_counts_against_the_codex_cap(repo):
    adopt(repo, {"AGENTS.md": LONG, "docs/AGENTS.md": LONG * 10})
    assert repo.data(".codex/config.toml")["project_doc_max_bytes"] == 65536


def test_review_guidance_reaches_only_reviewers(repo):
    adopt(repo, {".cursor/BUGBOT.md": "REVIEW\n"})
    assert repo.holding("REVIEW\n") == [".cursor/BUGBOT.md"]


def test_named_targets_stay_as_named(repo):
    files = {
        ".agents/rules/README.md": "README\n",
        ".agents/rules/one.mdc": "---\nalwaysApply: true\n---\nONE\n",
        ".zed/settings.json": '{"tab_size": 2}',
    }
    assert "agnostic-ai import antigravity zed" in adopt(repo, files)
    assert repo.data("agnostic-ai.yaml")["targets"] == ["claude", "codex", "cursor", "copilot"]
    assert [path.name for path in (repo / ".agnostic-ai/rules").iterdir()] == ["one.md"]
    assert "ONE" in repo.read("AGENTS.md")


@pytest.mark.parametrize("is_linked", [False, True])
def test_many_rules_that_no_harness_loaded_stay_on_request(repo, is_linked):
    files = {f".agents/rules/{name}.mdc": f"---\nalwaysApply: true\n---\n# {name}\n\n{LONG}" for name in "ab"}
    if is_linked:
        (repo / ".cursor/rules").mkdir(parents=True)
        for name in "ab":
            (repo / f".cursor/rules/{name}.mdc").symlink_to(f"../../.agents/rules/{name}.mdc")
    said = adopt(repo, files)
    assert {path: repo.read(path) for path in files} == files
    assert ("load on request" in said) != is_linked
    assert ("Step 59" in always_loaded(repo)) == is_linked


def test_tidy_names_each_mention_and_leaves_one_copy(repo):
    path = ".github/instructions/all.instructions.md"
    files = {
        "AGENTS.md": "SHARED\n",
        "CLAUDE.md": "@AGENTS.md\n\nOWN\n",
        ".github/copilot-instructions.md": "COPILOT\n",
        path: RULE_FILES[path],
        "README.md": f"See https://example.com/blob/main/{path}.\n",
        ".github/workflows/ci.yml": "paths: ['.github/instructions/**']\n",
        "docs/guide.md": "[Copilot](../.github/copilot-instructions.md)\n",
        "docs/other.md": "Our copilot-instructions.md is short.\n",
    }
    adopt(repo, files)
    before = repo.tree()
    planned = repo.run("import", "--tidy", "--dry-run", "--json").json
    assert repo.tree() == before
    assert [note["origin"] for note in planned["notes"]] == [".github/workflows/ci.yml", "README.md", "docs/guide.md"]
    repo.run("import", "--tidy")
    repo.sync()
    assert sorted(repo.git("ls-files", "--deleted").split()) == planned["moved"]
    assert planned["moved"] == [".github/copilot-instructions.md", path, "CLAUDE.md"]
    assert "outputs" not in repo.data("agnostic-ai.yaml")
    assert repo.holding("COPILOT\n") == [".claude/CLAUDE.md", "AGENTS.md"]
    assert repo.holding("OWN") == [".claude/rules/claude.md"]
    assert not re.search("(tokens|loaded) twice", repo.run("doctor", status=None).text)


def test_an_edit_of_a_kept_file_goes_back_to_its_rule(repo):
    path = ".cursor/rules/bare.mdc"
    adopt(repo, {"pkg/CLAUDE.md": "One.\n\nTwo.\n", path: RULE_FILES[path], "AGENTS.md": "Root.\n"})
    for file, old, new in (("pkg/CLAUDE.md", "Two", "Three"), (path, "MARK", "EDIT"), ("AGENTS.md", "Root", "Top")):
        repo.write(file, repo.read(file).replace(old, new))
    repo.run("import", "all")
    repo.sync()
    assert repo.holding("Three.") == ["pkg/AGENTS.md", "pkg/CLAUDE.md"]
    assert repo.read(path) == RULE_FILES[path].replace("MARK", "EDIT")
    assert repo.read(".agnostic-ai/AGNOSTIC_AI.md") == "Top.\n"


TEXTS = st.sampled_from(["Short.\n", LONG, "See AGENTS.md.\n", "@AGENTS.md\n", "@AGENTS.md\n\nMore.\r\n", "No end"])
NAMES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md", ".cursorrules", "GEMINI.md"]
NESTED = ["pkg/AGENTS.md", "pkg/CLAUDE.md"]


@settings(max_examples=15)
@given(
    st.dictionaries(st.sampled_from(NAMES + NESTED), TEXTS, min_size=1, max_size=4),
    st.lists(st.sampled_from(sorted(RULE_FILES)), max_size=2),
    st.sets(st.sampled_from(["claude", "codex", "cursor", "copilot", "gemini", "hermes", "pi", "zed"]), min_size=1),
)
def test_any_repository_keeps_its_files_and_gets_them_back(tmp_path_factory, files, rules, targets):
    repo = Project(tmp_path_factory.mktemp("any") / "repo")
    files |= {path: RULE_FILES[path] for path in rules}
    adopt(repo, files, targets=",".join(sorted(targets)))
    assert "Nothing to import" in repo.run("import", "all").out
    for checkout in (repo.clone("second"), repo):
        checkout.run("clean")
        assert files.keys() <= checkout.outputs().keys()
    assert {path: data.decode() for path, (data, _) in repo.outputs().items()} == files


@pytest.mark.parametrize("path", [".agent/rules/GEMINI.md", ".agent/rules/AGENTS.md", ".agents/rules/GEMINI.md"])
def test_a_rule_that_is_named_like_an_instruction_file_stays_a_rule(repo, path):
    text = "---\ntrigger: always_on\n---\n\nMARK\n"
    assert "not imported" not in adopt(repo, {path: text}, targets="antigravity")
    assert repo.read(path) == text
    assert repo.holding("MARK") == [path]
    assert repo.run("import", "all", "--json").json["writes"] == []


@pytest.mark.parametrize("path", [".github/agents/instructions/go.instructions.md", ".agent/workflows/agents/go.md"])
def test_a_file_in_the_folders_of_two_kinds_becomes_one_spec(repo, path):
    text = "---\ndescription: Go\n---\n\nMARK\n"
    adopt(repo, {path: text}, targets="antigravity,copilot")
    assert repo.read(path) == text
    assert sum("MARK" in spec.read_text() for spec in (repo / ".agnostic-ai").glob("[acr]*/*.md")) == 1


@pytest.mark.parametrize("folder", [".agent/skills/rules", ".agent/skills/workflows", ".github/skills/agents"])
def test_a_skill_may_be_named_like_a_kind(repo, folder):
    files = {f"{folder}/SKILL.md": "---\ndescription: Go\n---\n\nSee more.md.\n", f"{folder}/more.md": "More.\n"}
    adopt(repo, files, targets="antigravity,copilot")
    specs = {
        path.relative_to(repo / ".agnostic-ai").parts[0] for path in repo.root.glob(".agnostic-ai/[acrs]*/**/*.md")
    }
    assert specs == {"skills"}
