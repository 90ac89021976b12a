"""Reads the outside data of hint_accuracy.py: people's prompts, and skills with their authors' own test prompts."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

import yaml

# A harness writes these in the user's turn, and a slash command gets no hint.
NOT_TYPED = re.compile(r"<[a-z_-]+[ >]|\[Request interrupted|This session is being cont|Caveat:|[/$][\w:.-]*(\s|$)")
MOST_PER_SKILL = 5  # A skill with dozens of test prompts must not outweigh the others.


class Collection(NamedTuple):
    name: str
    skills: dict  # the text of each SKILL.md, by the skill's name
    wanted: list  # pairs of a prompt and the skill that it should find
    unwanted: list  # prompts that fit none of the skills


def typed_prompts(folder):
    """Prompts that differ only in their numbers come from one template, and count once."""
    typed = [text for text in texts_of("user", folder) if not NOT_TYPED.match(text)]
    return list({re.sub(r"\d+", "", text): text for text in typed}.values())


def texts_of(role, folder):
    """The distinct messages of one speaker in Claude Code's and pi's transcripts."""
    texts = {}
    for file in sorted(folder.rglob("*.jsonl")):
        with file.open(encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if f'"{role}"' in line and '"tool_result"' not in line:
                    with suppress(ValueError):
                        texts[_text(json.loads(line), role)] = None
    return [text for text in texts if text]


def _text(record, role):
    message = record.get("message")
    is_written_by_harness = any(record.get(key) for key in ("isMeta", "isSidechain", "isCompactSummary"))
    if is_written_by_harness or not isinstance(message, dict) or message.get("role") != role:
        return ""
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "\n".join(part["text"] for part in content if part.get("type") == "text")
    return content.strip()


def published_collection(folder):
    """Every SKILL.md in a checkout, with the prompts of the evaluation files that lie in or are named for a skill."""
    texts = {file.parent.name: file.read_text("utf-8") for file in sorted(folder.rglob("SKILL.md"))}
    skills = {name: text for name, text in texts.items() if "\ndisable-model-invocation: true" not in text}
    wanted = []
    for file in sorted([*folder.rglob("*.json"), *folder.rglob("eval.yaml")]):
        place = file.relative_to(folder).with_suffix("")
        owners = [part for part in place.parts if part in skills]
        if owners and "eval" in str(place):
            prompts = _test_prompts(_parsed(file))
            wanted += [(prompt, owners[-1]) for prompt in prompts[:MOST_PER_SKILL]]
    return Collection(folder.name, skills, wanted, [])


def _parsed(file):
    if file.suffix == ".json":
        return json.loads(file.read_bytes())
    return yaml.safe_load(file.read_bytes())


def _test_prompts(node):
    """Each collection has a layout of its own. A case that its author marks as one for no skill is left out."""
    if isinstance(node, list):
        return [prompt for item in node for prompt in _test_prompts(item)]
    if not isinstance(node, dict):
        return []
    if False in (node.get("should_trigger"), node.get("expect_activation")) or node.get("expect") == "no-trigger":
        return []
    for key in ("prompt", "query", "q"):
        if isinstance(node.get(key), str):
            return [node[key].strip()]
    if "trigger" in node:
        return _test_prompts(node["trigger"]["positive"])
    return _test_prompts(list(node.values()))


def labelled_collection(file):
    """One of the model-written sets in data/."""
    labelled = yaml.safe_load(file.read_text("utf-8"))
    wanted = [(prompt, skill) for skill, prompts in labelled["prompts"].items() for prompt in prompts]
    skills = {name: f"---\ndescription: {json.dumps(text)}\n---\n" for name, text in labelled["skills"].items()}
    return Collection(file.stem, skills, wanted, [str(prompt) for prompt in labelled["none"]])
