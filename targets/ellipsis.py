"""Ellipsis, a pull request reviewer. `x-ellipsis` in a settings spec names the reviewer and its engine."""

from collections.abc import Mapping

from agnostic_ai import plugin as api

REVIEW = api.At(".ellipsis/code-review.yaml")
ENGINES = ("claude_code", "codex", "gemini")


def write_review(ctx: api.Context, target: api.Target, texts: Mapping[str, str], sources: list[str]) -> None:
    blocks = {key: value for spec in ctx.specs("settings", target) for key, value in spec.native(target.name).items()}
    reviewer = blocks.pop("reviewer", None)
    engine = next((name for name in ENGINES if isinstance(reviewer, dict) and name in reviewer), None)
    if engine is None:
        for spec in ctx.specs("reviews", target):
            ctx.unsupported(target, spec, f"set `x-ellipsis.reviewer`, with one of {', '.join(ENGINES)}, in settings")
        return
    prompt = "\n\n".join(
        f"For changes in `{scope}/`:\n\n{text}" if scope else text for scope, text in sorted(texts.items())
    )
    document = api.merge_fields({"ellipsis": {"kind": "code_review"}}, blocks)
    document["reviewers"] = [api.merge_fields(reviewer or {}, {engine: {"prompt": prompt}})]
    content = ctx.header([target], "# {}\n") + api.dump_yaml(document)
    ctx.file([target], str(ctx.path(target, REVIEW, "review-file")), content, "reviews", sources)


TARGET = api.Target(
    name="ellipsis",
    title="Ellipsis",
    evidence=api.PEER_REPORTS,
    folder=".ellipsis",
    # Its native block is read with the reviews, so the settings step must leave it be.
    settings=api.Settings(api.At(None), before=lambda ctx, target: None),
    reviews=api.Reviews(REVIEW, write=write_review),
)
