"""A real repository with the guards on, and their verdicts in it. A `?` marks a question."""

SECRET = "q7Zt" + "4mXw9Lk2" * 3


def make_repository(project):
    project.manifest("claude, codex", "builtins: [guards]")
    project.write(".gitignore", ".env\nnode_modules/\n.worktrees/\n")
    project.write("src/app.py", "")
    project.write("src/changed.py", "")
    project.write("docs/guide.md", "")
    project.write(".env.development", "PORT=3000\n")
    project.sync()
    project.commit()
    project.write(".env", "KEY=made-up\n")
    project.write("node_modules/a.js", "")


def verdicts(project, commands):
    def one(command):
        answer = project.run("guard", "test", "--json", "--", command, status=None).json
        return f"{answer['rule']}?" if answer["asks"] else answer["rule"]

    return {command: one(command) for command in commands}


def assert_all(project, verdict, commands):
    wrong = {command: given for command, given in verdicts(project, commands).items() if given != verdict}
    assert not wrong, wrong
