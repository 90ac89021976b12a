import json

import pytest
from sessions.stopped import Claude


class Chat:
    """A Claude Code session: its transcript, and its calls of our hooks."""

    def __init__(self, project, session):
        self.project, self.session = project, session
        self.path = project.root.parent / f"{session}.jsonl"
        self.archive = project / f".agnostic-ai/local/archive/claude-{session}.md"

    def line(self, role, content, **more):
        record = {"type": role, "sessionId": self.session, "timestamp": "2026-03-02T09:15:00.000Z", **more}
        return json.dumps(record | {"message": {"role": role, "content": content}}) + "\n"

    def add(self, text):
        with open(self.path, "a", encoding="utf-8") as file:
            file.write(text)

    def say(self, *texts):
        self.add("".join(self.line(("user", "assistant")[n % 2], text) for n, text in enumerate(texts)))

    def payload(self, event, **more):
        places = {"cwd": str(self.project.root), "transcript_path": str(self.path)}
        return {"hook_event_name": event, "session_id": self.session, **places, **more}

    def hook(self, name, event="Stop", **more):
        """The context that the hook gives the model."""
        result = self.project.run("hook", name, "--target", "claude", stdin=self.payload(event, **more))
        assert not result.err
        return result.json["hookSpecificOutput"]["additionalContext"] if result.out else ""

    def archived(self):
        messages = self.project.run("archive", "show", self.session, "--json").json["messages"]
        assert [message["turn"] for message in messages] == list(range(1, len(messages) + 1))
        return [message["text"] for message in messages]


@pytest.fixture
def start_chat(project):
    return lambda session: Chat(project, session)


@pytest.fixture
def chat(start_chat):
    return start_chat("aaaaaaaa-1111")


@pytest.fixture
def claude(project, home):
    """`claude("one", age=60)` begins a session in the project."""
    return lambda session="one", age=0, cwd=".": Claude(home, (project / cwd).resolve(), session, age)
