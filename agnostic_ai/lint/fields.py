"""Misspelt tools and model aliases, and skills that break the Agent Skills specification."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.spelling import near_miss
from agnostic_ai.lint.subject import Mistake, Subject
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import CLAUDE_SHORT_MODELS

_TOOLS = (
    *("Agent", "AskUserQuestion", "Bash", "BashOutput", "Edit", "ExitPlanMode", "Glob", "Grep", "KillShell"),
    *("MultiEdit", "NotebookEdit", "NotebookRead", "PowerShell", "Read", "Skill", "SlashCommand", "Task"),
    *("TodoRead", "TodoWrite", "WebFetch", "WebSearch", "Write"),
)
_TOOL_FIELDS = ("tools", "can", "disallowedTools", "allowed-tools")
_ALIASES = (*CLAUDE_SHORT_MODELS.split("|"), "inherit")
_SKILL_LIMITS = {"description": 1024, "compatibility": 500}


def check_tools(subject: Subject) -> Iterator[Mistake]:
    """Any capitalised word may be a tool that is new to us, so only a slip of a known one counts."""
    for spec in subject.own():
        for field, text in _tool_texts(spec):
            word = text.partition("(")[0].strip()
            if re.fullmatch(r"[A-Z]\w+", word) and word not in _TOOLS and (meant := near_miss(word, _TOOLS)):
                line = subject.line_with(spec, word, field)
                problem = Problem(f"there is no tool `{word}`", f"did you mean `{meant}`?", spec.file, line)
                yield Mistake("unknown-tool", problem)


def _tool_texts(spec: Spec) -> Iterator[tuple[str, str]]:
    if spec.kind == "settings":
        for decision in ("allow", "ask", "deny"):
            yield from (("permissions", text) for text in spec.fields.get("permissions", {}).get(decision, ()))
    elif spec.kind == "hooks":
        yield from (("matcher", text) for text in str(spec.fields.get("matcher", "")).split("|"))
    elif spec.kind in ("agents", "skills", "commands"):
        yield from ((field, str(text)) for field in _TOOL_FIELDS for text in spec.fields.get(field) or ())


def check_models(subject: Subject) -> Iterator[Mistake]:
    known = [*_ALIASES, *subject.source.personal.manifest.get("models", default={})]
    for spec in subject.own("agents", "skills", "commands", "settings"):
        for name in _model_names(spec):
            if not name.isalpha() or name in known or name.lower() in known:
                continue
            if meant := near_miss(name, known):
                problem = spec.problem(f"there is no model `{name}`", f"did you mean `{meant}`?", "model")
                yield Mistake("unknown-model", problem)


def _model_names(spec: Spec) -> list[str]:
    model = spec.fields.get("model", "")
    if isinstance(model, Mapping):
        return [str(name) for name in model.values()]
    return [str(model)]


def check_skills(subject: Subject) -> Iterator[Mistake]:
    for spec in subject.own("skills"):
        yield from (Mistake("skill-spec", problem) for problem in _skill_problems(spec))


def _skill_problems(spec: Spec) -> Iterator[Problem]:
    words = spec.name.split("-")
    if len(spec.name) > 64 or not all(word.isalnum() and word == word.lower() for word in words):
        remedy = "use up to 64 lower-case letters and digits, with single hyphens between words"
        yield spec.problem(f"a skill may not be named `{spec.name}`", remedy, "name")
    if not str(spec.fields.get("description") or "").strip():
        yield spec.problem("the skill has no `description`", "say what it does and when to use it", "description")
    for field, limit in _SKILL_LIMITS.items():
        if (length := len(str(spec.fields.get(field) or ""))) > limit:
            yield spec.problem(f"`{field}` has {length:,} characters", f"shorten it to {limit:,}", field)
