"""Keeps a builtin's rule from loading twice when the builtin is on in both the home and a project.

A project's files serve every clone, so they must hold the rule. The home's files load in every folder. So the home
gives the rule through a start hook, which is silent in a project that has it.
"""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.formats.markdown import fences
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import BUILTIN, Project, Spec
from agnostic_ai.model.target import Target

HOOK = "agnostic-ai hook rules"
# This line stays in the home's file, for a subagent and for a session in which the hook does not run.
_SHORT_FORMS = {
    "memory": "Save to the shared memory only after the user's yes, and never a secret. See the `shared-memory` skill.",
    "vault": "Longer knowledge is in a vault of pages. See the `vault-filing` skill.",
}


def with_rules_in_start_hook(project: Project, paths: Paths, targets: Sequence[Target]) -> Project:
    hooked = sorted(target.name for target in targets if _takes_start_text(paths, target))
    others = sorted(target.name for target in targets if target.name not in hooked)
    moving = [spec for spec in project.of_kind("rules") if _builtin_of(spec) in _SHORT_FORMS]
    if not (paths.is_global and hooked and moving):
        return project
    specs = [_shortened(spec, hooked, others) if spec in moving else spec for spec in project.specs]
    command = f"{HOOK} --builtins {','.join(sorted(map(_builtin_of, moving)))}"
    fields = {"on": "session-start", "command": [command], "target": hooked, "timeout": 10}
    return project._replace(specs=(*specs, Spec("hooks", "builtin-rules", project.manifest.file, BUILTIN, fields)))


def _takes_start_text(paths: Paths, target: Target) -> bool:
    """Whether the text of one more start hook arrives beside that of the others."""
    hooks = target.hooks
    if hooks is None or not paths.path(target, hooks.at, "hooks-file"):
        return False
    has_start_hook = "session-start" in hooks.events and hooks.wire.known and hooks.gives_start_text
    return has_start_hook and not hooks.wire.keeps_last_text


def _builtin_of(spec: Spec) -> str:
    """It is empty for a rule that the user wrote, or has changed."""
    if spec.layer != BUILTIN:
        return ""
    return spec.file.removeprefix("builtin:").partition("/")[0]


def _shortened(rule: Spec, hooked: list[str], others: list[str]) -> Spec:
    short = _SHORT_FORMS[_builtin_of(rule)]
    if not others:
        return rule._replace(body=short)
    lines = [fences.opening(hooked), short, fences.END, fences.opening(others), rule.body.strip(), fences.END]
    return rule._replace(body="\n".join(lines))
