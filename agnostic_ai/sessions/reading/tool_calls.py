"""Turns a tool call into a step. A reader maps each of its harness's tool names to one of the builders here."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.patches import is_patch_command, read_patch
from agnostic_ai.sessions import steps
from agnostic_ai.sessions.steps import Activity, Command, Edit, Plan, Question, Step, Task, Tasks

_PATH_KEYS = ("file_path", "filePath", "notebook_path", "target_file", "path")
_TASK_LINE = r"(?m)^\s*(?:\d+[.)]|[-*])?\s*\[([\w -]*)\]\s*(.+)$"
_STATES = {
    **dict.fromkeys(("completed", "complete", "done", "x"), steps.DONE),
    **dict.fromkeys(("in_progress", "in-progress", "in progress"), steps.IN_PROGRESS),
    **dict.fromkeys(("cancelled", "canceled", "deleted"), steps.DROPPED),
    "blocked": steps.BLOCKED,
}


class Call(NamedTuple):
    id: str
    arguments: dict[str, Any]
    time: object

    def argument(self, *names: str) -> Any:
        """The value of the first of these arguments that the call has, or an empty string."""
        return next((self.arguments[name] for name in names if self.arguments.get(name)), "")


Tools = Mapping[str, Callable[[Call], Step]]


def call_step(tools: Tools, name: str, call_id: object, arguments: Any, time: object) -> Step:
    if name not in tools:
        return Activity(time)
    return tools[name](Call(str(call_id or ""), _as_object(arguments), time))


def command(call: Call) -> Step:
    text = command_text(call.argument("command", "cmd", "input"))
    if is_patch_command(text):
        return _patch_edit(call, text)
    return Command(call.id, text, call.time)


def command_text(words: Any) -> str:
    """The line that a shell was given, from that line or from a list of arguments."""
    if not isinstance(words, list):
        return str(words)
    if len(words) == 3 and words[1] in ("-c", "-lc", "-Command"):
        return str(words[2])
    import shlex

    return shlex.join(map(str, words))


def edit(call: Call) -> Step:
    if path := call.argument(*_PATH_KEYS):
        return Edit(call.id, (str(path),), call.time)
    return _patch_edit(call, str(call.argument("input", "patch", "patchText")))


def _patch_edit(call: Call, patch: str) -> Step:
    return Edit(call.id, tuple(path for section in read_patch(patch) for path in section.paths), call.time)


def plan(call: Call) -> Step:
    if text := call.argument("plan", "summary"):
        return Plan(str(text), call.time, call.id)
    if path := call.argument("plan_path", "plan_filename", "planFilePath"):
        return Plan(f"The plan is in {path}", call.time, call.id)
    return Plan("", call.time, call.id)


def task_list(call: Call) -> Step:
    return Tasks(tasks_in(call.argument("todos", "plan")), call.time, is_partial=bool(call.argument("merge")))


def tasks_in(listed: Any) -> tuple[Task, ...]:
    """The tasks in a list of objects, or in text with a line such as `1. [pending] Add a test` for each."""
    if isinstance(listed, str) and re.match(r"\s*\[\s*\{", listed):
        listed = _as_object(f'{{"items": {listed}}}').get("items", [])
    if isinstance(listed, str):
        return tuple(Task(text, task_state(state)) for state, text in re.findall(_TASK_LINE, listed))
    return tuple(_task(item) for item in listed if isinstance(item, dict))


def task_state(native: object) -> str:
    return _STATES.get(str(native).lower(), steps.PENDING)


def question(call: Call) -> Step:
    asked = call.argument("questions", "question", "questionnaire", "message")
    if not isinstance(asked, list):
        return Question(call.id, str(asked), call.time)
    texts = (str(item.get("question") or item.get("prompt", "")) for item in asked if isinstance(item, dict))
    return Question(call.id, " ".join(texts), call.time)


def exit_status(pattern: str, output: str) -> int | None:
    """The number that the pattern's group finds last. A harness puts it at the start or the end of the output."""
    found = re.findall(pattern, output[-400:]) or re.findall(pattern, output[:400])
    if not found:
        return None
    return int(found[-1])


def _task(item: dict[str, Any]) -> Task:
    text = next((item[key] for key in ("content", "step", "subject", "title", "description") if item.get(key)), "")
    return Task(str(text), task_state(item.get("status")), str(item.get("id", "")))


def _as_object(arguments: Any) -> dict[str, Any]:
    """Arguments come as an object, as its JSON text, or as free text such as a patch."""
    value = arguments
    if isinstance(arguments, str):
        try:
            value = json.loads(arguments)
        except ValueError:
            return {"input": arguments}
    if isinstance(value, dict):
        return value
    return {}
