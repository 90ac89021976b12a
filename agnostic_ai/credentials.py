"""Recognises text that looks like a secret."""

from __future__ import annotations

import re

_TOKEN = (
    r"\b(?:sk-[\w-]{16,}|[sr]k_live_\w{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}"
    r"|xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|npm_\w{30,}|hf_\w{30,}"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+)|-----BEGIN [A-Z ]*PRIVATE KEY-----|://[^/\s:@]+:[^/\s@$]{3,}@"
)
_SECRET_NAME = r"(?i)token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|credential|authorization"


def is_secret_setting(name: str, value: str) -> bool:
    """Whether a literal environment or header value should have been a reference."""
    if re.search(_TOKEN, value):
        return True
    return bool(re.search(_SECRET_NAME, name)) and len(value) >= 8 and not value.startswith(("/", "~", ".", "http"))
