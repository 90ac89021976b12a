"""Whether a mask such as `sed 's/=.*//'` gets a secret with no `NAME=` before it, and so would hide nothing."""

from __future__ import annotations

from agnostic_ai.guards.command import UNKNOWN, Command, names
from agnostic_ai.guards.effects import read_paths
from agnostic_ai.guards.files.secrets import CREDENTIALS, PRIVATE_KEY, secret_kind, start_of
from agnostic_ai.guards.rules.exposure import lists_environment, printed_secret, prints_token

_KEEP_THE_FORM = names("cat grep egrep fgrep rg head tail sort uniq tee")


def gets_bare_secret(mask: Command) -> bool:
    pipe = [*mask.sources, mask]
    if any(map(prints_token, pipe)):
        return True
    if any(step.name == "printenv" and printed_secret(step) for step in pipe):
        return not any(map(lists_environment, pipe)) and _lacks_name(pipe)
    if not _KEEP_THE_FORM.issuperset(step.name for step in mask.sources):
        return False
    return any(_has_other_form(pipe[0], path) for path in read_paths(pipe[0]))


def _lacks_name(pipe: list[Command]) -> bool:
    """Whether no value follows a `=` on its line, as in `echo "key: $KEY"`."""
    text = next((step.stdin for step in pipe if step.stdin_marks), "")
    return not any(UNKNOWN in line.partition("=")[2] for line in text.splitlines())


def _has_other_form(reader: Command, path: str) -> bool:
    """A key, and credentials in JSON or YAML, have lines that are no setting, comment or section's title."""
    kind = secret_kind(path)
    if kind != CREDENTIALS or reader.is_remote:
        return kind == PRIVATE_KEY
    lines = (line.strip() for line in start_of(path).splitlines())
    return any(line and b"=" not in line and not line.startswith((b"#", b";", b"[")) for line in lines)
