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
    evidence=api.PEER_REPORTS,
    signs=(".aider.conf.yml", ".aiderignore"),
    instructions=api.Instructions(api.At("CONVENTIONS.md"), listing=api.Key(CONFIG, ("read",)), listed=True, nested=""),
    settings=api.Settings(CONFIG, model=("model",)),
    ignore=api.At(".aiderignore"),
    extras=models,
)
