"""What can be said about a session's work without a model: its git state and its last prompts."""

from __future__ import annotations

from agnostic_ai.base.files import write_atomic
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, visible
from agnostic_ai.sessions.checkout import Status
from agnostic_ai.sessions.clock import stamp
from agnostic_ai.sessions.heartbeats import Heartbeat, path_of

FORMAT = 1
SNAPSHOT = "HANDOFF.auto.md"
COMMITS, FILES, PROMPT_LENGTH = 5, 30, 400


def shortened(prompt: str) -> str:
    """Redacted before it is cut, since half a secret no longer looks like one."""
    from agnostic_ai.base.secrets import redact

    return one_line(visible(redact(prompt[: 20 * PROMPT_LENGTH])), PROMPT_LENGTH)


def save(stores: Stores, beat: Heartbeat, status: Status, commits: list[str]) -> None:
    """The shared file has the latest of any session. A session's own copy is what it gets back after a compaction."""
    fields = {"tool": beat.tool, "date": stamp(), "branch": beat.branch, "head": status.head[:12] or "none"}
    fields |= {"session": one_line(beat.session, 80) or "unknown", "format": str(FORMAT)}
    files = [change.strip() for change in status.changes[:FILES]]
    if len(status.changes) > FILES:
        files.append(f"… and {len(status.changes) - FILES} more")
    sections = {
        "Last prompts": beat.prompts,
        "Uncommitted files": files,
        "Last commits": [shortened(commit) for commit in commits],
    }
    lines = ["# Automatic handoff", " | ".join(f"{key}: {value}" for key, value in fields.items())]
    for name, items in sections.items():
        if items:
            lines += ["", f"## {name}", *(f"- {item}" for item in items)]
    data = "\n".join([*lines, ""]).encode(errors="replace")
    write_atomic(stores.personal_folder() / SNAPSHOT, data, 0o600)
    if beat.session:
        write_atomic(path_of(stores, beat, ".md"), data, 0o600)


def latest(stores: Stores, branch: str) -> str:
    """The shared snapshot, if it is of this branch."""
    text = stores.read("personal", stores.personal / SNAPSHOT)
    return text.strip() if f"| branch: {branch} |" in text[:1000] else ""
