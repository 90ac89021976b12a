"""Finds the user's own words in a prompt. Harnesses, front ends and our hooks all write in the user's turn."""

import re

from agnostic_ai.sessions.requests import with_files

WORK_STATE_TAG = "agnostic-ai-work-state"
# These tags stand around text that nobody typed.
INJECTED = ("system-reminder", "system_reminder", "hook_context", "agnostic-ai-request", WORK_STATE_TAG)
# A prompt that starts so is a notice from a background task or from another agent, whatever follows the tag.
NOTICES = ("<task-notification>", "<teammate-message ")

# Conductor, a front end for several harnesses, puts blocks before the prompt. Some hold the user's review comments.
_BLOCK = r"(?s)<system[-_]instruction>\s*(.*?)</system[-_]instruction>\s*"
_SETUP = r"(?s)You are working inside Conductor|(?:To do immediately|Use `git branch -m`).*Choosing a branch name"
_ATTACHMENTS = "The user has attached these files."


def users_words(prompt: str, injected: tuple[str, ...] = ()) -> str:
    """What the user typed, with the paths of the files that they attached. `injected` names further tags."""
    if prompt.lstrip().startswith(NOTICES):
        return ""
    text = typed_text(prompt, injected)
    if text.startswith("<system"):
        return _without_conductors_blocks(text)
    return text


def typed_text(text: str, injected: tuple[str, ...] = ()) -> str:
    """A text without the context that was added to it."""
    if "</" in text:
        for tag in (*INJECTED, *injected):
            text = _without_tag(text, tag)
    return text.strip()


def _without_tag(text: str, tag: str) -> str:
    closing = f"</{tag}>"
    *closed, rest = text.split(closing)
    kept = []
    for piece in closed:
        if opening := re.search(rf"<{re.escape(tag)}[\s>]", piece):
            kept.append(piece[: opening.start()])
        else:
            kept.append(piece + closing)
    return "".join(kept) + rest


def _without_conductors_blocks(text: str) -> str:
    kept, paths = [], []
    while block := re.match(_BLOCK, text):
        text = text[block.end() :]
        if block[1].startswith(_ATTACHMENTS):
            paths += re.findall(r"(?m)^- (.+)$", block[1])
        elif not re.match(_SETUP, block[1]):
            kept.append(block[0])
    request = "".join([*kept, text])
    if paths:
        request = with_files(request, paths)
    return request.strip()
