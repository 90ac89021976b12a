"""One half-done task in each harness's own tools: a plan, an edit, a command that passes and one that fails."""

REQUEST = (
    "Make the invoice totals in money.py round half to even, GOAL_MARK, so that they agree with the ledger that the "
    "accounts team exports each month. Start with the helper that sums the lines, then the tax, then the discount, and "
    "add a test for each half-cent case that you find on the way. Do not change the public API, CONSTRAINT_MARK."
)
TASKS = [("Find the rounding DONE_MARK", "completed"), ("Round the tax PLAN_MARK", "in_progress")]
FILE = "edited_mark.py"
PASSES = "echo fine"
# The command does not spell its error, so the marker can only come from the result.
FAILS = "printf 'AssertionError: ERROR_%s\\n' MARK; exit 3 # COMMAND_MARK"
MARKS = ["GOAL_MARK", "CONSTRAINT_MARK", "PLAN_MARK", FILE, "COMMAND_MARK", "ERROR_MARK"]

FLAGS = {
    "claude": ["--allowedTools", "Bash,Write"],
    "codex": ["--sandbox", "danger-full-access", "-c", "tools.update_plan.enabled=true"],
    "copilot": ["--allow-all-tools"],
    "factory": ["--auto", "high"],
}
ENVIRONMENT = {"claude": {"CLAUDE_CODE_ENABLE_TASKS": "1", "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}}


def calls(name, project):
    """The scripted calls for the harness of that name."""
    path = str(project / FILE)
    write = {"file_path": path, "content": "x = 1\n"}
    todos = [{"id": str(n), "content": text, "status": state} for n, (text, state) in enumerate(TASKS, 1)]
    rows = ", ".join(f"('t{n}', '{text}', 'pending')" for n, (text, _) in enumerate(TASKS, 1))

    def shell(tool, key="command", **more):
        return [(tool, {key: command, **more}) for command in (PASSES, FAILS)]

    def sql(query):
        return "sql", {"description": "Plan", "query": query}

    patch = f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {FILE}\n+x = 1\n*** End Patch\nEND"
    return {
        "claude": [
            *(("TaskCreate", {"subject": text, "description": "As asked"}) for text, _ in TASKS),
            *(("TaskUpdate", {"taskId": todo["id"], "status": todo["status"]}) for todo in todos),
            ("Write", write),
            *shell("Bash"),
        ],
        "codex": [
            ("update_plan", {"plan": [{"step": text, "status": state} for text, state in TASKS]}),
            ("exec_command", {"cmd": patch}),
            *shell("exec_command", "cmd"),
        ],
        "copilot": [
            sql(f"INSERT INTO todos (id, title, status) VALUES {rows}"),
            sql("UPDATE todos SET status = 'done' WHERE id = 't1'"),
            sql("UPDATE todos SET status = 'in_progress' WHERE id = 't2'"),
            ("create", {"path": path, "file_text": "x = 1\n"}),
            *shell("bash", description="Check"),
        ],
        "factory": [
            ("TodoWrite", {"todos": "\n".join(f"{n}. [{state}] {text}" for n, (text, state) in enumerate(TASKS, 1))}),
            ("Create", write),
            *shell("Execute", summary="Check", riskLevel="low", riskLevelReason="It only prints"),
        ],
        "gemini": [
            ("write_todos", {"todos": [{"description": text, "status": state} for text, state in TASKS]}),
            ("write_file", write),
            *shell("run_shell_command"),
        ],
        "hermes": [
            ("todo", {"todos": todos}),
            ("write_file", {"path": path, "content": "x = 1\n"}),
            *shell("terminal"),
        ],
        "opencode": [
            ("todowrite", {"todos": [todo | {"priority": "high"} for todo in todos]}),
            ("write", {"filePath": path, "content": "x = 1\n"}),
            *shell("bash"),
        ],
        "pi": [("write", {"path": path, "content": "x = 1\n"}), *shell("bash")],  # pi has no task list.
        "qwen": [("todo_write", {"todos": todos}), ("write_file", write), *shell("run_shell_command")],
    }[name]
