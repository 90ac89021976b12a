"""One thing that doctor has to say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.base.spelling import count

ERROR = "error"  # Something does not arrive.
WARNING = "warning"  # Something arrives badly.
NOTE = "note"  # A note is worth knowing, and does not change the exit status.
LEVELS = (ERROR, WARNING, NOTE)

ALWAYS_LOADED = "always-loaded"  # The check for conditional rules that are in every session.


class Finding(NamedTuple):
    level: str
    check: str
    message: str
    remedy: str
    targets: tuple[str, ...] = ()
    file: str = ""
    tokens: int = 0  # What it costs in every session, where the finding is about cost.


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.level for finding in findings)
    parts = [count(counts[level], level) for level in LEVELS if counts[level]]
    if not counts[ERROR] and not counts[WARNING]:
        if any(finding.check == ALWAYS_LOADED for finding in findings):
            parts.insert(0, "conditional rules load in every session")
        else:
            parts.insert(0, "no problems")
    return ", ".join(parts)
