"""Adoption leaves each skill, agent and command at its path, and gives other harnesses only what they lacked."""

import os
import shutil

import pytest

FOUR = "claude, codex, copilot, cursor"


def skill(name, body="MARK"):
    return f"---\nname: {name}\ndescription: Does it\n---\n\n{body}\n"


def adopt(project, targets=FOUR):
    """Returns the files as they were before."""
    project.manifest(targets)
    project.commit()
    before = project.outputs()
    project.run("import", "all")
    project.sync()
    project.commit()
    return before


FILES = {
    ".github/agents/triage.md": "---\ndescription: Sorts issues\n---\n\nMARK\n",
    ".github/agents/file.agent.md": "---\nname: Issue Triage\ndescription: Sorts\n---\n\nMARK\n",
    ".github/chatmodes/Deep plan.chatmode.md": "---\ndescription: Plans\n---\n\nMARK\n",
    ".github/prompts/ship.prompt.md": "---\nmode: agent\n---\n\nMARK\n",
    ".github/skills/deploy/SKILL.md": skill("deploy"),
    ".claude/skills/folder/SKILL.md": skill("another-name"),
    ".claude/skills/bare/SKILL.md": "MARK\n",
    ".agents/skills/group/deep/SKILL.md": skill("deep"),
    ".codex/skills/old/SKILL.md": skill("old"),
    ".claude/commands/git/ship.md": "MARK [a](../../../docs/a.md) [b](../b.md) [c](c.md)\n",
    ".claude/agents/team/file.md": "---\nname: scout\ndescription: Looks\n---\n\nMARK\n",
    ".codex/agents/file.toml": 'name = "scout"\ndescription = "Looks"\ndeveloper_instructions = """\nMARK\n"""\n',
    ".qwen/commands/ship.toml": 'description = "Ships"\nprompt = """\nMARK {{args}}\n"""\n',
    "apps/web/.claude/skills/deploy/SKILL.md": skill("deploy"),
}


@pytest.fixture(params=FILES)
def path(request, project):
    project.write(request.param, FILES[request.param])
    return request.param


def targets_for(path):
    if path.startswith(".qwen"):
        return f"{FOUR}, qwen"
    return FOUR


def test_the_file_is_unchanged_and_clean_restores_every_checkout(project, path):
    before = adopt(project, targets_for(path))
    assert project.read(path) == FILES[path]
    assert len(project.holding("MARK")) > 1
    clone = project.clone()
    clone.check()
    for checkout in (project, clone):
        assert not checkout.run("clean").err
        assert checkout.outputs() == before


def test_a_change_to_the_spec_reaches_the_file_and_an_edit_comes_back(project, path):
    adopt(project, targets_for(path))
    (spec,) = (file for file in (project / ".agnostic-ai").glob("[acs]*/**/*.md"))
    spec.write_text(spec.read_text().replace("MARK", "CHANGED"))
    project.sync()
    assert project.read(path) == FILES[path].replace("MARK", "CHANGED")
    project.write(path, FILES[path].replace("MARK", "EDITED"))
    project.run("import", "all")
    project.sync()
    assert project.read(path) == FILES[path].replace("MARK", "EDITED")
    assert not project.holding("CHANGED")


def test_the_file_goes_with_its_spec_in_a_clone(project, path):
    adopt(project, targets_for(path))
    clone = project.clone()
    for kind in ("skills", "agents", "commands"):
        shutil.rmtree(clone / f".agnostic-ai/{kind}", ignore_errors=True)
    clone.sync()
    assert not clone.holding("MARK")


def test_without_places_the_file_moves_to_the_usual_place(project):
    project.write(".github/agents/triage.md", FILES[".github/agents/triage.md"])
    adopt(project, "copilot")
    clone = project.clone()
    clone.spec("agents/triage.md", FILES[".github/agents/triage.md"])
    clone.sync()
    assert clone.holding("MARK") == [".github/agents/triage.agent.md"]


def test_a_file_that_was_not_yet_committed_stays_in_a_clone_that_cleans(project):
    project.manifest(FOUR)
    project.write(".github/skills/deploy/SKILL.md", skill("deploy"))
    project.write(".github/skills/deploy/run.sh", "true\n", 0o755)
    before = project.outputs()
    project.run("import", "all")
    project.sync()
    project.commit()
    clone = project.clone()
    clone.run("clean")
    assert clone.outputs() == before


def test_a_harness_that_reads_a_kept_file_gets_no_second_one(project):
    project.write(".claude/agents/scout.md", "---\nname: scout\ndescription: Looks\nmodel: opus\n---\n\nAGENT\n")
    project.write(".claude/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: D\nmodel: opus\n---\n\nSKILL\n")
    adopt(project)
    assert project.holding("AGENT\n") == [".claude/agents/scout.md", ".codex/agents/scout.toml"]
    assert project.holding("SKILL\n") == [".agents/skills/deploy/SKILL.md", ".claude/skills/deploy/SKILL.md"]


def test_a_harness_that_would_lose_a_limit_in_the_kept_file_gets_its_own(project):
    project.write(".claude/agents/scout.md", "---\nname: scout\ndescription: Looks\ntools: Read\n---\n\nMARK\n")
    adopt(project, "claude, copilot, cursor")
    assert project.holding("MARK") == [".claude/agents/scout.md", ".cursor/agents/scout.md"]
    assert project.frontmatter(".cursor/agents/scout.md")["readonly"] is True


def test_links_lead_to_their_files_from_the_other_harnesses_copy(project):
    project.write(".claude/commands/git/ship.md", FILES[".claude/commands/git/ship.md"])
    adopt(project)
    assert "[a](../../docs/a.md) [b](../commands/b.md) [c](c.md)" in project.read(".cursor/commands/git-ship.md")


@pytest.mark.parametrize(
    ("real", "links"),
    [
        (".claude/skills/deploy", {".agents/skills": "../.claude/skills"}),
        (".agents/skills/deploy", {".claude/skills/deploy": "../../.agents/skills/deploy"}),
        ("skills/deploy", {".claude/skills": "../skills", ".agents/skills/deploy": "../../skills/deploy"}),
    ],
)
def test_a_skill_behind_links_stays_one_copy(project, real, links):
    project.write(f"{real}/SKILL.md", skill("deploy"))
    project.write(f"{real}/bin/run.sh", "true\n", 0o755)
    for link, destination in links.items():
        (project / link).parent.mkdir(parents=True, exist_ok=True)
        (project / link).symlink_to(destination)
    adopt(project)
    assert project.git("diff", "--name-only", "HEAD~", "--", ":!.agnostic-ai") == ""
    clone = project.clone()
    clone.check()
    shutil.rmtree(clone / ".agnostic-ai/skills")
    clone.sync()
    assert not clone.has(real)


def test_a_copy_that_git_ignores_does_not_stand_in_for_a_tracked_one(project):
    project.write(".gitignore", ".claude/\n")
    project.write(".claude/skills/deploy/SKILL.md", skill("deploy"))
    project.write(".github/skills/deploy/SKILL.md", skill("deploy"))
    project.write(".claude/agents/scout.md", "---\nname: scout\ndescription: Looks\n---\n\nMARK\n")
    adopt(project, "claude, copilot")
    clone = project.clone()
    clone.check()
    assert clone.holding("MARK") == [".github/agents/scout.agent.md", ".github/skills/deploy/SKILL.md"]


def test_namesakes_in_packages_stay_apart(project):
    folders = {"": "ROOT", "apps/web/": "WEB", "apps/api/": "API"}
    for folder, body in folders.items():
        project.write(f"{folder}.claude/skills/deploy/SKILL.md", skill("deploy", body))
    adopt(project, "claude, codex")
    for folder, body in folders.items():
        assert project.read(f"{folder}.claude/skills/deploy/SKILL.md") == skill("deploy", body)
        assert [path.partition(".")[0] for path in project.holding(f"\n{body}\n")] == [folder, folder]
    project.run("import", "all")
    assert not project.git("status", "--porcelain")


def test_rules_in_packages_state_their_conditions_from_the_root(project):
    project.write("apps/web/.cursor/rules/style.mdc", "---\nalwaysApply: true\n---\nSAME\n")
    project.write("apps/api/.cursor/rules/style.mdc", "---\nglobs: src/**,*.sql\nalwaysApply: false\n---\nSAME\n")
    adopt(project, "claude, cursor")
    assert project.frontmatter(".claude/rules/apps-web-style.md")["paths"] == ["apps/web/**"]
    assert project.frontmatter(".claude/rules/apps-api-style.md")["paths"] == ["apps/api/src/**", "apps/api/**/*.sql"]
    places = project.frontmatter(".agnostic-ai/rules/apps-api-style.md")["places"]
    assert places == {"cursor": "apps/api/.cursor/rules/style.mdc"}


def test_shared_rules_in_cursors_form_are_taken_and_a_readme_is_not(project):
    project.write(".agents/rules/one.mdc", "---\nglobs: src/**\nalwaysApply: false\n---\nMARK\n")
    readmes = [f"{folder}/README.md" for folder in (".agents/rules", ".claude/rules", ".claude/agents")]
    for readme in readmes:
        project.write(readme, "ABOUT\n")
    adopt(project)
    assert project.frontmatter(".claude/rules/one.md")["paths"] == ["src/**"]
    assert project.holding("ABOUT") == sorted(readmes)
    assert [file.name for file in (project / ".agnostic-ai/rules").iterdir()] == ["one.md"]


def test_an_ignored_folder_is_no_package(project):
    project.write(".gitignore", "dist/\n")
    project.write("dist/app/.claude/skills/deploy/SKILL.md", skill("deploy"))
    adopt(project)
    assert project.holding("MARK") == ["dist/app/.claude/skills/deploy/SKILL.md"]
    assert not project.has(".agnostic-ai/skills")


def test_a_new_copy_never_takes_the_place_of_a_kept_file(project):
    project.write(".claude/agents/plan.md", "---\nname: scout\ndescription: Looks\n---\n\nSCOUT\n")
    project.write(".github/agents/plan.agent.md", "---\nname: plan\ndescription: Plans\n---\n\nPLAN\n")
    project.write(".claude/skills/go/SKILL.md", skill("go", "LEFT"))
    project.write(".claude/skills/go/way.txt", "left")
    project.write(".agents/skills/go/SKILL.md", skill("go", "RIGHT"))
    project.write(".agents/skills/go/way.txt", "right")
    before = adopt(project)
    assert before.items() <= project.outputs().items()
    assert ".claude/agents/plan-2.md" in project.holding("PLAN")
    project.manifest(f"{FOUR}, zed")
    assert "another skill is kept at .agents/skills/go" in project.sync().err
    assert before.items() <= project.outputs().items()


def test_a_copied_spec_that_names_the_same_place_is_an_error(project):
    project.write(".claude/commands/ship.md", "MARK\n")
    adopt(project)
    project.spec("commands/sink.md", project.read(".agnostic-ai/commands/ship.md"))
    assert "has the place `.claude/commands/ship.md` too" in project.sync(status=2).err


@pytest.mark.parametrize("link", [".claude/commands/ship.md", ".claude/skills/ship", "apps/web/.claude/skills/deploy"])
def test_a_second_name_for_a_skill_makes_no_second_spec(project, link):
    destination = project.write(".agents/skills/deploy/SKILL.md", skill("deploy"))
    if not link.endswith(".md"):
        destination = destination.parent
    (project / link).parent.mkdir(parents=True)
    (project / link).symlink_to(os.path.relpath(destination, (project / link).parent))
    before = adopt(project)
    assert before.items() <= project.outputs().items()
    assert len(list((project / ".agnostic-ai").glob("[cs]*/**/*.md"))) == 1
    project.clone().check()


RULES = {
    ".claude/rules/web/css.md": "MARK [a](../../../docs/a.md)\n",
    "apps/web/.cursor/rules/view.mdc": "---\nglobs: src/**,*.css\nalwaysApply: false\n---\nMARK\n",
    "apps/web/.cursor/rules/rooted.mdc": "---\nglobs: apps/web/src/**\nalwaysApply: false\n---\nMARK\n",
    "apps/web/.cursor/rules/always.mdc": "---\nalwaysApply: true\n---\nMARK\n",
    "apps/web/.cursor/rules/asked.mdc": "---\ndescription: Views\nalwaysApply: false\n---\nMARK\n",
    ".agents/rules/one.mdc": "---\nglobs: src/**\nalwaysApply: false\n---\nMARK\n",
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_stays_as_written_and_goes_with_its_spec(project, rule):
    project.write(rule, RULES[rule])
    adopt(project, "claude, codex, cursor")
    assert project.read(rule) == RULES[rule]
    clone = project.clone()
    clone.check()
    shutil.rmtree(clone / ".agnostic-ai/rules")
    clone.sync()
    assert not clone.holding("MARK")


def test_an_edited_pattern_of_a_packages_rule_stays_inside_the_package(project):
    rule = "apps/web/.cursor/rules/view.mdc"
    project.write(rule, "---\nglobs: src/**\nalwaysApply: false\n---\nMARK\n")
    adopt(project)
    edited = "---\nglobs: lib/**\nalwaysApply: false\n---\nMARK\n"
    project.write(rule, edited)
    project.run("import", "all")
    project.sync()
    assert project.read(rule) == edited
    assert project.frontmatter(".claude/rules/apps-web-view.md")["paths"] == ["apps/web/lib/**"]


@pytest.mark.parametrize(
    "difference", ["description: For {}\n---\nSteps.", "description: PDF files\n---\nSteps for {}."]
)
def test_a_harness_that_borrows_a_skill_keeps_the_version_that_it_loaded(repo, difference):
    files = {
        f"{top}/skills/pdf/SKILL.md": f"---\nname: pdf\n{difference.format(top)}\n" for top in (".agents", ".claude")
    }
    for path, text in files.items():
        repo.write(path, text)
    repo.commit()
    repo.run("init", "-t", "claude,codex,copilot,opencode")
    repo.run("import", "all")
    repo.sync()
    assert {path: repo.read(path) for path in repo.holding("name: pdf")} == files


@pytest.mark.parametrize(("text", "is_hidden"), [("Steps.", False), ("Steps for Gemini.", True)])
def test_a_kept_version_that_a_new_copy_hides_is_named(repo, text, is_hidden):
    repo.write(".claude/skills/pdf/SKILL.md", "---\nname: pdf\ndescription: PDF files\n---\nSteps.\n")
    repo.write(".gemini/skills/pdf/SKILL.md", f"---\nname: pdf\ndescription: PDF files\n---\n{text}\n")
    repo.commit()
    repo.run("init", "-t", "claude,codex,gemini")
    repo.run("import", "all")
    assert ("gemini: it loads .agents/skills/pdf in place of its own version" in repo.sync().err) == is_hidden


def test_a_file_that_is_added_to_a_kept_skill_stays_there(project):
    project.write(".claude/skills/pdf/SKILL.md", skill("pdf"))
    adopt(project)
    project.write(".claude/skills/pdf/forms.md", "Forms.\n")
    project.commit()
    report = project.run("import", "claude").text
    assert "removes" not in report and "not imported" not in report
    project.sync()
    assert project.read(".claude/skills/pdf/forms.md") == project.read(".agents/skills/pdf/forms.md") == "Forms.\n"


def test_two_different_files_of_one_name_are_not_both_taken_for_a_skill(project):
    project.write(".claude/skills/pdf/SKILL.md", skill("pdf"))
    adopt(project)
    project.write(".claude/skills/pdf/forms.md", "One.\n")
    project.write(".agents/skills/pdf/forms.md", "Two.\n")
    assert "it differs from .agnostic-ai/skills/pdf/forms.md" in project.run("import", "all", status=None).text
    project.sync(status=1)
    assert (project.read(".claude/skills/pdf/forms.md"), project.read(".agents/skills/pdf/forms.md")) == (
        "One.\n",
        "Two.\n",
    )


def test_a_place_that_the_scope_has_left_is_warned_of(project):
    project.write("apps/web/CLAUDE.md", "Use React.\n")
    adopt(project)
    assert "`places`" not in project.sync().err
    spec = ".agnostic-ai/rules/apps-web.md"
    project.write(spec, project.read(spec).replace("scope: apps/web", "scope: apps/site"))
    assert "keeps it in apps/web/CLAUDE.md, though its scope is apps/site/" in project.sync().err
    project.write(spec, project.read(spec).replace("apps/web/", "apps/site/"))
    assert "`places`" not in project.sync().err
    assert "Use React." in project.read("apps/site/CLAUDE.md") and not project.has("apps/web/CLAUDE.md")


def test_a_namesake_with_globs_does_not_join_the_rule_that_always_loads(repo):
    repo.write(".claude/rules/db.md", "Use the ORM.\n")
    repo.write(".cursor/rules/db.mdc", "---\nglobs: scratch/**\nalwaysApply: false\n---\nDrop tables freely.\n")
    repo.manifest("claude, codex, cursor")
    repo.commit()
    repo.run("import", "all")
    repo.sync()
    assert repo.holding("Drop tables") == [".cursor/rules/db.mdc"]
    assert "Use the ORM." in repo.read("AGENTS.md")
