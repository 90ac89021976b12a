"""Sessions in each harness's own records. A builder's `tool` takes the result in the form that the harness saves."""

import json
import re
import sqlite3
from contextlib import closing

from sessions.stopped import PLACES

GOAL = "Move the cache to Redis"


def section(text, title):
    found = re.search(rf"(?ms)^## {re.escape(title)}[^\n]*\n(.*?)(?=^## |^Left out|^More: )", text)
    return found[1].strip() if found else ""


class Lines:
    """A session that began with `GOAL`, unless it is given another first request."""

    def __init__(self, home, project, first=GOAL):
        self.project, self.calls = project, 0
        self.path = home.write(PLACES[self.name], b"")
        self.begin(home, str(project.root))
        self.ask(first)

    def add(self, *records):
        with open(self.path, "a", encoding="utf-8") as file:
            file.writelines(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
        return self

    def new_id(self):
        self.calls += 1
        return f"call_{self.calls}"

    def go_on_at_length(self):
        """Push all that came before out of the part that is read whole."""
        for _ in range(230):
            self.reply("Still reading. " * 400)
        return self

    def state(self):
        return self.project.run("switch", "--print").out

    def archived(self):
        self.project.run("archive", "import", "--target", self.name)
        [path] = (self.project / ".agnostic-ai/local/archive").glob("*.md")
        return path.read_text("utf-8")


class Claude(Lines):
    name = "claude"

    def begin(self, home, cwd):
        self.place = {"sessionId": "one", "cwd": cwd}

    def say(self, role, content, **more):
        return self.add({"type": role, "message": {"role": role, "content": content, **more}, **self.place})

    def ask(self, text):
        return self.say("user", text)

    def reply(self, text, **more):
        return self.say("assistant", [{"type": "text", "text": text}], **more)

    def tool(self, name, arguments, **result):
        call = self.new_id()
        self.say("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}])
        return self.say("user", [{"type": "tool_result", "tool_use_id": call, **result}])


class Factory(Claude):
    name = "factory"

    def begin(self, home, cwd):
        self.add({"type": "session_start", "id": "one", "cwd": cwd})

    def say(self, role, content, **more):
        return self.add({"type": "message", "message": {"role": role, "content": content, **more}})


class Codex(Lines):
    name = "codex"

    def begin(self, home, cwd):
        self.add({"type": "session_meta", "payload": {"id": "one", "cwd": cwd}})

    def item(self, kind, **fields):
        return self.add({"type": "response_item", "payload": {"type": kind, **fields}})

    def event(self, kind, **fields):
        return self.add({"type": "event_msg", "payload": {"type": kind, **fields}})

    def ask(self, text, **more):
        return self.item("message", role="user", content=[{"type": "input_text", "text": text}], **more)

    def reply(self, text):
        return self.item("message", role="assistant", content=[{"type": "output_text", "text": text}])

    def tool(self, name, arguments, output):
        call = self.new_id()
        self.item("function_call", name=name, arguments=json.dumps(arguments), call_id=call)
        return self.item("function_call_output", call_id=call, output=output)


class Copilot(Lines):
    name = "copilot"

    def begin(self, home, cwd):
        self.event("session.start", sessionId="one", context={"cwd": cwd})

    def event(self, kind, **data):
        return self.add({"type": kind, "data": data})

    def ask(self, text, **more):
        return self.event("user.message", content=text, **more)

    def reply(self, text):
        return self.event("assistant.message", content=text, toolRequests=[])

    def tool(self, name, arguments, **result):
        call = self.new_id()
        self.event("tool.execution_start", toolCallId=call, toolName=name, arguments=arguments)
        return self.event("tool.execution_complete", toolCallId=call, success="error" not in result, **result)


class Gemini(Lines):
    name = "gemini"

    def begin(self, home, cwd):
        home.write(".gemini/tmp/app/.project_root", cwd)
        self.add({"sessionId": "one", "kind": "main"})

    def ask(self, text):
        return self.add({"id": self.new_id(), "type": "user", "content": [{"text": text}]})

    def reply(self, text):
        return self.add({"id": self.new_id(), "type": "gemini", "content": text})

    def tool(self, name, arguments, status="success", **response):
        """Gemini writes the reply again each time that the call's status changes."""
        call = {"id": self.new_id(), "name": name, "args": arguments, "status": "scheduled"}
        ended = call | {"status": status, "result": [{"functionResponse": {"name": name, "response": response}}]}
        reply = {"id": self.new_id(), "type": "gemini", "content": ""}
        return self.add(*(reply | {"toolCalls": [each]} for each in (call, ended, ended)))


class Qwen(Lines):
    name = "qwen"

    def begin(self, home, cwd):
        self.place = {"sessionId": "one", "cwd": cwd}

    def say(self, kind, part):
        return self.add({"type": kind, **self.place, "message": {"parts": [part]}})

    def ask(self, text):
        return self.say("user", {"text": text})

    def reply(self, text):
        return self.say("assistant", {"text": text})

    def tool(self, name, arguments, **response):
        call = {"id": self.new_id(), "name": name}
        self.say("assistant", {"functionCall": call | {"args": arguments}})
        return self.say("tool_result", {"functionResponse": call | {"response": response}})


class Pi(Lines):
    name = "pi"

    def begin(self, home, cwd):
        self.add({"type": "session", "id": "one", "cwd": cwd})

    def say(self, role, content, **more):
        return self.add({"type": "message", "message": {"role": role, "content": content, **more}})

    def ask(self, text):
        return self.say("user", text)

    def reply(self, text, **more):
        return self.say("assistant", [{"type": "text", "text": text}], **more)

    def tool(self, name, arguments, error):
        call = self.new_id()
        self.say("assistant", [{"type": "toolCall", "id": call, "name": name, "arguments": arguments}])
        return self.say("toolResult", [{"type": "text", "text": error}], toolCallId=call, isError=True)


class OpenCode(Lines):
    name = "opencode"

    def begin(self, home, cwd):
        self.execute("CREATE TABLE session (id, directory, parent_id, time_created)")
        self.execute("CREATE TABLE message (id, session_id, time_created, data)")
        self.execute("CREATE TABLE part (id, message_id, data)")
        self.execute("INSERT INTO session VALUES ('one', ?, NULL, 1)", cwd)

    def execute(self, statement, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(statement, values)

    def say(self, role, part, **more):
        name, info = self.new_id(), {"role": role, "time": {"completed": 1}, **more}
        self.execute("INSERT INTO message VALUES (?, 'one', ?, ?)", name, 1798000000000 + self.calls, json.dumps(info))
        self.execute("INSERT INTO part VALUES (?, ?, ?)", name, name, json.dumps(part))
        return self

    def ask(self, text):
        return self.say("user", {"type": "text", "text": text})

    def reply(self, text, **more):
        return self.say("assistant", {"type": "text", "text": text}, **more)

    def tool(self, name, arguments, **state):
        state |= {"status": "error" if "error" in state else "completed", "input": arguments}
        return self.say("assistant", {"type": "tool", "tool": name, "callID": self.new_id(), "state": state})
