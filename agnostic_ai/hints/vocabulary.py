"""The word lists beside this file, as terms."""

from __future__ import annotations

from pathlib import Path

from agnostic_ai.hints.terms import exact, joined, stem

COMMON = 0.3  # the share left to a word that prompts use whatever they are about
AMBIGUOUS = 0.45  # and to one that programmers use as often in another sense


class Vocabulary:
    def __init__(self) -> None:
        self.stop, common = _words("stop"), _words("common")
        self.common = set(map(stem, common | self.stop))
        self.ambiguous = set(map(stem, _words("ambiguous")))
        self.related: dict[str, set[str]] = {}
        for line in map(str.split, _lines("related")):
            group = set(map(_term, line))
            group |= {exact(word) for word in line if stem(word) in self.common and word not in common}
            for term in group:
                self.related.setdefault(term, set()).update(group)
        self.cues: dict[str, set[str]] = {}
        for topics, cues in (line.split(":") for line in _lines("topics")):
            for topic in topics.split():
                self.cues.setdefault(_term(topic), set()).update(map(_term, cues.split()))

    def worth(self, term: str) -> float:
        if term in self.common or term.isdigit():
            return COMMON
        return AMBIGUOUS if term in self.ambiguous else 1.0


def _term(entry: str) -> str:
    if "-" in entry:
        return joined(*entry.split("-"))
    return stem(entry)


def _words(name: str) -> set[str]:
    return {word for line in _lines(name) for word in line.split()}


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
