"""What the `memory` builtin needs besides its specs: merge rules for git, role notes and a second start hook."""

from __future__ import annotations

import re

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import Manifest, Project, Spec
from agnostic_ai.native.generated_text import role_notes
from agnostic_ai.render.instructions.loading import loads_by_itself

STORE = f"{SOURCE}/memory"
INDEX = f"{STORE}/MEMORY.md"
HOOK = "agnostic-ai hook memory"
_APPENDED_TO = ("MEMORY.md", "entries/*/*.md", "roles/*.md")


def merge_attributes(manifest: Manifest) -> list[str]:
    """Two branches that each append lines merge by keeping both."""
    if "memory" not in manifest.builtins:
        return []
    return [f"/{STORE}/{pattern} merge=union" for pattern in _APPENDED_TO]


def with_roles(project: Project) -> Project:
    """An agent's `role` becomes a paragraph of its prompt, so that it reaches every harness."""
    return project._replace(specs=tuple(_with_role(spec) if spec.kind == "agents" else spec for spec in project.specs))


def _with_role(spec: Spec) -> Spec:
    fields = dict(spec.fields)
    if not (role := "-".join(re.findall(r"[\w.-]+", str(fields.pop("role", "")).lower())).strip(".-")):
        return spec
    text = role_notes(STORE, role)
    prompt = spec.body.rstrip("\n") or fields.get("description", "")
    return spec._replace(fields=fields, body=f"{prompt}\n\n{text}".lstrip("\n"))


def render_memory(ctx: Context) -> None:
    """A harness that loads the project's index by itself still needs the rest of what the start hook says."""
    for target in ctx.targets:
        if not (target.hooks and "session-start" in target.hooks.events and loads_by_itself(ctx, target)):
            continue
        for spec in ctx.specs("hooks", target):
            if spec.fields.get("loads") and HOOK in spec.fields.get("command", ()):
                # A harness with a list of files to load finds the personal instructions there as well.
                if target.instructions and target.instructions.listing:
                    loaded = "index,context"
                else:
                    loaded = "index"
                fields = {key: value for key, value in spec.shared_fields().items() if key != "loads"}
                fields |= {"command": [f"{HOOK} --loaded {loaded}"], "target": [target.name]}
                ctx.added_hooks.append(spec._replace(fields=fields))
