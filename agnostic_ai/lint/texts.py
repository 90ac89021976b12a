"""Characters that a model reads and a reviewer does not, and secrets."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.lint.subject import Mistake, Subject
from agnostic_ai.memory.wording import INVISIBLE
from agnostic_ai.model.spec import BUILTIN, LOCAL, PROJECT

_READ_BY_MODELS = (".md", ".mdc", ".txt")
# A login for a server on the reader's own machine is almost always a test's.
LOCAL_LOGIN = re.compile(r"://[^/\s@]+@(?=(?:localhost|127\.0\.0\.1)(?![\w.-]))")


def check_hidden_characters(subject: Subject) -> Iterator[Mistake]:
    """A pack's texts count too, since hidden instructions are most likely to come from a stranger."""
    for spec in subject.specs:
        if spec.layer == BUILTIN:
            continue
        yield from hidden_characters(spec.file, subject.typed_text(spec))
        for name, asset in spec.assets.items():
            if name.endswith(_READ_BY_MODELS) and b"\0" not in asset.data:
                yield from hidden_characters(asset.file, asset.data.decode("utf-8-sig", "replace"))


def hidden_characters(file: str, text: str) -> Iterator[Mistake]:
    for number, line in enumerate(text.split("\n"), 1):
        characters = list(dict.fromkeys(re.findall(INVISIBLE, _without_flags(line))))
        if characters:
            names = ", ".join(f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in characters[:3])
            problem = Problem(f"a model reads what a reviewer does not see: {names}", "delete it", file, number)
            yield Mistake("hidden-character", problem)


def _without_flags(line: str) -> str:
    """The flags of England, Scotland and Wales are spelled with hidden letters."""
    return re.sub("\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f", "", line)


def check_secrets(subject: Subject) -> Iterator[Mistake]:
    """Git never sees the local layer, so a secret may stand there."""
    project = subject.source.shared
    texts = {spec.file: subject.typed_text(spec) for spec in subject.own() if spec.layer == PROJECT}
    for asset in (*project.scripts.values(), *project.overlays.values()):
        if b"\0" not in asset.data and f"/{LOCAL}/" not in asset.file:
            texts[asset.file] = asset.data.decode(errors="replace")
    for file, text in texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if "!literal" not in line and (secret := find_secret(LOCAL_LOGIN.sub("://", line))):
                remedy = "revoke it if it is real, and take it from the environment instead"
                yield Mistake("secret", Problem(f"this looks like {secret.kind}", remedy, file, number))
