"""Skills, commands, agents and rules, changed to be read from an installed plugin."""

from __future__ import annotations

import re

from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json
from agnostic_ai.native.forms import USER_ONLY
from agnostic_ai.publishing.layout import FORMAT
from agnostic_ai.registry import get_target
from agnostic_ai.render.hooks.events import Inexpressible
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.source.checks import scope_of

_IGNORED_IN_AGENTS = ("hooks", "mcpServers", "permissionMode")  # Claude Code does not let a plugin's agent set these.
_SOURCE_FILE = r"\.agnostic-ai/[\w-]+/[\w./-]*\w"


def as_prompt(ctx: Context, spec: Spec) -> Spec:
    target = get_target(FORMAT)
    if spec.kind == "rules":
        spec = _rule_as_skill(ctx, spec)
    if spec.kind == "skills" and (scope := scope_of(spec, spec.fields)):
        ctx.note(target, spec, f"offered in the whole project, not only in {scope}/", "scope")
    if spec.kind == "agents":
        for key in _IGNORED_IN_AGENTS:
            if key in spec.fields_for(FORMAT):
                ctx.note(target, spec, f"`{key}` has no effect in a plugin's agent", key, WARNING)
    body = _with_plugin_paths(ctx, spec.body)
    if found := re.search(_SOURCE_FILE, f"{body} {spec.fields}"):
        ctx.note(target, spec, f"it names {found[0]}, which other projects lack", "body")
    fields = {key: value for key, value in spec.fields.items() if key not in ("scope", "workspaces")}
    return spec._replace(fields=fields, body=body, scope="")


def _rule_as_skill(ctx: Context, spec: Spec) -> Spec:
    """A plugin has no rules, but a skill is also a text that is read on a condition."""
    rule = read_rule(spec, FORMAT)
    if rule.is_always:
        raise Inexpressible("a plugin cannot add text to every session")
    if any(skill.name == spec.name for kind in ("skills", "commands") for skill in ctx.specs(kind)):
        raise Inexpressible("it would become a skill, and that name is taken")
    shared = spec.shared_fields()
    fields: Json = {key: value for key, value in spec.fields.items() if key not in shared and key[:2] != "x-"}
    if rule.description:
        fields["description"] = rule.description
    if rule.globs:
        when = f"Use before working on files that match {', '.join(rule.globs)}."
        fields["description"] = f"{when} {rule.description}".strip()
    if rule.is_manual:
        fields[USER_ONLY] = True
    ctx.note(get_target(FORMAT), spec, "it becomes a skill, since a plugin has no rules", "kind")
    return spec._replace(kind="skills", fields=fields, scope="")


def _with_plugin_paths(ctx: Context, body: str) -> str:
    """A path to a skill's own file would lead into the installer's project, so it is pointed at the plugin."""
    names = {skill.name for skill in ctx.specs("skills")}

    def repoint(found: re.Match[str]) -> str:
        if found[1] in names:
            return f"{{{{$SKILLS_DIR}}}}/{found[1]}/"
        return found[0]

    return re.sub(r"(?<![\w/.~-])(?:\./)?\.[a-z-]+/skills/([\w.-]+)/", repoint, body)
