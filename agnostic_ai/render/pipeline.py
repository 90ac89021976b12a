"""The second step of the pipeline: Project to Outputs and Notes."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.base.errors import Findings
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import NOTE, WARNING, Note, Rendered, Survey
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import BUILTIN, Project
from agnostic_ai.model.target import At, Target
from agnostic_ai.render.agents import render_agents
from agnostic_ai.render.bundles import render_bundles
from agnostic_ai.render.commands import render_commands
from agnostic_ai.render.environments import render_environments
from agnostic_ai.render.grants import render_grants
from agnostic_ai.render.home_rules import with_rules_in_start_hook
from agnostic_ai.render.hooks.entries import render_hooks
from agnostic_ai.render.ignore import render_ignore
from agnostic_ai.render.instructions.writing import render_instructions
from agnostic_ai.render.mcp import render_servers
from agnostic_ai.render.memory import render_memory, with_roles
from agnostic_ai.render.settings import render_native_settings, render_settings
from agnostic_ai.render.skills import render_skills

_PLACE_OPTIONS = (
    *(f"{kind}-dir" for kind in ("rules", "skills", "agents", "commands", "hooks")),
    *(f"{kind}-file" for kind in ("mcp", "hooks", "ignore", "review")),
)


def render(
    project: Project, survey: Survey, shared_targets: Sequence[Target], personal_targets: Sequence[Target] = ()
) -> Rendered:
    project = with_rules_in_start_hook(project, Paths(project.manifest, survey), [*shared_targets, *personal_targets])
    ctx, findings = Context(with_roles(project), survey, shared_targets, personal_targets), Findings()
    # Other steps may ask for a hook, so hooks come after them. Where two steps write one entry, the later wins.
    for step in (
        render_instructions,
        render_environments,
        render_skills,
        render_agents,
        render_commands,
        render_servers,
        render_bundles,
        render_settings,
        render_ignore,
        render_memory,
        render_grants,
        render_hooks,
        _render_extras,
        render_native_settings,
    ):
        with findings.collecting():
            step(ctx)
    findings.raise_errors()
    return Rendered(ctx.outputs, list(dict.fromkeys(ctx.notes)))


def _render_extras(ctx: Context) -> None:
    for target in ctx.targets:
        if target.extras:
            target.extras(ctx, target)
        if not ctx.is_global:
            _note_caveats(ctx, target)
            _note_idle_options(ctx, target)
        _copy_overlays(ctx, target)


def _note_caveats(ctx: Context, target: Target) -> None:
    for kind, caveat in target.caveats.items():
        if any(spec.layer != BUILTIN for spec in ctx.specs(kind, target)):
            ctx.notes.append(Note(NOTE, target.name, kind, "", "caveat", f"{kind}: {caveat}"))


def _note_idle_options(ctx: Context, target: Target) -> None:
    """Warn of each option in the manifest that moves a place which the target lacks."""
    movable = {option for _, option in target.places()}
    for option in ctx.manifest.get("outputs", target.name, default={}):
        if option in _PLACE_OPTIONS and option not in movable:
            message = f"`outputs.{target.name}.{option}` has no effect: it has no such place"
            ctx.notes.append(Note(WARNING, target.name, "settings", ctx.manifest.file, option, message))


def _copy_overlays(ctx: Context, target: Target) -> None:
    """Copy `overlays/<target>/` into the target's folder, and warn of an overlay that nothing reads."""
    folder = target.folder and ctx.path(target, At(target.folder, "."))
    for name, asset in ctx.project.overlays.items():
        if folder and name.startswith(f"{target.name}/"):
            path = folder + name.removeprefix(target.name)
            ctx.file([target], path, asset.data, "settings", [asset.file], asset.mode)
        elif name.startswith((f"{target.name}.", f"{target.name}/")) and name not in target.overlays:
            remedy = f"put its keys under `x-{target.name}` in a settings spec"
            if target.overlays:
                remedy = f"it takes {' and '.join(target.overlays)}"
            ctx.notes.append(Note(WARNING, target.name, "settings", asset.file, "", f"not read; {remedy}"))
