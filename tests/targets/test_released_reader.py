"""A plugin's transcript reader, written as version 1.0 documented it, goes on working."""

import json

TARGET = """
from agnostic_ai import plugin as api

TARGET = api.Target(
    "acme",
    "Acme",
    api.PEER_REPORTS,
    hooks=api.Hooks(
        api.At(".acme/hooks.json"), api.COMMON_EVENTS, {}, api.At(".acme/hooks"), api.Wire(transcripts="acme_reader")
    ),
)
"""
READER = """
from pathlib import Path

from agnostic_ai.sessions.json_lines import JsonLines
from agnostic_ai.sessions.transcripts import message


class Acme(JsonLines):
    def files(self, session="*"):
        return Path.home().glob(f".acme/{session}.jsonl")

    def origin(self, record, path):
        return record["id"], record["cwd"]

    def message(self, record):
        return message(record["role"], record["text"], record["time"])


READER = Acme()
"""


def test_a_reader_with_three_methods_feeds_the_archive(project, home):
    home.write("site/acme_target.py", TARGET)
    home.write("site/acme_reader.py", READER)
    home.write("site/acme-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n")
    home.write("site/acme-1.0.dist-info/entry_points.txt", "[agnostic_ai.targets]\nacme = acme_target:TARGET\n")
    origin = {"id": "one", "cwd": str(project.root), "time": "2026-03-02T09:15:00Z"}
    records = [origin | {"role": "user", "text": "QUESTION"}, origin | {"role": "assistant", "text": "ANSWER"}]
    home.write(".acme/one.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    project.manifest("acme", "builtins: [archive]")

    steps = ["sync", "archive import --target acme", "archive show one"]
    result = project.start(" && ".join(f"agnostic-ai {step}" for step in steps), PYTHONPATH=str(home / "site"))

    assert result.status == 0, result.text
    assert "QUESTION" in result.out
    assert "ANSWER" in result.out
