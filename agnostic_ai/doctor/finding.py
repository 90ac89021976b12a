"""One thing that doctor has to say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.base.spelling import count

ERROR = "error"  # something does not arrive
WARNING = "warning"  # something arrives badly
NOTE = "note"  # worth knowing; it does not change the exit status
LEVELS = (ERROR, WARNING, NOTE)


class Finding(NamedTuple):
    level: str
    check: str
    message: str
    remedy: str
    targets: tuple[str, ...] = ()
    file: str = ""


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.level for finding in findings)
    problems = [count(counts[level], level) for level in (ERROR, WARNING) if counts[level]] or ["no problems"]
    return ", ".join([*problems, *([count(counts[NOTE], NOTE)] if counts[NOTE] else [])])
