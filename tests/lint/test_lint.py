"""Lint finds ordinary mistakes with file, line and remedy, and is quiet about what may be right."""

import json

import pytest
from support import Project

TOKEN = "ghp_" + "a1B2c3D4" * 4
HOOK = "on: stop\ncommand: "
MISTAKES = [
    ("hooks/a.yaml", HOOK + "./scripts/gone.sh\n", "missing-script", 2, "scripts/gone.sh"),
    ("hooks/b.yaml", HOOK + 'uv run python "$CLAUDE_PROJECT_DIR"/tools/x.py\n', "missing-script", 2, "tools/x.py"),
    ("hooks/c.yaml", HOOK + ".agnostic-ai/scripts/gone.sh\n", "invalid", 2, "scripts/gone.sh"),
    ("hooks/d.yaml", HOOK + "echo 'done\n", "open-quote", 2, "quote"),
    ("hooks/e.yaml", HOOK + "npm run fromat\n", "missing-task", 2, "did you mean `format`"),
    ("hooks/f.yaml", "on: before-tool\nmatcher: Edit|Wirte\ncommand: date\n", "unknown-tool", 2, "`Write`"),
    ("AGNOSTIC_AI.md", "# Shop\n\nSee @docs/gone.md first.\n", "missing-import", 3, "docs/gone.md"),
    ("rules/tasks.md", "Before a commit:\n\n```sh\nmake verify\n```\n", "missing-task", 4, "`verify`"),
    ("rules/span.md", "Run `pnpm test:all` often.\n", "missing-task", 1, "`test:all`"),
    ("rules/ts.md", "---\nglobs:\n  - src/**\n  - scr/**/*.ts\n---\nText\n", "unmatched-glob", 4, "mean `src`"),
    ("rules/go.md", "---\nglobs: '**/*.go'\n---\nText\n", "unmatched-glob", 2, "`**/*.go`"),
    ("rules/bidi.md", "One.\nTwo \u202e three.\n", "hidden-character", 2, "U+202E RIGHT-TO-LEFT OVERRIDE"),
    ("rules/key.md", f"Call it so:\ncurl -H 'Authorization: {TOKEN}'\n", "secret", 2, "looks like"),
    ("agents/tool.md", "---\ndescription: A\ntools: Read, Grpe\n---\nText\n", "unknown-tool", 3, "`Grep`"),
    ("agents/model.md", "---\ndescription: A\nmodel: sonet\n---\nText\n", "unknown-model", 3, "`sonnet`"),
    ("skills/My_Skill/SKILL.md", "---\ndescription: A\n---\nText\n", "skill-spec", 1, "`My_Skill`"),
    ("skills/long/SKILL.md", f"---\ndescription: {'word ' * 300}\n---\nText\n", "skill-spec", 2, "1,024"),
]
FINE = {
    "rules/sample.md": "Set `WARDEN_API_KEY=sk-ant-...` first.\n",
    "rules/mock.md": "The tests use `postgres://shop:x7Kq9wZp2@localhost:5432/shop`.\n",
    "hooks/a.yaml": HOOK + "./scripts/there.sh && node_modules/.bin/tsc && ./dist/tool && /usr/bin/true\n",
    "hooks/b.yaml": HOOK + "'[ -x ./later.sh ] && ./later.sh'\n",
    "hooks/c.yaml": HOOK + "|\n  # It's fine.\n  cat <<EOF\n  don't\n  EOF\n",
    "AGNOSTIC_AI.md": "Use @acme/ui.js and `@docs/gone.md`.\n\n@README.md\n\nDo not use `npm run old`; make sure.\n",
    "rules/tasks.md": "Run `npm run format`, `pnpm install`, `make test` and `npm run <name>`.\n",
    "rules/web.md": "---\nglobs: ['**/*.ts', '**/*.{jsx,vue}', 'dist/**']\n---\nA family \U0001f468\u200d\U0001f467.\n",
    "agents/new.md": "---\ndescription: A\ntools: Read, Monitor, mcp__db\nmodel: gpt-5\n---\nRun `npm run deploy`.\n",
    "mcps/db.yaml": "command: db\nenv:\n  API_KEY: ${API_KEY}\n",
    "local/rules/mine.md": f"My token is {TOKEN}\n",
}


@pytest.fixture(autouse=True)
def code(project):
    project.write("package.json", json.dumps({"scripts": {"format": "x", "test:unit": "x"}}))
    project.write("Makefile", "CC := cc\ntest lint: build\n\ttrue\n")
    project.write("src/app.ts", "")
    project.write("scripts/there.sh", "")
    project.write("README.md", "")
    project.write(".gitignore", "dist/\n")
    project.commit()


def test_one_run_finds_every_mistake(project):
    for name, text, *_ in MISTAKES:
        project.spec(name, text.encode())
    result = project.run("lint", "--json", status=1)
    found = {finding["file"].removeprefix(".agnostic-ai/"): finding for finding in result.json["findings"]}
    assert {name: (found[name]["check"], found[name]["line"]) for name in found} == {
        name: (check, line) for name, _, check, line, _ in MISTAKES
    }
    for name, *_, words in MISTAKES:
        assert words in f"{found[name]['message']} {found[name]['remedy']}"
        assert found[name]["remedy"]
    assert TOKEN not in result.text


def test_it_is_quiet_about_what_may_be_right(project):
    for name, text in FINE.items():
        project.spec(name, text.encode())
    before = project.tree()
    assert project.run("lint").out == "No mistakes found.\n"
    assert project.tree() == before


@pytest.mark.parametrize(("typed", "is_suggested"), [("componets", True), ("pages", False)])
def test_a_folder_is_suggested_only_if_each_of_its_names_is_close(project, typed, is_suggested):
    project.write("frontend/website/components/a.ts", "")
    project.spec("rules/a.md", f"---\nglobs: frontend/website/{typed}/**\n---\nText\n")
    assert ("did you mean `frontend/website/components`" in project.run("lint", status=1).out) == is_suggested


def test_the_other_forms_and_doctor_say_the_same(project):
    project.spec("agents/tool.md", "---\ndescription: A\ntools: Read, Grpe\n---\nText\n")
    project.sync()
    annotation = project.run("lint", "--format", "github", status=1).out
    assert annotation.startswith("::error file=.agnostic-ai/agents/tool.md,line=3::there is no tool `Grpe`")
    assert "tool.md:3: there is no tool `Grpe`" in project.run("doctor", status=1).out


@pytest.mark.parametrize(("entry", "status"), [("skill-spec", 0), ("skill-spec */a/*", 0), ("skill-spec */b/*", 1)])
def test_the_manifest_can_accept_a_finding(project, entry, status):
    project.spec("skills/a/SKILL.md", "Text\n")
    project.manifest(more=f"lint: {{ignore: ['{entry}']}}")
    project.run("lint", status=status)


def test_a_manifest_that_does_not_load_is_bad_input(project):
    project.write("agnostic-ai.yaml", "targets: [claude\n")
    assert "agnostic-ai.yaml:" in project.run("lint", status=2).err


def test_the_demo_passes(tmp_path):
    demo = Project(tmp_path / "demo")
    demo.run("init", "--demo")
    demo.run("lint")
