"""`doctor`'s figure is within 10%, or 300 tokens, of what the project adds to a real harness's first request."""

import json

import pytest
from conformance.probe.mock_model import offers_tools
from support import Folder

HARNESSES = ["claude", "codex", "copilot"]
BYTES_A_TOKEN = 4


def prose(subject, lines):
    return "".join(f"Step {number} of {subject} is to read the code before changing it.\n" for number in range(lines))


def texts_in(node):
    if isinstance(node, dict):
        node = list(node.values())
    if isinstance(node, list):
        return [text for child in node for text in texts_in(child)]
    return [node] if isinstance(node, str) else []


def request_tokens(session):
    body = next(body for body in session.requests if offers_tools(body))
    return len("\n".join(texts_in(body)).encode()) / BYTES_A_TOKEN


@pytest.fixture
def compare(project, harness):
    def check(name):
        empty = Folder(project.root.parent / "without")
        empty.commit()
        project.commit()
        [load] = project.run("doctor", name, "--json", status=None).json["harnesses"]
        added = request_tokens(harness(name)) - request_tokens(harness(name, cwd=empty.root))
        print(f"{name}: doctor {load['tokens']}, request {added:.0f}")
        assert added > 1000
        assert abs(load["tokens"] - added) <= max(0.1 * added, 300), json.dumps(load, indent=1)

    return check


def write_source(project):
    project.spec("AGNOSTIC_AI.md", prose("the project", 40))
    for number in range(4):
        project.spec(f"rules/always-{number}.md", prose(f"habit {number}", 10))
        project.spec(f"rules/scoped-{number}.md", f"---\nglobs: '*.x{number}'\n---\n{prose(f'type {number}', 40)}")
        head = f"---\ndescription: {prose(f'task {number}', 1)}"
        project.spec(f"rules/asked-{number}.md", f"{head}alwaysApply: false\n---\n{prose(f'task {number}', 40)}")
        project.spec(f"agents/helper-{number}.md", f"{head}---\n{prose('helping', 40)}")
        project.spec(f"commands/do-{number}.md", f"{head}---\n{prose('doing', 40)}")
    for number in range(12):
        description = " ".join(prose(f"skill {number}", 4).split())
        project.spec(f"skills/skill-{number}/SKILL.md", f"---\ndescription: {description}\n---\n{prose('it', 40)}")


@pytest.mark.parametrize("company", ["alone", "together"])
@pytest.mark.parametrize("name", HARNESSES)
def test_a_synced_project(project, compare, name, company):
    project.manifest(name if company == "alone" else ", ".join(HARNESSES), "builtins: [handoff, memory]")
    write_source(project)
    project.sync()
    for number in range(10):
        project.run("memory", "add", f"Service {number} listens on port 80{number}0 in every environment.")
    compare(name)


@pytest.mark.parametrize("name", HARNESSES)
def test_files_written_by_hand(project, compare, name):
    project.manifest(", ".join(HARNESSES))
    project.write("AGENTS.md", f"{prose('agents', 80)}\nSee @docs/more.md for more.\n")
    project.write(".github/copilot-instructions.md", project.read("AGENTS.md"))
    project.write("CLAUDE.md", f"@AGENTS.md\n@.claude/rules/globs.md\n\n<!--\n{prose('a comment', 40)}-->\n")
    project.write("CLAUDE.local.md", prose("mine", 40))
    project.write("docs/more.md", prose("more", 40))
    project.write(".claude/rules/globs.md", f"---\nglobs: '*.ts'\n---\n{prose('a key that is not read', 40)}")
    project.write(".claude/rules/paths.md", f"---\npaths: ['src/**']\n---\n{prose('paths', 40)}")
    project.write(".github/instructions/a.instructions.md", f"---\ndescription: Asked\n---\n{prose('asked', 40)}")
    compare(name)


@pytest.mark.parametrize("name", HARNESSES)
def test_more_skills_than_the_list_has_room_for(project, compare, name):
    project.manifest(name)
    for number in range(150):
        description = " ".join(prose(f"skill {number}", 5).split())
        project.spec(f"skills/skill-{number}/SKILL.md", f"---\ndescription: {description}\n---\nSteps.\n")
    project.sync()
    compare(name)
