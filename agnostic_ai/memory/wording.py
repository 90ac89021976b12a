"""Checks and shapes the text that goes into memory."""

from __future__ import annotations

import re
import time
import unicodedata

from agnostic_ai.credentials import find_secret, redact
from agnostic_ai.errors import InputError, bad_input

MAX_TEXT = 100_000
# Characters that a model reads and a reviewer cannot see. Joiners and direction marks are left out where scripts and
# emoji need them: they count only beside ASCII letters.
INVISIBLE = (
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u180e\u200b\u2028-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
    "\U000e0000-\U000e007f]|(?<=[A-Za-z])[\u200c-\u200f]|[\u200c\u200d](?=[A-Za-z])"
)
_DEVICE = r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)"


def today() -> str:
    return time.strftime("%Y-%m-%d")


def is_date(text: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])", text))


def expiry_mark(expires: str) -> str:
    """What to put before a text wherever it is shown. It holds through the day that it names."""
    return f"[EXPIRED {expires}] " if is_date(expires) and expires < today() else ""


def one_line(text: str, limit: int | None = None) -> str:
    line = " ".join(text.split())
    if limit is None or len(line) <= limit:
        return line
    cut = line[: limit - 1]
    return (cut.rpartition(" ")[0] if " " in cut[limit // 2 :] else cut).rstrip(" ,;:") + "…"


def normal(text: str) -> str:
    """Equal for two texts that differ only in case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def short_hash(*parts: str, length: int = 8) -> str:
    import hashlib

    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:length]


def slug(text: str) -> str:
    if text.isascii():
        return "-".join(re.findall("[a-z0-9]+", text.lower().replace("'", "")))
    plain = "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= char <= "\u036f")
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", re.sub("['\u2019]", "", plain))))


def checked_name(name: str, what: str) -> str:
    """A name that becomes a file's, in lower case so that it means the same on every file system."""
    if not re.fullmatch(r"\w(?:[\w.-]{0,78}\w)?", name) or re.fullmatch(_DEVICE, name) or find_secret(name):
        remedy = "use up to 80 letters, digits, `-` and `_`"
        raise bad_input(f"`{one_line(name, 90)}` cannot be a {what}", remedy)
    return name.lower()


def as_name(text: str | None) -> str:
    """A usable name for whatever another tool called a thing."""
    try:
        return checked_name(str(text or ""), "name")
    except InputError:
        name = slug(redact(str(text or "")))[:70].strip("-") or "general"
        return f"{name}-1" if re.fullmatch(_DEVICE, name) else name


def checked_text(text: str, what: str = "the text") -> str:
    """The text as it is stored: trimmed, with no invisible character. A likely secret is refused."""
    if len(text) > MAX_TEXT:
        raise bad_input(f"{what} is over {MAX_TEXT:,} characters", "keep it in a file, and remember where that is")
    if re.search("[\ud800-\udfff]", text):
        raise bad_input(f"{what} is not UTF-8", "convert it and try again")
    text = visible(text).strip()
    if not text:
        raise bad_input(f"{what} is empty", "say what to remember")
    if secret := find_secret(text):
        raise bad_input(f"{what} holds what looks like {secret.kind}", "say where the secret is kept, not what it is")
    return text


def visible(text: str) -> str:
    return re.sub(INVISIBLE, "", re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text))


def cleaned(text: str) -> str:
    return redact(visible(text))
