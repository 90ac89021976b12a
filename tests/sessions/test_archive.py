import json
import subprocess
import time
from pathlib import Path

import pytest
from support import BIN
from systems import is_private

TOKEN = "ghp_" + "a1B2" * 9
HOOK = [BIN / "agnostic-ai", "hook", "archive", "--target", "claude"]


def start_hook(chat):
    process = subprocess.Popen(HOOK, cwd=chat.project.root, stdin=subprocess.PIPE)
    process.stdin.write(json.dumps(chat.payload("Stop")).encode())
    process.stdin.close()
    return process


def test_new_turns_are_appended_and_a_repeat_adds_nothing(chat):
    chat.say("Again", "Done")
    chat.hook("archive")
    before = chat.archive.read_bytes()
    chat.hook("archive", "PreCompact")
    assert chat.archive.read_bytes() == before
    chat.say("Again", "Done")
    chat.hook("archive")
    assert chat.archive.read_bytes().startswith(before)
    assert chat.archived() == ["Again", "Done"] * 2
    assert is_private(chat.archive)


def test_a_half_written_line_waits(chat):
    line = chat.line("assistant", "Whole")
    chat.say("Question")
    chat.add(line[:-9])
    chat.hook("archive")
    assert chat.archived() == ["Question"]
    chat.add(line[-9:])
    chat.hook("archive")
    assert chat.archived() == ["Question", "Whole"]


def test_secrets_and_injected_text_are_left_out(chat):
    chat.add(chat.line("user", "A skill's body", isMeta=True) + chat.line("user", "Summary", isCompactSummary=True))
    chat.add(chat.line("user", "<command-name>/review</command-name>\n<command-args>it</command-args>") + "broken\n")
    chat.say(f"<system-reminder>Rules</system-reminder>Use {TOKEN} \ud83d", [{"type": "thinking", "thinking": "Hm"}])
    chat.hook("archive")
    assert chat.archived() == ["/review it", "Use [redacted] ?"]


def test_a_rewritten_transcript_loses_and_repeats_nothing(chat):
    chat.say("One", "## 9 user\r\nTwo", "Three")
    chat.hook("archive")
    chat.path.unlink()
    chat.say("One", "## 9 user\r\nTwo", "Instead of three", "Four")
    chat.hook("archive")
    assert chat.archived() == ["One", "## 9 user\nTwo", "Three", "Instead of three", "Four"]


def test_a_persons_edits_stay(chat):
    chat.say("Something private", "Reply")
    chat.hook("archive")
    chat.archive.write_text(chat.archive.read_text().replace("Something private", "Gone") + "\nMy note\n")
    chat.say("More")
    chat.hook("archive")
    assert chat.archived() == ["Gone", "Reply\n\n\nMy note", "More"]


def test_an_append_cut_at_any_byte_is_made_good(chat):
    chat.say("One", "Two")
    chat.hook("archive")
    start = chat.archive.stat().st_size
    chat.say("Thrée", "Four")
    chat.hook("archive")
    whole = chat.archive.read_bytes()
    for end in range(start, len(whole) - 1):
        chat.archive.write_bytes(whole[:end])
        chat.hook("archive")
        assert chat.archive.read_bytes() == whole, end


def test_a_kill_during_a_long_first_read_loses_nothing(chat):
    texts = [f"Turn {n} " + "word " * 200 for n in range(9000)]
    chat.say(*texts)
    process = start_hook(chat)
    while not chat.archive.exists() and process.poll() is None:
        time.sleep(0.002)
    process.kill()
    process.wait()
    chat.hook("archive")
    assert chat.archived() == [text.strip() for text in texts]


def test_eight_sessions_at_once_each_firing_twice(start_chat):
    chats = [start_chat(f"session-{n}") for n in range(8)]
    for chat in chats:
        chat.say(*(f"{chat.session} {n}" for n in range(200)))
    assert [process.wait() for process in [start_hook(chat) for chat in chats * 2]] == [0] * 16
    for chat in chats:
        assert chat.archived() == [f"{chat.session} {n}" for n in range(200)]


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="the system does not count the bytes read")
def test_a_turn_of_a_50_mb_transcript_reads_only_that_turn(chat):
    def bytes_read():
        return int(Path("/proc/self/io").read_text().split()[1])

    result = chat.line("user", [{"type": "tool_result", "content": "x" * 50_000}])
    chat.add((chat.line("user", "word " * 400) + result) * 1000)
    chat.hook("archive")
    assert chat.path.stat().st_size > 50e6 and chat.archive.stat().st_size > 2e6
    chat.say("New question", "New reply")
    before = bytes_read()
    chat.hook("archive")
    assert bytes_read() - before < 500_000  # From Python 3.14 on, one buffered read takes 128 kB.
    assert chat.archived()[1000:] == ["New question", "New reply"]


def test_no_transcript_is_no_failure(chat):
    chat.hook("archive")
    assert not chat.archive.parent.exists()


def test_a_link_in_the_archive_is_not_followed(project, chat, tmp_path):
    outside = tmp_path / "outside.md"
    outside.write_text("Theirs")
    chat.archive.parent.mkdir(parents=True)
    chat.archive.symlink_to(outside)
    chat.say("One")
    assert "link" in project.run("archive", "import", "-t", "claude", chat.path, status=2).err
    assert outside.read_text() == "Theirs"


def test_list_show_and_prune(project, start_chat):
    old, new = start_chat("same-start-old"), start_chat("same-start-new")
    old.add(old.line("user", "Long ago", timestamp="2001-01-01T00:00:00Z"))
    new.add("".join(new.line("user", f"Turn {n}", timestamp=time.time()) for n in range(1, 10)))
    project.run("archive", "import", "--target", "claude", old.path, new.path)
    assert [line.split()[0] for line in project.run("archive", "list").out.splitlines()] == [
        "same-start-n",
        "same-start-o",
    ]
    assert "fits 2" in project.run("archive", "show", "same", status=2).err
    shown = project.run("archive", "show", "same-start-n", "--turn", 5, "--around", 1).out
    assert [n for n in range(1, 10) if f"Turn {n}" in shown] == [4, 5, 6]

    project.run("archive", "prune", status=2)
    project.run("archive", "prune", "--older-than", "soon", status=2)
    assert "Would delete 1" in project.run("archive", "prune", "--older-than", "90d", "--dry-run").out
    assert old.archive.exists()
    project.run("archive", "prune", "--older-than", "90d")
    assert (old.archive.exists(), new.archive.exists(), old.path.exists()) == (False, True, True)
    [hit, *_] = project.run("memory", "search", "Turn 7", "--in", "archive", "--json").json["hits"]
    assert (hit["session"], hit["turn"]) == (new.session, 7)
    project.run("archive", "prune", new.session)
    assert not new.archive.exists()
