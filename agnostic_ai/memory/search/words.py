"""Turns text into what the index holds, and any query into safe FTS5 terms."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
MAX_TERMS = 48
MAX_QUERY = 4000

_STOP_WORDS = """a about after again all also am an and any are as at be because been before being both but by can could
d did do does doing during each for from had has have having he her here hers herself him himself his how i if in into
is it its itself just ll m me might more most much my of on or other our ours re s shall she should so some such t than
that the their theirs them themselves then there these they this those through to too us ve very was we were what when
where which while who whom whose why will with would you your yours"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul. Spaces do not mark their words, so each character is a token.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x3005, 0x3007),
    (0x3040, 0x30FF),
    (0x3400, 0x9FFF),
    (0xAC00, 0xD7AF),
    (0x20000, 0x323AF),
)
# Accents, Hebrew and Arabic vowel points, variation selectors, and the soft hyphen.
_IGNORED = ((0x0300, 0x036F), (0x0591, 0x05BD), (0x05C1, 0x05C2), (0x064B, 0x0652), (0xFE00, 0xFE0F), (0xAD, 0xAD))
# Letters with a stroke, and ligatures, which Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def fold(text: str) -> str:
    """Lower case and without accents. In text that is not ASCII, whatever is no part of a word becomes a space."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", text).casefold()
    return unicodedata.normalize("NFC", "".join(map(_plain, apart)))


def indexed(text: str) -> str:
    """What the index holds for a text. `refreshToken` is also found as `refresh` and `token`."""
    if _HUMP.search(text):
        text += " " + " ".join(_HUMP.sub(" ", word) for word in re.findall(r"[A-Za-z]+", text) if _HUMP.search(word))
    text = fold(text)
    return text if text.isascii() else _spaced(text)


def query_words(query: str) -> list[str]:
    """The words to look for, folded. Unspaced text gives each pair of neighbouring characters."""
    words: list[str] = []
    for word in _words(query[:MAX_QUERY]):
        words += [word] if word.isascii() else unspaced_pairs(word)
    telling = [word for word in words if word not in STOP_WORDS]
    return list(dict.fromkeys(telling or words))[:MAX_TERMS]


def query_phrases(query: str) -> list[str]:
    """Words that belong together: in quotes, or joined as in `src/app.py`. Text that has them so ranks higher."""
    query = query[:MAX_QUERY]
    spans = re.findall(r'"([^"]+)"', query) + [word for word in query.split() if re.search(r"\w[-_./:]+\w", word)]
    phrases = (" ".join(_words(span)[:MAX_TERMS]) for span in spans)
    return list(dict.fromkeys(phrase for phrase in phrases if " " in phrase))[:MAX_TERMS]


def term(words: str) -> str:
    """An FTS5 string. Words hold only letters, digits and marks, so nothing in one is syntax."""
    return f'"{_spaced(words)}"'


def _words(text: str) -> list[str]:
    return re.sub(r"[\x00-/:-@\[-`{-\x7f]", " ", fold(text)).split()


def unspaced_pairs(word: str) -> list[str]:
    from itertools import groupby

    words = []
    for needs_pairs, chars in groupby(word, is_unspaced):
        run = "".join(chars)
        if needs_pairs and len(run) > 2:
            words += [run[start : start + 2] for start in range(len(run) - 1)]
        else:
            words.append(run)
    return words


def _spaced(text: str) -> str:
    return "".join(f" {char} " if is_unspaced(char) else char for char in text)


@cache
def is_unspaced(char: str) -> bool:
    return any(low <= ord(char) <= high for low, high in _UNSPACED)


@cache
def _plain(char: str) -> str:
    if any(low <= ord(char) <= high for low, high in _IGNORED):
        return ""
    if unicodedata.category(char)[0] not in "LNM":
        return " "
    return _PLAIN.get(char, char)
