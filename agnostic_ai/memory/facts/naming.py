"""Names for facts that were given none, such as `deploys-release-branch-k3x7`.

The code at the end comes from the whole text, so two branches give different facts different names and one fact the
same. It alternates letters and digits, which tells it from the end of a name that a person chose.
"""

from __future__ import annotations

import re
from collections.abc import Container
from itertools import count

from agnostic_ai.memory.wording import normal, short_hash, slug

WORDS, BYTES = 3, 36
_CODE = r"-[a-z]\d[a-z]\d$"
_LETTERS = "abcdefghijkmnpqrstuvwxyz"  # None of these looks like a digit.
_WEAK = ("go", "goes", "get", "gets", "use", "uses", "via", "always", "must", "only", "please")
_NEGATIONS = ("no", "not", "never", "dont")


def topic(text: str) -> str:
    """The first few words that say what the text is about."""
    from agnostic_ai.memory.search.words import STOP_WORDS

    words = slug(text[:200]).split("-")
    telling = [word for word in words if word not in STOP_WORDS and word not in _WEAK][:WORDS] or words[:WORDS]
    while len(telling) > 1 and (telling[-1] in _NEGATIONS or len("-".join(telling)) > BYTES):
        telling.pop()
    name = "-".join(telling)
    if len(telling) <= 1:
        name = name.encode()[:BYTES].decode(errors="ignore")
    return name or "fact"


def free_name(text: str, taken: Container[str]) -> str:
    names = (f"{topic(text)}-{_code(text, attempt)}" for attempt in count())
    return next(name for name in names if name not in taken)


def without_code(name: str) -> str:
    return re.sub(_CODE, "", name)


def _code(text: str, attempt: int) -> str:
    digest = bytes.fromhex(short_hash(normal(text), str(attempt)))
    return "".join(f"{_LETTERS[letter % len(_LETTERS)]}{digit % 10}" for letter, digit in (digest[:2], digest[2:]))
