"""Times as they are stored (UTC, ISO 8601, to the second) and as they are shown."""

from __future__ import annotations

import re
import time

from agnostic_ai.base.spelling import count

MINUTE, HOUR, DAY = 60, 3600, 86400
LATEST = 1e11  # A larger number counts milliseconds.


def stamp(seconds: float | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def seconds_of(value: object) -> float:
    """From ISO 8601, or from seconds or milliseconds since 1970. Zero if it is none of these."""
    if isinstance(value, int | float):
        if value > LATEST:
            value /= 1000
        return value if 0 < value < LATEST else 0
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(str(value))
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (OverflowError, ValueError):
        return 0


def stamp_of(value: object) -> str:
    """A harness's time in our form; empty if it gave none."""
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z", value):
        return value[:19] + "Z"
    if value and (seconds := seconds_of(value)) > 0:
        return stamp(seconds)
    return ""


def ago(seconds: float) -> str:
    passed = time.time() - seconds
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if passed >= size:
            return f"{count(int(passed // size), unit)} ago"
    return "just now"
