"""Aider."""

from agnostic_ai import plugin as api

CONFIG = api.At(".aider.conf.yml")


def models(ctx: api.Context, target: api.Target) -> None:
    for key in ("model", "weak-model"):
        if (name := ctx.option(target, key)) and (path := ctx.path(target, CONFIG)):
            ctx.entry(target, path, (key,), name, "settings", ctx.manifest.file)


TARGET = api.Target(
    name="aider",
    title="Aider",
    evidence=api.Evidence("run", "0.86.2"),
    restrictions=api.Restrictions(
        read="no tool",
        command="no tool",
        subagent_read="no tool",
        subagent_command="no tool",
        hook_status="no tool",
        hook_json="no tool",
        guard="no tool",
        subagent_guard="no tool",
    ),
    signs=(".aider.conf.yml", ".aiderignore"),
    instructions=api.Instructions(api.At("CONVENTIONS.md"), listing=api.Key(CONFIG, ("read",)), listed=True, nested=""),
    settings=api.Settings(CONFIG, model=("model",)),
    ignore=api.At(".aiderignore"),
    extras=models,
)
