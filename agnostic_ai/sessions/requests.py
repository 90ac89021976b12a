"""Tells a request that states a task from one that only agrees, or only asks to go on."""

from __future__ import annotations

import re

_FILLER = """
    a again agreed ahead all alright also and approved are awesome back can carry cheers claude codex commit continue
    cool copilot correct could cursor did do does done droid exactly excellent fine finish for from gemini go going
    good got great handoff hello hey hi i in is it its just keep last left let lets lgtm look looks makes me more next
    nice no nope now of off ok okay on one opencode perfect pi pick plan please pls previous proceed push qwen ready
    rest resume retry right run s sense session should so sounds start step stopped sure task thank thanks that thats
    the them then these this those thx to try up us was we were what where with work worked works would y yea yeah yep
    yes you your yup
    able any be been being didn doesn don has have how ll m not re still t there they ve why will won yet
    si sí ja oui sim да vale dale adelante continúa continua sigue weiter mach bitte danke gracias merci vas
"""
FILLER = frozenset(_FILLER.split())
_GOES_ON = (
    r"(?i)\b(?:continue|resume|carry on|go on|keep going|pick up|left off|take over|handoff"
    r"|finish (?:the|it|what|up))\b"
)
# In these uses the same words are part of a new task, as in "continue button is misaligned".
_OTHER_USES = (
    r"(?i)\b(?:(?:an?|the) (?:continue|resume)|(?:continue|resume) \w+ (?:is|are|does\w*|fails?|should)|go on to"
    r"|pick up the (?!work|task|session))\b"
)
_FORBIDS = r"(?i)^\W*no\b|\b(?:don['\u2019]?t|do not|never)\b"
_FIRST_UNSPACED = "\u2e80"  # The scripts from here on put no spaces between words.
_FILES = "Files mentioned: "
SUBSTANTIAL_WORDS = 2
LONG = 120  # A request of this many characters is substantial whatever its words are.


def with_files(request: str, paths: list[str]) -> str:
    """The request, followed by the files that the user attached to it."""
    return f"{request.strip()}\n\n{_FILES}{', '.join(paths)}"


def without_files(request: str) -> str:
    return request.partition(_FILES)[0].rstrip()


def own_words(text: str) -> int:
    """How many words say something about a task. The names of attached files do not."""
    text = without_files(text)
    if len(text) >= LONG:
        return len(text) // 5
    if re.fullmatch(r"/[\w:-]+", text):
        return 1  # A command with no arguments names a routine, and is no task by itself.
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in FILLER]
    spaced = sum(1 for word in words if word[0] < _FIRST_UNSPACED)
    return spaced + sum(len(word) for word in words if word[0] >= _FIRST_UNSPACED) // 3


def is_substantial(text: str) -> bool:
    return own_words(text) >= SUBSTANTIAL_WORDS and not only_goes_on(text)


def may_be_for_the_harness(text: str) -> bool:
    """A line such as `/model` or `!ls` is a request only if the model takes it up."""
    return bool(re.match(r"!|/[\w:-]+(?:\s|$)", text))


def forbids(text: str) -> bool:
    """Such a request still binds, even if it has only everyday words, as "don't push" does."""
    return bool(re.search(_FORBIDS, text))


def asks_to_go_on(text: str) -> bool:
    return len(text) < 2 * LONG and bool(re.search(_GOES_ON, re.sub(_OTHER_USES, "", text)))


def only_goes_on(text: str) -> bool:
    """Whether it asks to go on, and at most names the work, as "continue the invoice export" does."""
    return own_words(text) <= SUBSTANTIAL_WORDS and asks_to_go_on(text)


def go_on_with(target: str, session: str) -> str:
    """The request with which `switch` ends its prompt. It lets a later switch find the session before."""
    return f"Continue the work of {target} session {session}."


def session_handed_over(text: str) -> tuple[str, str] | None:
    """The target and session that a request made by `go_on_with` names."""
    if found := re.fullmatch(r'[\s"]*Continue the work of ([\w-]+) session (\S+)\."?', text):
        return found[1], found[2]
    return None
